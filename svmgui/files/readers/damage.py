"""Libraries raise errors of many kinds on a damaged file."""

from collections.abc import Iterator
from contextlib import contextmanager

from svmgui.errors import UserError


@contextmanager
def damage_reported(what: str) -> Iterator[None]:
    """Any error becomes a message, so put only a library's reading of the file inside."""
    try:
        yield
    except Exception as error:
        raise UserError(f"it is cut off, damaged or not {what} ({error})") from error
