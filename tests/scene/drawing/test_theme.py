import colorsys
from itertools import combinations

import numpy as np
import pytest

from svmgui.document.document import MAX_CLASSES
from svmgui.scene.drawing.symbols import GLYPHS, SYMBOLS
from svmgui.scene.drawing.theme import DEEP, THEMES, channels

# On linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def xyz(color, vision="usual"):
    shares = np.array(channels(color)) / 255
    linear = np.where(shares < 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ (VISIONS[vision] @ linear).clip(0, 1) / TO_XYZ.sum(axis=1)


def least_difference(colors, vision="usual"):
    """In CIELAB, where about 2.3 can just be seen."""
    shares = np.array([xyz(color, vision) for color in colors])
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116).T
    lab = np.column_stack((116 * y, 500 * (x - y), 200 * (y - z)))
    return min(np.linalg.norm(first - second) for first, second in combinations(lab, 2))


def contrast(first, second):
    low, high = sorted(xyz(color)[1] + 0.05 for color in (first, second))
    return high / low


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("vision", VISIONS)
def test_the_classes_can_be_told_apart_with_any_colour_vision(theme, vision):
    assert least_difference(theme.classes[:2], vision) > 60
    assert least_difference([theme.ground(0), theme.ground(1)], vision) > 10
    assert least_difference(theme.classes, vision) > 12


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("label", [0, 1])
def test_a_region_keeps_its_hue_and_steps_clearly_at_the_margin(theme, label):
    tones = [theme.ground(label), theme.ground(label, DEEP)]
    assert least_difference([theme.paper, *tones]) > 6
    own, *hues = (360 * colorsys.rgb_to_hsv(*channels(color))[0] for color in (theme.classes[label], *tones))
    assert hues == pytest.approx([own, own], abs=15)


def test_each_class_has_its_own_shape():
    assert len(set(SYMBOLS)) == len(set(GLYPHS)) == MAX_CLASSES


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_each_meaning_has_its_own_legible_colour(theme):
    meanings = [theme.accent, theme.own, theme.rival, theme.pinned, theme.heat, theme.warning, theme.good]
    assert least_difference([*meanings, *theme.classes[:2]]) > 20
    assert min(contrast(color, theme.paper) for color in meanings) > 4.5
    assert min(contrast(color, theme.paper) for color in theme.classes) > 2.2
