"""Knowing a lesson and its steps again after the teacher has changed them, also where they have no id."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from secrets import token_hex

import numpy as np
from msgspec import Struct

from svmgui.lessons.lesson import Lesson, Step

_MAX_WORDS = 300  # characters of a step's wording that are compared
_ALIKE = 0.8  # the least share of characters in common
_SYMBOL = re.compile(r"\w|\d+")
_INHERITED = re.compile(r"was-(\w+)-\w+")
# The editions of the built-in lessons in release 2.0, which named their progress files.
_EDITIONS_IN_2 = {
    "widest-street": "3c25d56de4ea0812",
    "support-vectors": "a1d43688abc36514",
    "primal": "e41e697bb799a644",
    "dual": "1be162c57a6bb58d",
    "slack": "6836d2c516a265a3",
    "lifting": "78430c9140494871",
    "kernels": "726a1f734ca29f91",
    "overfitting": "4972e51f417622b2",
    "several-classes": "89c271543b42ea6a",
    "regression": "d2d6834e61e3eec5",
    "outliers": "4c99758420c5de29",
    "many-dimensions": "04fd12acf405d991",
    "building-a-kernel": "020f9aeee2b41b9e",
    "smo": "25289e218de0c990",
    "losses": "d8b8974c1b09a71f",
}


class StepIdentity(Struct, kw_only=True, omit_defaults=True):
    """What a file of answers says of a step. Release 2.0 gave only its number."""

    step: int
    id: str = ""
    points: str = ""  # a digest of those with which it begins
    words: str = ""  # of its task, or else of its caption

    @classmethod
    def of(cls, at: int, step: Step) -> "StepIdentity":
        task = " ".join(part.text for part in (step.goal, step.question) if part)
        words = (task or f"{step.title} {step.caption}")[:_MAX_WORDS]
        return cls(step=at + 1, id=step.id, points=_digest_of_points(step), words=words)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _digest_of_points(step: Step) -> str:
    """Rounded, since generated points can differ in their last digit between machines."""
    document = step.document
    numbers = document.X if document.matrix is None else document.matrix
    rounded = np.rint(numbers / (np.abs(numbers).max(initial=0) or 1) * 99_991).astype("<i4")
    content = hashlib.sha256(rounded.tobytes() + document.labels.astype("<i4").tobytes()).hexdigest()
    size = f"{np.abs(numbers).max(initial=0):.5g}"
    return digest(numbers.shape, size, content, None if document.texts is None else document.texts.tolist())


def student_key(name: str) -> str:
    """The same however the name is spaced or capitalized."""
    return "".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).split())


def identities(lesson: Lesson) -> list[StepIdentity]:
    return [StepIdentity.of(at, step) for at, step in enumerate(lesson.steps)]


def edition_of(lesson: Lesson) -> str:
    """What release 2.0 knew a lesson by. It changes with the wording of a task, but not with the points."""
    parts = [
        (step.document.X.shape, step.goal and step.goal.text, step.question and step.question.text)
        for step in lesson.steps
    ]
    return digest(lesson.title, parts)


def edition_in_release_2(lesson: Lesson) -> str | None:
    """Of a built-in lesson, or of one that had no id until it was edited."""
    inherited = _INHERITED.fullmatch(lesson.id)
    return inherited[1] if inherited else _EDITIONS_IN_2.get(lesson.id)


def new_id() -> str:
    return token_hex(8)


def with_ids(lesson: Lesson) -> Lesson:
    """The ids that it lacks are made of its edition and its steps' numbers, which its progress goes by."""
    taken = {step.id for step in lesson.steps}
    steps = tuple(
        step if step.id else replace(step, id=new_id() if str(number) in taken else str(number))
        for number, step in enumerate(lesson.steps, 1)
    )
    return replace(lesson, id=lesson.id or f"was-{edition_of(lesson)}-{new_id()}", steps=steps)


def alike(first: str, second: str) -> bool:
    """Whether they differ by no more than mended typos. Another number or symbol is not a typo."""
    first, second = first[:_MAX_WORDS].casefold(), second[:_MAX_WORDS].casefold()
    if first == second:
        return True
    letters = SequenceMatcher(None, first, second, autojunk=False)
    if letters.quick_ratio() < _ALIKE or letters.ratio() < _ALIKE:
        return False
    ours, theirs = re.findall(r"\w+", first), re.findall(r"\w+", second)
    return not any(
        change == "replace" and all(map(_SYMBOL.fullmatch, ours[a:b] + theirs[c:d]))
        for change, a, b, c, d in SequenceMatcher(None, ours, theirs).get_opcodes()
    )


def is_same_lesson(lesson: Lesson, title: str, saved: Sequence[StepIdentity]) -> bool:
    """For want of an id: the titles are alike, and most saved steps are there with the same points."""
    if not alike(title, lesson.title):
        return False
    steps = identities(lesson)
    found = sum(
        any(each.points == step.points and alike(each.words, step.words) for step in steps) for each in saved
    )
    return 2 * found > len(saved)


def places(lesson: Lesson, saved: Sequence[StepIdentity], length: int) -> list[int | None]:
    """The position of each saved step in the lesson, which had `length` steps; None if it is gone."""
    rules: list[Callable[[StepIdentity, StepIdentity], bool]] = [
        lambda old, new: bool(old.id) and old.id == new.id,
        lambda old, new: (old.step, old.points, old.words) == (new.step, new.points, new.words),
        lambda old, new: (old.points, old.words) == (new.points, new.words),
        lambda old, new: old.points == new.points and alike(old.words, new.words),
        lambda old, new: old.words == new.words,
        lambda old, new: length == len(lesson.steps) and (old.step, old.points) == (new.step, new.points),
    ]
    free, found = identities(lesson), dict[int, int]()
    for rule in rules:
        for index, old in enumerate(saved):
            if index in found:
                continue
            candidates = (new for new in free if not (old.id and new.id) or old.id == new.id)
            if match := next((new for new in candidates if rule(old, new)), None):
                free.remove(match)
                found[index] = match.step - 1
    return [found.get(index) for index in range(len(saved))]
