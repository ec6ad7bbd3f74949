"""What a screen must be to go with its document."""

import math
from collections.abc import Iterator
from dataclasses import is_dataclass, replace

from svmgui.document.document import MAX_CLASSES, MAX_COORDINATE, Document
from svmgui.document.schema import check_names
from svmgui.document.screen import PIN_LETTERS, WORK_FIELDS, Pin, Screen
from svmgui.errors import UserError
from svmgui.svm.arguments import MAX_POINTS
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.learners.registry import LEARNERS
from svmgui.svm.learners.stepping import SteppingLearner
from svmgui.svm.parameters import PARAMETERS

MAX_COUNT = 1_000_000  # of an algorithm's runs or steps
_ALGORITHMS = ("smo", *(name for name, each in LEARNERS.items() if isinstance(each, SteppingLearner)))
_MAX_MACHINES = math.comb(MAX_CLASSES, 2)


def check_screen(screen: Screen) -> None:
    """All that can be told without the document. The plane's fields are checked as they are read."""
    for name, value in vars(screen).items():
        if name != "pins" and not all(map(math.isfinite, _numbers_in(value))):
            raise UserError(f'"{name}" must hold finite numbers')
    if any(abs(number) > MAX_COORDINATE for number in _numbers_in(screen.probe)):
        raise UserError(f'"probe" must hold numbers of size at most {MAX_COORDINATE:g}')
    counts = {
        "algorithms": [number for each in screen.algorithms for number in (each.steps, each.seed, each.runs)],
        "unfolded": screen.unfolded,
    }
    for name, numbers in counts.items():
        if not all(0 <= number <= MAX_COUNT for number in numbers):
            raise UserError(f'the numbers of "{name}" must be from 0 to {MAX_COUNT:,}')
    if not all(0 <= typed.machine < _MAX_MACHINES for typed in screen.multipliers):
        raise UserError(f'the "machine" of a multiplier must be from 1 to {_MAX_MACHINES}')
    screen.lagrange.check()
    evaluation = screen.evaluation
    if evaluation.folds != "loo" and not 2 <= evaluation.folds <= MAX_POINTS:
        raise UserError(f'"folds" must be from 2 to {MAX_POINTS:,}, or "loo"')
    if len(evaluation.mapped) > 2:
        raise UserError('"mapped" must name at most two parameters')
    check_names(filter(None, (evaluation.swept, *evaluation.mapped)), PARAMETERS, "parameter")
    check_names(screen.learners, LEARNERS, "learner")
    check_names([each.name for each in screen.algorithms], _ALGORITHMS, "algorithm")
    distinct = {
        "selected": screen.selected,
        "unfolded": screen.unfolded,
        "multipliers": [(typed.machine, typed.point) for typed in screen.multipliers],
        "algorithms": [each.name for each in screen.algorithms],
        "learners": screen.learners,
        "ranges": [each.name for each in evaluation.ranges],
    }
    for name, entries in distinct.items():
        if len(set(entries)) < len(entries):
            raise UserError(f'an entry of "{name}" is repeated')


def check_pin_letters(letters: list[str]) -> None:
    check_names(letters, PIN_LETTERS, "letter of a pin")
    if len(set(letters)) < len(letters):
        raise UserError("two pins have the same letter")


def _numbers_in(value: object) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _numbers_in(each)
    elif is_dataclass(value):
        yield from _numbers_in(tuple(vars(value).values()))


def trimmed(screen: Screen, document: Document) -> Screen:
    """Without what speaks of points or columns that the document lacks, as an edit can leave it."""
    count = len(document)
    return replace(
        screen,
        selected=tuple(point for point in screen.selected if 0 <= point < count),
        multipliers=tuple(typed for typed in screen.multipliers if 0 <= typed.point < count),
        probe=screen.probe if _can_read(document, screen.probe) else None,
    )


def _can_read(document: Document, probe: tuple[float, ...] | str | None) -> bool:
    if isinstance(probe, tuple):
        return document.reads is Reads.NUMBERS and len(probe) == len(document.input_columns)
    return document.reads is Reads.TEXTS


def check_belongs(screen: Screen, document: Document) -> None:
    """Refuses a screen that `trimmed` would change."""
    kept = trimmed(screen, document)
    for name in ("selected", "multipliers"):
        if getattr(kept, name) != getattr(screen, name):
            raise UserError(f'the points of "{name}" must be from 1 to {len(document):,}')
    if kept.probe != screen.probe:
        raise UserError('"probe" must be a number for each feature in use, or a text if the points are texts')


def same_work(one: Screen, other: Screen) -> bool:
    """Whether they hold the same work, however they show it."""
    return all(getattr(one, name) == getattr(other, name) for name in WORK_FIELDS if name != "pins") and (
        len(one.pins) == len(other.pins) and all(map(_same_pin, one.pins, other.pins))
    )


def _same_pin(one: Pin, other: Pin) -> bool:
    return one is other or (
        (one.letter, one.name) == (other.letter, other.name) and one.document.same_as(other.document)
    )
