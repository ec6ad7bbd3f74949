"""The outline of each marker, for a radius of 1, with y down. They look about equally heavy."""

import math

Outline = tuple[tuple[float, float], ...]


def _star(tips: int, outer: float, inner: float | None = None, turn: float = 0.0) -> Outline:
    radii = [outer] * tips if inner is None else [outer, inner] * tips
    angles = [math.tau * (at / len(radii) + turn) for at in range(len(radii))]
    return tuple((r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True))


def _turned(outline: Outline, turn: float) -> Outline:
    cos, sin = math.cos(math.tau * turn), math.sin(math.tau * turn)
    return tuple((x * cos - y * sin, x * sin + y * cos) for x, y in outline)


_TRIANGLE: Outline = ((0, -1.3), (1.17, 0.78), (-1.17, 0.78))
_PLUS = sum((_turned(((-0.42, -1.2), (0.42, -1.2), (0.42, -0.42)), arm / 4) for arm in range(4)), ())
OUTLINES: dict[str, Outline] = {
    "triangle": _TRIANGLE,
    "diamond": _star(4, 1.27),
    "block": _star(4, 1.24, turn=1 / 8),
    "down": _turned(_TRIANGLE, 1 / 2),
    "plus": _PLUS,
    "star": _star(5, 1.4, 0.66),
    "left": _turned(_TRIANGLE, -1 / 4),
    "saltire": _turned(_PLUS, 1 / 8),
    "right": _turned(_TRIANGLE, 1 / 4),
    "spark": _star(4, 1.4, 0.6),
    "pentagon": _star(5, 1.15),
}
REACH = 1.4  # of the farthest corner
# By label.
SYMBOLS = ("circle", *OUTLINES)
GLYPHS = "●▲◆■▼✚★◀✖▶✦⬟"
