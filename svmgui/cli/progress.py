"""Long work on a terminal."""

import sys
from collections.abc import Callable, Iterator
from typing import TypeVar

Result = TypeVar("Result")
INTERRUPTED = 130  # as a shell reports Ctrl+C
_BAR = 30  # characters


def with_progress_bar(title: str, steps: Iterator[Result], done: Callable[[Result], float]) -> Result:
    """The last step. The bar is drawn only on a terminal, and is wiped at the end."""
    line = ""
    try:
        for step in steps:
            if sys.stderr and sys.stderr.isatty():
                line = f"{title} [{'#' * int(_BAR * done(step)):{_BAR}}] {done(step):4.0%}"
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    finally:
        if line:
            print(f"\r{' ' * (len(line) + 2)}\r", end="", file=sys.stderr, flush=True)
    return step
