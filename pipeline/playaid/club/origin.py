"""Find where this copy of playaid came from, so that a club's CI can install the same one.

playaid is not on PyPI, so its bare name would fetch nothing, or a stranger's package. An installer
records the real place in `direct_url.json` (PEP 610): a git commit, an archive or a folder.
"""

import hashlib
import json
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from playaid import __version__
from playaid.club.addresses import Address, address_of, remote_address
from playaid.club.git import git

VENDOR = "vendor"
WHEEL = f"playaid-{__version__}-py3-none-any.whl"


class Origin(NamedTuple):
    requirement: str  # A line of requirements.txt.
    place: str  # For people to read.
    obstacle: str = ""  # Why CI cannot install from there.
    cautions: tuple[str, ...] = ()
    archive: Path | None = None  # To copy into the repository, where `requirement` looks for it.
    source: str = "FOLDER-OF-PLAYAID"  # What pip could make a wheel of, on this computer.


def this_origin() -> Origin:
    checkout = Path(__file__).parents[3]
    if (checkout / "pipeline" / "playaid").is_dir():  # As after `make`, or any editable install.
        return _of_folder(checkout)
    try:
        record = metadata.distribution("playaid").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        record = None
    return recorded_origin(record or "")


def recorded_origin(direct_url: str) -> Origin:
    try:
        return _of_record(json.loads(direct_url))
    except (ValueError, KeyError):
        return _awaiting_wheel("an unknown place", "its installer kept no record of one")


def _of_record(record: dict[str, Any]) -> Origin:
    address = address_of(record["url"])
    subdirectory = record.get("subdirectory", "")
    if "vcs_info" in record:
        vcs, commit = record["vcs_info"]["vcs"], record["vcs_info"]["commit_id"]
        if address.path and (upstream := _upstream(address.path / subdirectory, commit)):
            return upstream._replace(source=str(address.path / subdirectory))
        return _of_commit(address, commit, subdirectory, vcs)
    digest = record.get("archive_info", {}).get("hashes", {}).get("sha256", "")
    if address.path is None:
        url = address.url + _fragment(sha256=digest, subdirectory=subdirectory)
        return _at(address, url)
    if "dir_info" in record:
        return _of_folder(address.path / subdirectory)
    return _of_local_archive(address.path, digest)


def _of_folder(folder: Path) -> Origin:
    """A clone stands for the repository that it was cloned from."""
    upstream = _upstream(folder, "HEAD")
    if upstream is None:
        obstacle = "it is a folder on this computer, and no clone of a repository on the web"
        return Origin(f"playaid @ {folder.as_uri()}", str(folder), obstacle, source=str(folder))
    upstream = upstream._replace(source=str(folder))
    if git(folder, "status", "--porcelain", "--untracked-files=no", "."):
        caution = f"{folder} has changes that are not committed. CI will not have them."
        return upstream._replace(cautions=(*upstream.cautions, caution))
    return upstream


def _upstream(folder: Path, revision: str) -> Origin | None:
    """The commit at one of the clone's remotes: for choice, one that CI can get it from."""
    commit = git(folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    # An unpacked download may lie inside some other project's clone.
    if not commit or not git(folder, "ls-files", "pyproject.toml"):
        return None
    subdirectory = (git(folder, "rev-parse", "--show-prefix") or "").rstrip("/")
    remotes = (git(folder, "remote") or "").split()
    origins = []
    for remote in sorted(remotes, key=lambda name: name != "origin"):
        try:
            address = remote_address(git(folder, "remote", "get-url", remote) or "", folder)
        except ValueError:
            continue
        if address.path:
            continue
        origin = _of_commit(address, commit, subdirectory)
        is_pushed = git(folder, "for-each-ref", "--contains", commit, f"refs/remotes/{remote}")
        if not is_pushed and not origin.obstacle:
            origin = origin._replace(obstacle=f"commit {commit[:7]} has not been pushed there")
        origins.append(origin)
    return min(origins, key=lambda origin: bool(origin.obstacle), default=None)


def _of_commit(address: Address, commit: str, subdirectory: str, vcs: str = "git") -> Origin:
    url = f"{quote(vcs)}+{address.url}@{quote(commit)}{_fragment(subdirectory=subdirectory)}"
    return _at(address, url)


def _at(address: Address, url: str) -> Origin:
    caution = "CI can install it only if that address is open to everyone."
    if address.had_secret:
        caution += " You reached it with a user name, password or token, which is left out."
    cautions = () if address.obstacle else (caution,)
    return Origin(f"playaid @ {url}", address.url, address.obstacle, cautions, source=url)


def _fragment(**values: str) -> str:
    pairs = [f"{name}={quote(value)}" for name, value in values.items() if value]
    return "#" + "&".join(pairs) if pairs else ""


def _of_local_archive(file: Path, digest: str) -> Origin:
    """CI cannot reach this computer, but a wheel is small enough to travel with the charts."""
    if not file.is_file():
        return _awaiting_wheel(str(file), "that file is gone")
    if digest and hashlib.sha256(file.read_bytes()).hexdigest() != digest:
        return _awaiting_wheel(str(file), "that file has changed since it was installed")
    caution = f"CI cannot reach this computer, so it installs the copy in {VENDOR}/. Commit it."
    return Origin(f"./{VENDOR}/{file.name}", str(file), cautions=(caution,), archive=file)


def _awaiting_wheel(place: str, obstacle: str) -> Origin:
    return Origin(f"./{VENDOR}/{WHEEL}", place, obstacle)
