"""What the Lagrange page finds, and what it says where the method fails."""

import numpy as np
import pytest

from svmgui.document.lagrange import EXAMPLES, LagrangeSettings
from svmgui.errors import UserError
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.lagrange.figure import landscape_figure
from svmgui.scene.views.lagrange.landscape import landscape_of
from svmgui.svm.arrays import never_cancel

pytestmark = pytest.mark.filterwarnings("error")
BOWL = "x1^2 + x2^2"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (EXAMPLES["An inequality with λ = 0"], [(0, 0, 0), (1, 1, -2)]),
        (EXAMPLES["An inequality with λ > 0"], [(1, 1, 2)]),
        (EXAMPLES["A slope on a circle"], [(-1, -1, 0.5), (1, 1, -0.5)]),
        (EXAMPLES["Two minima and two maxima"], [(-2, -1, -1), (-2, 1, 1), (2, -1, 1), (2, 1, -1)]),
        (EXAMPLES["The most entropy"], [(0.5, 0.5, np.log(2) - 1)]),
        (LagrangeSettings(BOWL, "x1 + x2 - 0.002", extent=0.003), [(0.001, 0.001, -0.002)]),
        (LagrangeSettings(BOWL, "x1 + x2 - 2e5", extent=1e6), [(1e5, 1e5, -2e5)]),
        (LagrangeSettings("(x1 - 0.123)^3 + x2", "x2"), [(0.123, 0, -1)]),
        (
            LagrangeSettings("(x1 - 0.123)^4 + (x2 - 0.77)^2", "x1 - 2", True),
            [(0.123, 0.77, 0), (2, 0.77, -4 * 1.877**3)],
        ),
        (LagrangeSettings(BOWL, "1 / x1 - x2"), [(-1, -1, -2), (1, 1, 2)]),
    ],
)
def test_every_stationary_point_is_found_with_its_multiplier(settings, expected):
    found = sorted((*each.place, each.multiplier) for each in landscape_of(settings, never_cancel).special)
    assert np.array(found) == pytest.approx(np.array(expected), rel=1e-5)


@pytest.mark.parametrize(
    ("objective", "constraint", "inequality", "point", "words"),
    [
        ("x1 + x2", BOWL + " - 2", False, (1, 1), "a local maximum here, not a minimum"),
        ("x1^3 + x2", "x2", False, (0, 0), "neither a minimum nor a maximum"),
        ("x1^3 - 3 * x1", "x2", False, (1, 0), "but it is lower elsewhere"),
        (BOWL, BOWL + " - 2", False, (2, 0.3), "does not change near here"),
        ("1", "x1", False, (2, 0.3), "does not change near here"),
        ("x1", "x2", False, (1, 0), "No stationary point of L was found"),
        (BOWL, BOWL + " + 1", False, (0, 0), "No place with G = 0 was found"),
        (BOWL, "1", True, (0, 0), "No place with G ≤ 0 was found"),
        (BOWL, "1 / (x1 - 0.01)", False, (0, 0), "No place with G = 0 was found"),
        (BOWL, "-1", True, (0, 0), "the constraint has no effect"),
        ("x1", "x2^2 - x1^3", False, (0, 0), "∇G = 0, so no λ"),
        ("log(x1)", "x2", False, (-1, 0), "F has no value here"),
        ("abs(x1)", "x2", False, (0, 0), "F has no gradient here"),
        ("exp(200 * x1)", "x2", False, (2, 0), "do not line up"),
        ("sin(90 * x1 * x2)", "x2 - 1", False, (0.3, 1), "do not line up"),
    ],
)
def test_the_caption_is_honest(objective, constraint, inequality, point, words):
    landscape = landscape_of(LagrangeSettings(objective, constraint, inequality), never_cancel)
    assert words in landscape_figure(landscape, np.array(point, float), THEMES["light"], (400, 300)).caption


@pytest.mark.parametrize(
    ("objective", "constraint", "message"),
    [
        ("log(-1)", "x1", "F has no value"),
        ("x1", "sin(90 * x1 * x2)", "too often"),
        ("x1 +", "x1", "F, at char"),
    ],
)
def test_what_cannot_be_drawn_is_refused(objective, constraint, message):
    with pytest.raises(UserError, match=message):
        landscape_of(LagrangeSettings(objective, constraint), never_cancel)


def first_figure(**options):
    settings = LagrangeSettings()
    landscape, point = landscape_of(settings, never_cancel), np.array(settings.point, float)
    return landscape_figure(landscape, point, THEMES["light"], (360, 345), **options)


def test_a_caption_on_paper_asks_for_no_drag():
    assert "Drag" in first_figure().caption
    assert first_figure(on_paper=True).caption.endswith(
        ". 1 stationary point found in view, marked by a ring."
    )


def test_the_heads_of_the_first_arrows_are_in_view():
    figure = first_figure()
    (tip,) = (shape.place for shape in figure.shapes if getattr(shape, "text", "") == "∇F")
    assert 2.5 < tip[0] < figure.bounds[1]
