"""Writing over a file that another program has open."""

from contextlib import ExitStack

import pytest

from svmgui.files import disk
from svmgui.files.disk import FileProblem, delete, write_atomically
from tests.in_use import in_use

CHANGES = [(lambda path: write_atomically(path, b"new"), [b"new"]), (delete, [])]


def contents(folder):
    return [path.read_bytes() for path in folder.iterdir()]


@pytest.mark.parametrize(("change", "left"), CHANGES)
def test_a_file_that_is_soon_closed_is_changed(tmp_path, monkeypatch, change, left):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    with ExitStack() as holder:
        holder.enter_context(in_use(path))
        monkeypatch.setattr(disk.time, "sleep", lambda seconds: seconds > 0.1 and holder.close())
        change(path)
    assert contents(tmp_path) == left


@pytest.mark.parametrize("change", [change for change, _ in CHANGES])
def test_a_file_that_stays_open_is_whole_and_the_cause_is_named(tmp_path, monkeypatch, change):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    monkeypatch.setattr(disk.time, "sleep", (pauses := []).append)
    with in_use(path), pytest.raises(FileProblem, match=r"marks\.csv.*another program probably has it open"):
        change(path)
    assert contents(tmp_path) == [b"old"] and 0.5 < sum(pauses) < 2
