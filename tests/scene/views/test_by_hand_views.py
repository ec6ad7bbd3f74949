"""The pages of work by hand, as they are printed."""

import html
import re
from dataclasses import replace

import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate, real_data
from svmgui.document.screen import Layer, Multiplier, Playback, Screen, Start
from svmgui.document.solution import solve
from svmgui.errors import UserError
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.by_hand.trial import best_multipliers
from svmgui.scene.views.printing import printout, with_overlays
from svmgui.scene.views.registry import VIEWS
from svmgui.scene.views.view import Scene
from tests.samples import set_a

TYPED = (Multiplier(0, 0, 0.1), Multiplier(0, 3, 0.1))
WITH_LINE = replace(set_a(), line=((0.0, 4.0), (4.0, 0.0)), typed_line=(1.0, 1.0, -4.0))


def scene_of(document, **fields):
    screen = Screen(**fields)
    return Scene(solve(document).focused(screen.focus), screen, THEMES["light"])


def printed(name, document, **fields):
    text = printout(VIEWS[name], scene_of(document, **fields)).text
    return " ".join(html.unescape(re.sub("<.*?>", " ", text)).split())


def test_your_line_prints_its_measures():
    text = printed("line", WITH_LINE)
    for part in (
        "x₁ + x₂ − 4 = 0",
        "Functional margin 2 1 Geometric margin 1.414 1.414",
    ):
        assert part in text
    assert "Functional margin 2 Geo" in printed("line", WITH_LINE, layers=frozenset()).replace("– ", "")


def test_your_multipliers_print_with_their_table():
    text = printed("alpha", set_a(), multipliers=TYPED)
    assert "Dual 0.16 against the optimum's 0.25" in text and "1 (3, 3) +1 0.1 0.4 ! f = 1" in text
    assert "0.25" not in printed("alpha", set_a(), multipliers=TYPED, layers=frozenset())


def test_a_long_table_keeps_the_typed_points_of_the_machine_in_focus():
    iris = real_data("iris-species")
    typed = (Multiplier(0, 99, 0.777), Multiplier(1, 149, 0.555))
    first, second = (printed("alpha", iris, multipliers=typed, focus=focus) for focus in (0, 1))
    assert "−1 0.777" in first and "0.555" not in first and "leaves out 60" in first
    assert "−1 0.555" in second and "0.777" not in second


@pytest.mark.parametrize("loss", ["hinge", "squared"])
@pytest.mark.parametrize("shape", ["moons", "wave"])
def test_the_optimal_multipliers_meet_every_condition_and_others_do_not(shape, loss):
    document = edits.configure(generate(shape, 12), loss=loss)
    best = best_multipliers(solve(document)).tolist()
    typed = tuple(Multiplier(0, point, value) for point, value in enumerate(best))
    assert "Every KKT condition holds" in printed("alpha", document, multipliers=typed)
    halved = tuple(replace(each, value=each.value / 2) for each in typed)
    text = printed("alpha", document, multipliers=halved)
    assert text.startswith("Feasible, but not optimal") and "not met at point" in text


def test_the_probe_prints_its_place():
    assert printed("probe", set_a(), probe=(4.0, 1.0)).startswith("x = (4, 1) f(x) = 0.5")
    assert "the predicted value" in printed("probe", generate("wave", 20), selected=(3,))


def test_smo_prints_the_step_of_the_screen():
    assert "dual 0.16" in printed(
        "smo", set_a(), multipliers=TYPED, algorithms=(Playback("smo", start=Start.TYPED),)
    )
    assert "Primal 0.25, dual 0.25" in printed("smo", set_a(), algorithms=(Playback("smo", 99),))
    assert "Step 2." in printed("smo", generate("moons", 20), algorithms=(Playback("smo", 2),))
    with pytest.raises(UserError, match="feasible"):
        printed("smo", set_a(), multipliers=TYPED[:1], algorithms=(Playback("smo", start=Start.TYPED),))


def test_what_lies_on_the_plane():
    def count(document=WITH_LINE, **fields):
        return len(with_overlays(scene_of(document, **fields)).extras.overlays)

    assert count(multipliers=TYPED, algorithms=(Playback("smo", 1),)) == 0
    assert count(multipliers=TYPED, page="alpha") == count(algorithms=(Playback("perceptron", runs=1),)) == 1
    assert (count(page="smo"), count(page="smo", layers=frozenset({Layer.MARGINS}))) == (1, 0)
    assert count(replace(edits.new([(1, 1, 1), (0, 0, 0)], [0, 1]), typed_line=(1.0, 1.0, 1.0, -1.0))) == 1


@pytest.mark.parametrize(("loss", "objective"), [("hinge", "4.5"), ("squared", "10.5")])
def test_a_typed_line_pays_for_slack_as_the_method_does(loss, objective):
    document = edits.configure(edits.new([(0, 0, 0), (2, 0, 0)], [0, 1]), hard=False, C=1, loss=loss)
    assert f"Objective {objective} " in printed("line", replace(document, typed_line=(1.0, 0.0, 0.0, 0.0)))
