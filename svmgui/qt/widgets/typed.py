"""Numbers as people type them."""

import math

from svmgui.files.tables import cells
from svmgui.scene.text.words import shortened


def typed_number(text: str) -> float:
    if math.isnan(value := cells.number(text.strip())):
        raise ValueError(f'"{shortened(text)}" is not a number')
    return value
