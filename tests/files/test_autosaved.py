import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.screen import Pin, Screen
from svmgui.errors import UserError
from svmgui.files.autosaved import POINT_FILES, WorkWriter, read_work
from svmgui.files.saved import Saved

LARGE = edits.new(np.random.default_rng(0).normal(size=(300, 100)), np.arange(300) % 2)


def test_points_are_written_once_and_deleted_when_no_work_needs_them(tmp_path):
    writer = WorkWriter(tmp_path)
    writer.dump(Saved(LARGE, Screen()))
    (first,) = tmp_path.glob(POINT_FILES)
    pinned = Screen(pins=(Pin("A", LARGE, Screen()),))
    writer.dump(Saved(edits.configure(LARGE, C=2.0), pinned))
    assert list(tmp_path.glob(POINT_FILES)) == [first]
    writer.dump(edited := Saved(edits.delete(LARGE, [0]), pinned))
    writer.keep_only([edited])
    assert len(list(tmp_path.glob(POINT_FILES))) == 2
    writer.keep_only([Saved(edited.document, Screen())])
    assert len(list(tmp_path.glob(POINT_FILES))) == 1 and not first.exists()


@pytest.mark.parametrize("kept", [0, 3, 50_000])
def test_points_that_are_cut_off_are_told_of(tmp_path, kept):
    (path := tmp_path / "work.json").write_bytes(WorkWriter(tmp_path).dump(Saved(LARGE, Screen())))
    (points,) = tmp_path.glob(POINT_FILES)
    points.write_bytes(points.read_bytes()[:kept])
    with pytest.raises(UserError, match="missing or damaged"):
        read_work(path)
