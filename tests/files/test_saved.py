import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmgui.document import edits, json_limits
from svmgui.document.document import Document
from svmgui.document.screen import Pin, Screen
from svmgui.document.settings import Settings
from svmgui.errors import UserError
from svmgui.files.disk import MAX_BYTES, FileProblem, write_atomically
from svmgui.files.readers.reading import read_content, read_file
from svmgui.files.saved import dump_saved

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "document_v1.json"
COORDINATES = st.floats(-1e100, 1e100)


def test_version_1_opens_whole_and_is_written_back_the_same():
    saved = read_file(VERSION_1)
    document = saved.document
    assert (document.X.tolist(), document.y.tolist()) == ([[3, 3], [0.1, 1e-7], [1, -1]], [1, 1, -1])
    assert document.settings == Settings("poly", True, 2.5, 0.5, 2, 3.0, True)
    assert (document.column_names, document.classes) == (("width", "höhe"), ("cat", "dog"))
    assert (document.line, document.held_out.tolist()) == (((2, 0), (2, 4)), [False, True, False])
    assert saved.screen == Screen((-1, 6.5, -2, 5), False, frozenset({"hulls", "solution"}), "product")
    assert json.loads(dump_saved(document, saved.screen)) == json.loads(VERSION_1.read_bytes())


@given(st.lists(st.tuples(COORDINATES, COORDINATES)), st.text(), st.text())
def test_any_document_round_trips_exactly(places, axis, name):
    document = edits.add_signed(Document(column_names=(axis, "x₂"), classes=(name, "−1")), places, 1)
    assert read_content(dump_saved(document, Screen())).document.same_as(document)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 4}, "newer svmgui"),
        ({"format": "geojson"}, "not an svmgui document"),
        ({"points": [[1, 2, 1], [1, "2", 1]]}, "point 2 must be"),
        ({"points": [[1, 2, 1], [1, 2, 0]]}, "class of point 2"),
        ({"settings": {"C": -1}}, "C must be greater than 0"),
        ({"settings": {"hard": "yes"}}, '"hard" must be true or false'),
        ({"view": {"bounds": [1, 1, 0, 2]}}, '"bounds" must be'),
        ({"view": {"layers": [[]]}}, "not a known layer"),
        ({"held_out": [9]}, "from 1 to 3"),
    ],
)
def test_a_bad_document_is_refused_with_its_name_and_the_cause(tmp_path, changes, cause):
    (path := tmp_path / "bad.json").write_text(
        json.dumps(json.loads(VERSION_1.read_bytes()) | changes), encoding="utf-8"
    )
    with pytest.raises(FileProblem, match=f"bad.json: .*{cause}"):
        read_file(path)


def test_a_cut_off_document_says_so():
    with pytest.raises(ValueError, match="cut off"):
        read_content(VERSION_1.read_bytes()[:300])


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "work.json").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileProblem, match=r"work\.json was not written: No space left"):
        write_atomically(path, b"new")
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("work.json", b"old")]


def test_a_read_only_file_is_not_replaced(tmp_path):
    (path := tmp_path / "work.json").write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(FileProblem, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


def test_a_document_may_be_larger_than_a_table(tmp_path):
    (path := tmp_path / "large.json").write_bytes(VERSION_1.read_bytes() + b" " * MAX_BYTES)
    assert len(read_file(path).document) == 3
    with path.open("r+b") as file:
        file.write(b"1,2\n" * 1_000)
    with pytest.raises(FileProblem, match="limit of 64 MB"):
        read_file(path)


def test_signs_within_texts_do_not_count_against_the_limits():
    document = edits.new(labels=[0, 1], texts=["[{" * 700_000, '\\",' * 700_000 + "\\"])
    assert read_content(dump_saved(document, Screen())).document.same_as(document)


def test_work_that_is_too_large_to_open_is_not_saved(monkeypatch):
    monkeypatch.setattr(json_limits, "_MAX_VALUES", 1_500)
    document = edits.new(np.ones((10, 100)))
    assert dump_saved(document, Screen(pins=(Pin("A", edits.configure(document, C=2.0), Screen()),)))
    with pytest.raises(UserError, match=r"cannot be saved.*Remove a pin"):
        dump_saved(document, Screen(pins=(Pin("A", edits.delete(document, [0]), Screen()),)))
