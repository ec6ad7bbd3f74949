"""Numbers that may be exact fractions, as people read them."""

from collections.abc import Iterable
from fractions import Fraction

from svmgui.scene.text.words import number

_MAX_LETTERS = 11  # a longer fraction tells less than its decimals


def written(value: float | Fraction, digits: int = 4, decimals: int | None = None) -> str:
    """A Fraction as 4/9, and a float as `number` writes it."""
    if isinstance(value, Fraction) and len(text := str(abs(value))) <= _MAX_LETTERS:
        return f"−{text}" if value < 0 else text
    return number(float(value), digits, decimals)


def written_vector(values: Iterable[float | Fraction], most: int = 6, decimals: int | None = 4) -> str:
    """The first `most` entries of a longer one end in dots."""
    values = list(values)
    parts = [written(value, decimals=decimals) for value in values[:most]]
    if len(values) > most:
        parts.append("…")
    return f"({', '.join(parts)})"
