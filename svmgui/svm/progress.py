"""Long work that tells how far it is: a generator that yields the share done, and returns its result."""

from collections import deque
from collections.abc import Generator, Iterator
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


def last_of(results: Iterator[Result]) -> Result:
    """The whole result of work that yields partial results first."""
    return deque(results, maxlen=1)[0]
