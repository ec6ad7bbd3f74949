"""A student's work on a lesson: the file that keeps it, which is also the one that is handed in."""

import hashlib
from dataclasses import dataclass, field, replace

import msgspec
from msgspec import UNSET, Struct, UnsetType

from svmgui.document import codec
from svmgui.document.document import Document
from svmgui.document.json_limits import check_size
from svmgui.document.schema import Data, Header, convert, explaining, plain
from svmgui.document.screen import Screen
from svmgui.document.screen_checks import same_work, trimmed
from svmgui.document.screen_codec import MAIN_DOCUMENT, ViewData, decode_unmatched, decode_view, encode_screen
from svmgui.document.versions import KNOWN_IN_2, lowest_version
from svmgui.errors import UserError
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.locks import YOUR_LINE

FORMAT, VERSION = "svmgui-progress", 2
MAX_RESPONSE = 200  # characters, in a name or a typed answer


@dataclass(frozen=True)
class Attempt:
    """One step, as a student left it."""

    document: Document
    screen: Screen = field(default_factory=Screen)  # goals measure its machine in focus
    response: str = ""
    met: bool = False  # the goal, as the window last saw it; marking does not trust it

    @classmethod
    def untouched(cls, step: Step) -> "Attempt":
        return cls(step.document, step.screen)

    def score(self, step: Step) -> int:
        return (step.goal is not None and self.met) + self.answered(step)

    def answered(self, step: Step) -> bool:
        return step.question is not None and step.question.is_right(self.response)

    def differs_from(self, other: "Attempt") -> bool:
        """In what the student did."""
        return not (
            self.response == other.response
            and self.document.same_as(other.document)
            and same_work(self.screen, other.screen)
        )


@dataclass(frozen=True)
class Progress:
    """A student's attempts at the steps of one lesson."""

    attempts: dict[int, Attempt] = field(default_factory=dict)  # by the position of each step that was seen
    at: int = 0
    name: str = ""
    edition: str = ""  # of the lesson, in a file that was read

    def score(self, lesson: Lesson) -> int:
        return sum(attempt.score(lesson.steps[at]) for at, attempt in self.attempts.items())

    def has_work(self, lesson: Lesson) -> bool:
        return any(
            each.differs_from(Attempt.untouched(lesson.steps[at])) for at, each in self.attempts.items()
        )


class _Attempt(Struct, omit_defaults=True):
    step: int
    response: str = ""
    met: bool = False
    focus: int = 0
    document: Data | None = None  # without "points", it is laid over the step's own
    view: ViewData | UnsetType = UNSET  # without it, the screen is the step's own
    screen: Data = {}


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
    """In version 1, unless a document needs more: an older release can mark it without the screens."""
    steps = [_encoded(at, lesson.steps[at], each) for at, each in sorted(progress.attempts.items())]
    version = 1 if all(lowest_version(step.document) <= 2 for step in steps if step.document) else VERSION
    about = {"lesson": lesson.title, "edition": edition_of(lesson), "name": progress.name}
    data = msgspec.json.encode(_File(FORMAT, version, **about, at=progress.at + 1, steps=steps)) + b"\n"
    try:
        parse_progress(lesson, data)
    except UserError as error:
        raise UserError(f"This work cannot be written, since the file would not open: {error}.") from error
    return data


def _encoded(at: int, step: Step, attempt: Attempt) -> _Attempt:
    screen, document = attempt.screen, attempt.document
    shown = {} if screen == replace(step.screen, focus=screen.focus) else encode_screen(screen, document)
    shown.pop("shape", None)  # it is the step's own
    return _Attempt(
        at + 1, attempt.response, attempt.met, screen.focus, _changes(step.document, document), **shown
    )


def _changes(start: Document, document: Document) -> Data | None:
    """Untouched points are left out, since generated ones can differ in their last digit elsewhere."""
    if document.same_as(start):
        return None
    lines = {name: getattr(start, name) for name in YOUR_LINE}
    if not start.same_as(replace(document, settings=start.settings, **lines)):
        return codec.encode_document(document)
    # They are laid over the step's settings, so a default must be stated wherever the step has none.
    settings = plain(document.settings, always={*KNOWN_IN_2["settings"], *plain(start.settings)})
    return {"settings": settings} | {name: plain(getattr(document, name) or ()) for name in lines}


def parse_progress(lesson: Lesson, data: bytes) -> Progress:
    check_size(data)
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
        attempts[each.step - 1] = _decoded(each, lesson.steps[each.step - 1])
    at = min(max(file.at - 1, 0), len(lesson.steps))
    return Progress(attempts, at, file.name[:MAX_RESPONSE], file.edition)


def _decoded(data: _Attempt, step: Step) -> Attempt:
    document, screen = step.document, step.screen
    if data.document is not None:
        base = Document() if "points" in data.document else document
        document = codec.decode_document(convert(data.document, codec.DocumentData), base)
        document = replace(document, recipe=step.document.recipe)
    if data.view is not UNSET:
        screen = decode_unmatched(data.screen, decode_view(data.view, Screen()), {MAIN_DOCUMENT: document})
    # Trimmed and not refused, since the teacher may have changed the step's columns meanwhile.
    return Attempt(document, trimmed(replace(screen, focus=data.focus), document), data.response, data.met)
