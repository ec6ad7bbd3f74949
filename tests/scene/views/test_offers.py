"""A page is offered only where it has something to show."""

from dataclasses import replace

import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate, real_data
from svmgui.document.screen import Lift, Screen
from svmgui.document.solution import solve
from svmgui.scene.drawing.shapes import Label
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.registry import PAGES, VIEWS
from svmgui.scene.views.space.lifting import lifted, offered_lifts
from svmgui.scene.views.view import Scene

SIZE = (400, 200)


def content_of(name, document):
    scene = Scene(solve(document), Screen(), THEMES["light"], room=SIZE)
    return VIEWS[name].draw(next(iter(VIEWS[name].compute(scene))), scene)


@pytest.mark.parametrize("name", ["xor", "three-blobs", "trend", "wave", "clusters", "dna", "digits", "wine"])
def test_no_offered_page_refuses_or_is_blank(name):
    document = edits.sample(real_data(name), 18) if name in ("dna", "digits", "wine") else generate(name, 12)
    for page, view in PAGES.items():
        if view.applies(document) and page != "points":
            content = content_of(page, document)
            assert content.text or any(drawing(SIZE).shapes for drawing in content.drawings if drawing), page


def test_feature_space_never_repeats_the_plane():
    wave, view = generate("wave", 12), VIEWS["lift"]
    assert not view.applies(wave) and view.can_be_exported(wave)
    assert not view.applies(edits.configure(wave, kernel="poly", degree=1))
    assert list(offered_lifts(edits.configure(wave, kernel="poly", degree=2))) == [Lift.MAP]


def test_feature_space_gives_no_second_margin():
    assert "argin" not in lifted(solve(generate("rings", 20)), Lift.RADIUS).caption


@pytest.mark.parametrize("page", ["alpha", "smo"])
def test_multipliers_are_offered_while_a_machine_is_small_enough(page):
    view, three = VIEWS[page], generate("three-blobs", 900)
    assert view.applies(generate("blobs", 600)) and not view.applies(generate("blobs", 602))
    assert view.applies(three) and not view.applies(edits.configure(three, multiclass="ovr"))


def test_no_multiplier_is_judged_before_one_is_typed():
    view, scene = VIEWS["alpha"], Scene(solve(generate("blobs", 8)), Screen(), THEMES["light"])
    text = view.draw_on_paper(next(view.compute(scene)), scene).text
    assert "f ≥ 1" in text and not any(mark in text for mark in ("!", "✗", "easible", "not met"))


@pytest.mark.parametrize("size", [(400, 250), (300, 120)])
def test_the_figures_of_errors_have_whole_names_and_titles(size):
    names = ("Iris setosa", "Iris versicolor", "Iris virginica")
    document = replace(generate("three-blobs", 12), classes=names)
    matrix, roc = (drawing(size) for drawing in content_of("errors", document).drawings)
    assert set(names) <= {shape.text for shape in matrix.shapes if isinstance(shape, Label)}
    assert [axis.title for axis in roc.axes] == ["false positive rate", "true positive rate"]


def test_compare_lists_the_model_in_place_of_a_second_plane():
    content = content_of("compare", generate("blobs", 8))
    assert list(content.drawings) == [None] and "Margin" in content.text and "Test" not in content.text
