"""One folder takes another's place whole, with the system's exchange and without it."""

import errno

import pytest

from playaid.core import folders


@pytest.fixture(params=["exchange", "renames"])
def either_way(request, monkeypatch):
    if request.param == "renames":
        monkeypatch.setattr(folders, "_exchange", lambda first, second: False)


def folder_with(path, name):
    path.mkdir()
    (path / name).write_text(name)
    return path


def listing(root):
    return sorted(path.relative_to(root).as_posix() for path in root.glob("*/*"))


def test_the_two_folders_change_places(tmp_path, either_way):
    folders.swap_in(folder_with(tmp_path / "draft", "new"), folder_with(tmp_path / "site", "old"))
    assert listing(tmp_path) == ["draft/old", "site/new"]


def test_a_first_folder_is_moved_in(tmp_path, either_way):
    folders.swap_in(folder_with(tmp_path / "draft", "new"), tmp_path / "site")
    assert listing(tmp_path) == ["site/new"]


def test_a_swap_that_fails_leaves_the_old_folder(tmp_path, either_way):
    with pytest.raises(OSError) as raised:
        folders.swap_in(tmp_path / "missing", folder_with(tmp_path / "site", "old"))
    assert raised.value.errno == errno.ENOENT
    assert listing(tmp_path) == ["site/old"]


@pytest.mark.parametrize(("renames_done", "expected"), [(1, "site/old"), (2, "site/new")])
def test_a_swap_that_was_killed_is_recovered(tmp_path, renames_done, expected):
    site = folder_with(tmp_path / "site", "old")
    site.rename(folders.aside_of(site))
    if renames_done == 2:
        folder_with(site, "new")
    folders.recover_all(tmp_path)
    assert listing(tmp_path) == [expected]
