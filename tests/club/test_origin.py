"""From the record of where playaid was installed from to the line that a club's CI installs."""

import hashlib
import json
import subprocess

import pytest
from packaging.requirements import Requirement

from playaid.club.origin import recorded_origin

COMMIT = "1234567890" * 4


def of_commit(url, commit=COMMIT, **more):
    record = {"url": url, "vcs_info": {"vcs": "git", "commit_id": commit}, **more}
    return recorded_origin(json.dumps(record))


def of_folder(folder):
    return recorded_origin(json.dumps({"url": folder.as_uri(), "dir_info": {"editable": True}}))


def git(folder, *words):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *words]
    return subprocess.check_output(command, cwd=folder, text=True).strip()


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my playaid"
    folder.mkdir()
    (folder / "pyproject.toml").write_text("")
    git(folder, "init", "-q")
    git(folder, "add", ".")
    git(folder, "commit", "-q", "--no-gpg-sign", "-m", "All")
    return folder


def add_remote(clone, name, url, *, is_pushed=True):
    """Nothing is fetched: the remote's branch is only set, as a fetch would leave it."""
    git(clone, "remote", "add", name, url)
    if is_pushed:
        git(clone, "update-ref", f"refs/remotes/{name}/main", "HEAD")


@pytest.mark.parametrize(
    ("url", "written", "obstacle"),
    [
        ("https://example.org/a/playaid.git", "https://example.org/a/playaid.git", ""),
        ("https://ann:SECRET@example.org:8443/p.git", "https://example.org:8443/p.git", ""),
        ("https://SECRET@example.org/p.git?token=SECRET", "https://example.org/p.git", ""),
        ("https://ann:SE@CRET@example.org/p.git", "https://example.org/p.git", ""),
        ("https://${SECRET}@example.org/p.git", "https://example.org/p.git", ""),
        ("https://example.org/a b/${HOME}.git", "https://example.org/a%20b/%24%7BHOME%7D.git", ""),
        ("ssh://git@github.com/ann/playaid.git", "https://github.com/ann/playaid.git", ""),
        ("ssh://git:SECRET@example.org/p.git", "ssh://git@example.org/p.git", "SSH key"),
        ("http://localhost:3000/p.git", "http://localhost:3000/p.git", "private network"),
        ("http://[::1]/p.git", "http://[::1]/p.git", "private network"),
        ("https://nas.local/p.git", "https://nas.local/p.git", "private network"),
        ("file:///gone/playaid", "file:///gone/playaid", "this computer"),
    ],
)
def test_a_commit_is_pinned_and_no_secret_is_kept(url, written, obstacle):
    origin = of_commit(url)
    assert Requirement(origin.requirement).url == f"git+{written}@{COMMIT}"
    assert "CRET" not in repr(origin)
    assert obstacle in origin.obstacle
    assert bool(origin.obstacle) == bool(obstacle)
    if "CRET" in url and not obstacle:
        assert "token, which is left out" in origin.cautions[0]


def test_a_subdirectory_and_an_archives_checksum_are_kept():
    origin = of_commit("https://example.org/p.git", subdirectory="tools/playaid")
    assert origin.requirement.endswith(f"@{COMMIT}#subdirectory=tools/playaid")
    record = {"url": "https://example.org/p.zip", "archive_info": {"hashes": {"sha256": "ab12"}}}
    origin = recorded_origin(json.dumps(record))
    assert origin.requirement == "playaid @ https://example.org/p.zip#sha256=ab12"


@pytest.mark.parametrize(
    "record", ["", "{}", '{"url": "nowhere"}', '{"url": "https://ann:SECRET/x@example.org/"}']
)
def test_with_no_record_the_bare_name_is_never_asked_for(record):
    origin = recorded_origin(record)
    assert origin.requirement.startswith("./vendor/playaid-")
    assert "no record" in origin.obstacle
    assert "SECRET" not in repr(origin)


def test_a_wheel_on_this_computer_is_taken_along_only_if_it_is_the_one_installed(tmp_path):
    wheel = tmp_path / "playaid-9-py3-none-any.whl"
    wheel.write_bytes(b"installed")
    hashes = {"sha256": hashlib.sha256(b"installed").hexdigest()}
    record = json.dumps({"url": wheel.as_uri(), "archive_info": {"hashes": hashes}})
    origin = recorded_origin(record)
    assert (origin.requirement, origin.archive) == (f"./vendor/{wheel.name}", wheel)
    assert not origin.obstacle
    wheel.write_bytes(b"another")
    assert "has changed" in recorded_origin(record).obstacle
    wheel.unlink()
    assert "is gone" in recorded_origin(record).obstacle


@pytest.mark.parametrize(
    "remote", ["git@github.com:ann/playaid.git", "https://x:SECRET@github.com/ann/playaid.git"]
)
def test_a_clone_stands_for_its_remote(clone, remote):
    add_remote(clone, "origin", remote)
    head = git(clone, "rev-parse", "HEAD")
    for origin in (of_folder(clone), of_commit(clone.as_uri(), head)):
        assert origin.requirement == f"playaid @ git+https://github.com/ann/playaid.git@{head}"
        assert not origin.obstacle
        assert "SECRET" not in repr(origin)


def test_what_a_remote_lacks_is_told(clone):
    add_remote(clone, "origin", "https://example.org/fork.git", is_pushed=False)
    assert "has not been pushed" in of_folder(clone).obstacle
    add_remote(clone, "upstream", "https://example.org/playaid.git")
    assert of_folder(clone).place == "https://example.org/playaid.git"
    (clone / "pyproject.toml").write_text("# Edited")
    assert "not committed" in of_folder(clone).cautions[-1]


def test_a_folder_with_no_remote_of_its_own_is_out_of_reach(clone):
    add_remote(clone, "backup", "../backup.git")
    assert "on this computer" in of_folder(clone).obstacle
    assert Requirement(of_folder(clone).requirement).url.endswith("/my%20playaid")

    add_remote(clone, "origin", "https://example.org/another-project.git")
    (clone / "download").mkdir()
    (clone / "download/pyproject.toml").write_text("")
    assert "on this computer" in of_folder(clone / "download").obstacle
