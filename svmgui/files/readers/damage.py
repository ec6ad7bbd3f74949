"""Libraries raise errors of many kinds on a damaged file."""

from collections.abc import Iterator
from contextlib import contextmanager

from svmgui.errors import UserError


@contextmanager
def damage_reported(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise UserError(f"it is cut off, damaged or not {what} ({error})") from error
