"""The choice of scaling, with test points, files, lessons and the command line."""

import json

import numpy as np
import pytest

from svmgui import cross_validate
from svmgui.cli.main import main
from svmgui.document import datasets, edits
from svmgui.document.scaling import rescale, standardize
from svmgui.document.screen import Screen
from svmgui.document.solution import solve
from svmgui.files.saved import dump_saved, parse_saved
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from svmgui.scene.views.evaluation.report import error_reports
from svmgui.svm.arrays import never_cancel

MOONS = edits.configure(datasets.generate("moons", 30), kernel="rbf", hard=False)


def test_the_scale_follows_the_test_points_and_can_be_undone(app):
    app.load(MOONS)
    app.menu("Standardize")
    app.pick(app.controls.columns.scaling, "[")
    scaled = app.workspace.document
    assert scaled.column_names[0] == "x₁ (min-max scaled)"
    app.workspace.editor.apply("Mark as test", edits.mark_test(scaled, scaled.X.argmax(axis=0)))
    document = app.workspace.document
    assert document.training[0].max(axis=0) == pytest.approx(1) and document.X.max() > 1
    app.key("Ctrl+Z")
    assert app.workspace.document.same_as(scaled)
    app.pick(app.controls.columns.scaling, "None")
    assert pytest.approx(MOONS.X) == app.workspace.document.X and app.workspace.document.scaling_kind is None


@pytest.mark.parametrize("kind", ["standard", "min-max"])
def test_the_errors_page_scales_each_fold_also_after_a_point_has_moved(kind):
    document = edits.shift(rescale(MOONS, kind), np.array([0]), (4, 4))
    *_, report = error_reports(solve(document), "loo", never_cancel)
    settings = {"C": document.settings.C, "gamma": document.settings.gamma}
    expected = cross_validate(document.X, document.labels, "loo", "rbf", scaling=kind, **settings)
    assert report.validation.values == pytest.approx(expected.values, abs=1e-6)


def test_only_min_max_needs_version_3():
    for document, version in ((standardize(MOONS), 1), (rescale(MOONS, "min-max"), 3)):
        saved = dump_saved(document, Screen())
        assert json.loads(saved)["version"] == version
        assert parse_saved(saved).document.same_as(document)


def test_a_lesson_asks_for_a_kind_of_scaling_and_keeps_it():
    lesson = parse_lesson(
        'format = "svmgui-lesson"\nversion = 3\ntitle = "T"\n[[step]]\ncaption = "C"\n'
        'data = {name = "moons", size = 20}\nscaling_kind = "min-max"\ntest_share = 0.5\n'
    )
    document, text = lesson.steps[0].document, dump_lesson(lesson).decode()
    assert np.ptp(document.training[0], axis=0) == pytest.approx(2)
    assert "version = 3" in text and parse_lesson(text).steps[0].document.same_as(document)


def test_the_command_line_reports_the_scale(tmp_path, capsys):
    (path := tmp_path / "table.csv").write_text(
        "a,b,kind\n0,10,x\n1,30,x\n3,20,y\n4,50,y\n", encoding="utf-8"
    )
    assert main(["fit", str(path), "--min-max", "--json"]) == 0
    scaling = json.loads(capsys.readouterr().out)["scaling"]
    assert scaling == {"kind": "min-max", "offset": [2, 30], "divisor": [2, 20]}
