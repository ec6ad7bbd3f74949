"""Long work that tells how far it is: a generator that yields the share done, and returns its result."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[float, None, Result]


def finished(work: Work[Result]) -> Result:
    """The result, where nobody watches the progress."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
