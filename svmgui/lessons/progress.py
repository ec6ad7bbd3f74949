"""A student's work on a lesson: the file that keeps it, which is also the one that is handed in."""

import hashlib
from dataclasses import dataclass, field, replace

import msgspec
from msgspec import Struct

from svmgui.document import codec
from svmgui.document.document import Document
from svmgui.document.schema import Header, convert, explaining
from svmgui.errors import UserError
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.locks import YOUR_LINE

FORMAT, VERSION = "svmgui-progress", 1
MAX_RESPONSE = 200  # characters, in a name or a typed answer
_MAX_LISTS, _MAX_NUMBERS = 1_000_000, 4_000_000  # they take about 100 and 60 bytes each once they are read


@dataclass(frozen=True)
class Attempt:
    document: Document
    focus: int = 0  # goals measure the machine in focus
    response: str = ""
    met: bool = False  # the goal, as the window last saw it; marking does not trust it

    def score(self, step: Step) -> int:
        return (step.goal is not None and self.met) + self.answered(step)

    def answered(self, step: Step) -> bool:
        return step.question is not None and step.question.is_right(self.response)

    def differs_from(self, other: "Attempt") -> bool:
        """In what the student did."""
        return self.response != other.response or not self.document.same_as(other.document)


@dataclass(frozen=True)
class Progress:
    attempts: dict[int, Attempt] = field(default_factory=dict)  # by the position of each step that was seen
    at: int = 0
    name: str = ""
    edition: str = ""  # of the lesson, in a file that was read

    def score(self, lesson: Lesson) -> int:
        return sum(attempt.score(lesson.steps[at]) for at, attempt in self.attempts.items())

    def has_work(self, lesson: Lesson) -> bool:
        return any(
            each.differs_from(Attempt(lesson.steps[at].document)) for at, each in self.attempts.items()
        )


class _Attempt(Struct, omit_defaults=True):
    step: int
    response: str = ""
    met: bool = False
    focus: int = 0
    document: codec.Data | None = None  # without "points", it is laid over the step's own


class _File(Header, kw_only=True):
    lesson: str
    edition: str
    name: str
    at: int
    steps: list[_Attempt]


def edition_of(lesson: Lesson) -> str:
    """It survives a mended caption or answer, and rounding that differs between machines."""
    parts = [
        (step.document.X.shape, step.goal and step.goal.text, step.question and step.question.text)
        for step in lesson.steps
    ]
    return hashlib.sha256(ascii((lesson.title, parts)).encode()).hexdigest()[:16]


def dump_progress(lesson: Lesson, progress: Progress) -> bytes:
    steps = [
        _Attempt(
            at + 1, each.response, each.met, each.focus, _changes(lesson.steps[at].document, each.document)
        )
        for at, each in sorted(progress.attempts.items())
    ]
    about = {"lesson": lesson.title, "edition": edition_of(lesson), "name": progress.name}
    return msgspec.json.encode(_File(FORMAT, VERSION, **about, at=progress.at + 1, steps=steps)) + b"\n"


def _changes(start: Document, document: Document) -> codec.Data | None:
    """Untouched points are left out, since generated ones can differ in their last digit elsewhere."""
    if document.same_as(start):
        return None
    data, lines = codec.encode_document(document), {name: getattr(start, name) for name in YOUR_LINE}
    if start.same_as(replace(document, settings=start.settings, **lines)):
        settings = msgspec.to_builtins(document.settings)
        return {"settings": settings} | {name: data.get(name, []) for name in lines}
    return data


def parse_progress(lesson: Lesson, data: bytes) -> Progress:
    if data.count(b"[") + data.count(b"{") > _MAX_LISTS or data.count(b",") > _MAX_NUMBERS:
        raise UserError(f"it is past the limit of {_MAX_LISTS:,} points and {_MAX_NUMBERS:,} numbers")
    try:
        with explaining(_File):
            msgspec.json.decode(data, type=Header).checked_version(FORMAT, VERSION, "file of answers")
            file = msgspec.json.decode(data, type=_File)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UserError("it is not a file of answers, or it is damaged") from error
    if file.lesson != lesson.title:
        raise UserError(f'it answers another lesson, "{file.lesson[:60]}"')
    attempts = {}
    for each in file.steps:
        if not 1 <= each.step <= len(lesson.steps) or each.step - 1 in attempts:
            raise UserError(f"its step {each.step} is repeated, or is not in the lesson")
        document = lesson.steps[each.step - 1].document
        if each.document is not None:
            base = Document() if "points" in each.document else document
            document = codec.decode_document(convert(each.document, codec.DocumentData), base)
        attempts[each.step - 1] = Attempt(document, each.focus, each.response, each.met)
    at = min(max(file.at - 1, 0), len(lesson.steps))
    return Progress(attempts, at, file.name[:MAX_RESPONSE], file.edition)
