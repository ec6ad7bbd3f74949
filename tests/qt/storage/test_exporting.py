import io
import time
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.screen import Layer, screen_of
from svmgui.document.solution import solve
from svmgui.qt.render.export import printout_bytes
from svmgui.qt.storage import recording
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.evaluation.animation import drawings, sweep
from svmgui.scene.views.printing import printing, printout
from svmgui.scene.views.registry import VIEWS
from svmgui.scene.views.view import Scene
from svmgui.svm.ranges import Range
from tests.qt.driver import LEFT, MOVE, RELEASE, answer, file, fill, press


def offered(app):
    def look(form):
        box = form.fields["View"]
        titles.extend(map(box.itemText, range(box.count())))
        answer("Cancel")(form)

    titles = []
    app.expect(look)
    app.key("Ctrl+E")
    return titles


def words_of(path):
    texts = ElementTree.parse(path).iterfind(".//{*}text")
    return " ".join("".join(each.text for each in texts).split())


def frames_of(path):
    image = Image.open(io.BytesIO(path.read_bytes()))
    return [(image.seek(at), np.array(image.convert("RGB")))[1] for at in range(image.n_frames)]


def test_only_views_that_apply_are_offered(app):
    assert {"ROC curve", "Path"} <= set(offered(app)) and "Residuals" not in offered(app)
    app.load(generate("wave", 20))
    assert "Residuals" in offered(app) and not {"ROC curve", "Path"} & set(offered(app))
    app.workspace.editor.set_layer(Layer.SOLUTION, False)
    assert {"Plane", "Gram matrix"} <= set(offered(app))
    assert not {"Dual", "Residuals", "Feature weights", "Loss"} & set(offered(app))


@pytest.mark.parametrize("name", ["curve", "path", "map"])
def test_a_slow_figure_tells_its_progress(name):
    document = generate("moons", 20)
    scene = Scene(solve(document), screen_of(document), THEMES["light"])
    shares = list(printing(VIEWS[name], scene))
    assert len(shares) > 2 and shares == sorted(shares) and shares[-1] == 1


def test_a_figure_carries_its_settings(app, tmp_path):
    def with_caption(form):
        press(form.fields["Caption"])
        fill("ROC", "SVG")(form)

    app.load(generate("moons", 20))
    app.expect(with_caption, file(tmp_path / "roc.svg"))
    app.key("Ctrl+E")
    text = words_of(tmp_path / "roc.svg")
    assert "C-SVC, RBF kernel, C = 10, γ = 0.5, 20 training points." in text and "area" in text


@pytest.mark.parametrize("side_by_side", [False, True])
def test_pins_export_as_one_figure_with_their_settings(app, tmp_path, side_by_side):
    app.load(generate("moons", 20))
    app.press(app.panel("Evaluate", "Compare").pin)
    app.workspace.editor.set_evaluation(side_by_side=side_by_side)
    app.enter(app.controls.gamma, 7)
    app.expect(fill("Compare", "SVG"), file(tmp_path / "pins.svg"))
    app.key("Ctrl+E")
    text = words_of(tmp_path / "pins.svg")
    assert "A: C-SVC, RBF kernel, C = 10, γ = 0.5" in text and "Now: C-SVC, RBF kernel, C = 10, γ = 7" in text


@pytest.mark.parametrize("name", ["curve", "path", "map"])
def test_a_figure_is_drawn_even_if_no_fit_has_a_margin(name):
    document = edits.new([(1, 1)] * 4, [0, 1, 0, 1])
    printed = printout(VIEWS[name], Scene(solve(document), screen_of(document), THEMES["light"]))
    assert printout_bytes(printed, THEMES["light"], ".svg", 1).count(b"<text") > 5


def test_each_frame_of_a_sweep_shows_the_parameter_and_both_errors():
    document = edits.hold_out(generate("rings", 40, 0.6), 0.3)
    scene, shots = (
        Scene(solve(document), screen_of(document), THEMES["light"]),
        sweep(document, Range("gamma", 1, 100), 3),
    )
    for drawing, gamma in zip(drawings(scene, shots), (1, 10, 100), strict=True):
        figure, alone = drawing((400, 300)), solve(edits.configure(document, gamma=gamma))
        expected = f"γ = {gamma} training error {alone.error:.1%} test {alone.test_error:.1%}"
        assert " ".join(figure.shapes[-1].text.split()) == expected and "γ" not in figure.caption
    hidden = replace(scene, screen=replace(scene.screen, layers=frozenset()))
    assert "%" not in next(drawings(hidden, shots))((400, 300)).shapes[-1].text
    with pytest.raises(ValueError, match="no nu to sweep"):
        sweep(document, Range("nu", 0.1, 0.5))


def test_a_sweep_is_recorded_and_leaves_the_document_alone(app, tmp_path):
    app.load(document := generate("rings", 40, 0.6))
    app.expect(fill("γ", 0.1, 10, 4), file(tmp_path / "sweep.gif"))
    app.menu("Record a sweep")
    frames = frames_of(tmp_path / "sweep.gif")
    assert [frame.shape for frame in frames] == [(600, 800, 3)] * 4 and (
        frames[0] != frames[-1]
    ).mean() > 0.05
    assert app.workspace.document is document


def test_a_drag_is_recorded_up_to_the_limit(app, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(recording, "MAX_FRAMES", 4)
    app.menu("Record the next drag")
    app.drag((3, 3), (3, 3.4), release=False)
    for step in range(6):
        time.sleep(0.09)
        app.mouse(MOVE, (3 + step / 4, 2.5))
    app.expect(file(tmp_path / "drag.gif"))
    app.mouse(RELEASE, (4, 2.5), LEFT)
    qtbot.waitUntil((tmp_path / "drag.gif").exists, timeout=30_000)
    assert len(frames_of(tmp_path / "drag.gif")) == 4 and not app.action("Record the next drag").isChecked()


def test_the_scikit_learn_script_is_offered(app, tmp_path):
    app.expect(file(tmp_path / "model.py"))
    app.menu("scikit-learn script")
    assert "sklearn" in (tmp_path / "model.py").read_text(encoding="utf-8")
