"""Limits on a JSON file of documents. They come first, since a value takes dozens of bytes once read."""

import re

from svmgui.document.document import MAX_CELLS
from svmgui.errors import UserError
from svmgui.svm.arguments import MAX_POINTS

MAX_BYTES = 512 * 2**20  # the most numbers with all their digits, or the longest texts with escapes
_MAX_CONTAINERS = 6 * MAX_POINTS  # a list for each point of a document and of its pins, and some to spare
_MAX_TEXTS = 3 * MAX_POINTS  # a text and a name for each point, and the columns' names
_MAX_VALUES = MAX_CELLS + 10 * MAX_POINTS
_TEXT = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


class TooLarge(UserError):
    """A file that is past these limits."""


def check_size(data: bytes) -> None:
    """Commas and brackets within texts do not count."""
    if len(data) > MAX_BYTES:
        raise TooLarge(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    outline, texts = _TEXT.subn(b"", data, count=_MAX_TEXTS + 1)
    containers = outline.count(b"[") + outline.count(b"{")
    if texts > _MAX_TEXTS or containers > _MAX_CONTAINERS or outline.count(b",") > _MAX_VALUES:
        raise TooLarge(f"it is past a document's limit of {MAX_POINTS:,} points and {MAX_CELLS:,} numbers")
