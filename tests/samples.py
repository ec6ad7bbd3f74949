"""Small documents that many tests share."""

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.settings import Settings

A_POINTS = [(3, 3), (4, 4), (5, 3), (1, 1), (0, 1), (1, -1)]
A_SIGNS = [1, 1, 1, -1, -1, -1]


def set_a(**settings):
    """Hard unless said otherwise: w = (0.5, 0.5), b = −2, and α = 0.25 at points 1 and 4."""
    return edits.add_signed(Document(settings=Settings(**{"hard": True} | settings)), A_POINTS, A_SIGNS)


def set_b(**settings):
    """Set A with −1 at (4, 3.3), and soft."""
    return edits.add_signed(set_a(**{"hard": False} | settings), (4, 3.3), -1)
