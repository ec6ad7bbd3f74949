"""A student's work on a lesson: the file that keeps it, which is also the one that is handed in."""

from dataclasses import dataclass, field, replace

import msgspec
from msgspec import UNSET, UnsetType

from svmgui.document import codec
from svmgui.document.document import Document
from svmgui.document.json_limits import check_size
from svmgui.document.schema import Data, Header, convert, explaining, plain
from svmgui.document.screen import Screen
from svmgui.document.screen_checks import same_work, trimmed
from svmgui.document.screen_codec import MAIN_DOCUMENT, ViewData, decode_unmatched, decode_view, encode_screen
from svmgui.document.typed_numbers import readings
from svmgui.document.versions import KNOWN_IN_2, lowest_version
from svmgui.errors import UserError
from svmgui.lessons.identity import (
    StepIdentity,
    digest,
    edition_in_release_2,
    identities,
    is_same_lesson,
    places,
)
from svmgui.lessons.identity import edition_of as edition_of
from svmgui.lessons.lesson import Counts, Feedback, Lesson, Step
from svmgui.lessons.locks import YOUR_LINE
from svmgui.lessons.questions import NumberQuestion, TextQuestion, VectorQuestion, vector_readings
from svmgui.lessons.toml_format import MAX_STEPS

FORMAT, VERSION = "svmgui-progress", 2
MAX_RESPONSE = 200  # characters, in a name or a typed answer
_ANSWERS = ("response", "first", "draft", "prediction", "tried")


@dataclass(frozen=True)
class Attempt:
    """One step, as a student left it."""

    document: Document
    screen: Screen = field(default_factory=Screen)  # goals measure its machine in focus
    response: str = ""
    met: bool | None = False  # the goal, or None until it is checked again; marking does not trust it
    first: str = ""  # the first response that was given
    draft: str = ""  # typed, but not yet given
    prediction: str = ""  # the letter that was chosen
    tried: bool = False  # whether the prediction has been tried out

    @classmethod
    def untouched(cls, step: Step) -> "Attempt":
        return cls(step.document, step.screen)

    def score(self, step: Step) -> int:
        return (step.goal is not None and bool(self.met)) + self.answered(step)

    def answered(self, step: Step) -> bool:
        return step.question is not None and step.question.is_right(self.response)

    def counted(self, lesson: Lesson) -> "Attempt":
        """With the response that earns the mark."""
        return replace(self, response=self.first) if lesson.counts == Counts.FIRST and self.first else self

    def with_response(self, step: Step, response: str) -> "Attempt":
        first = self.first or self.response
        return replace(self, response=response, first=first if _is_try(step, first) else response, draft="")

    def is_done(self, lesson: Lesson, step: Step) -> bool:
        """As far as the student may know: while feedback is held back, any work will do."""
        if isinstance(step.question, TextQuestion) and not (self.response or self.draft):
            return False
        if lesson.feedback == Feedback.NOW:
            return self.counted(lesson).score(step) == step.marks
        has_tried_goal = not (self.document.same_as(step.document) and self.screen.focus == step.screen.focus)
        return (not step.goal or has_tried_goal) and (not step.question or bool(self.response or self.draft))

    def differs_from(self, other: "Attempt") -> bool:
        """In what the student did."""
        return not (
            all(getattr(self, name) == getattr(other, name) for name in _ANSWERS)
            and self.document.same_as(other.document)
            and same_work(self.screen, other.screen)
        )


def _is_try(step: Step, response: str) -> bool:
    """What cannot be read does not use up the first try, and a written answer has no tries."""
    if isinstance(question := step.question, NumberQuestion):
        return bool(readings(response))
    if isinstance(question, VectorQuestion):
        return len(question.answer) in map(len, vector_readings(response))
    return bool(response) and not isinstance(question, TextQuestion)


@dataclass(frozen=True)
class Progress:
    """A student's attempts at the steps of one lesson."""

    attempts: dict[int, Attempt] = field(default_factory=dict)  # by the position of each step that was seen
    at: int = 0
    name: str = ""
    edition: str = ""  # of the lesson, in a file that was read
    aside: tuple[
        "SavedStep", ...
    ] = ()  # work on steps that are gone or changed; it is kept, but earns nothing

    def score(self, lesson: Lesson) -> int:
        return sum(each.counted(lesson).score(lesson.steps[at]) for at, each in self.attempts.items())

    def with_drafts_given(self, lesson: Lesson) -> "Progress":
        attempts = {
            at: each.with_response(lesson.steps[at], each.draft) if each.draft else each
            for at, each in self.attempts.items()
        }
        return replace(self, attempts=attempts)

    def has_work(self, lesson: Lesson) -> bool:
        return bool(self.aside) or any(
            each.differs_from(Attempt.untouched(lesson.steps[at])) for at, each in self.attempts.items()
        )


class SavedStep(StepIdentity, kw_only=True, omit_defaults=True):
    """An attempt, as its file holds it."""

    response: str = ""
    first: str = ""  # left out while it is the response
    draft: str = ""
    prediction: str = ""
    tried: bool = False
    met: bool = False
    goal: str = ""  # a digest of all that `met` depends on in the step
    focus: int = 0
    document: Data | None = None  # without "points", it is laid over the step's own
    shape: Data = {}  # noqa: RUF012 - of generated data that was opened in place of the step's own
    view: ViewData | UnsetType = UNSET  # without it, the screen is the step's own
    screen: Data = {}  # noqa: RUF012 - msgspec copies it

    @property
    def has_work(self) -> bool:
        return bool(self.response or self.draft or self.prediction or self.document or self.screen)


class ProgressData(Header, kw_only=True, omit_defaults=True):
    """A file of answers, before it is laid over a lesson."""

    lesson: str
    id: str = ""
    edition: str
    name: str
    at: int
    length: int = 0  # how many steps the lesson had; release 2.0 did not say
    steps: list[SavedStep]
    aside: list[SavedStep] = []  # noqa: RUF012 - msgspec copies it

    def belongs_to(self, lesson: Lesson) -> bool:
        if self.id and lesson.id:
            return self.id == lesson.id
        if not self.length:
            is_unchanged = (self.lesson, self.edition) == (lesson.title, edition_of(lesson))
            return is_unchanged or self.edition == edition_in_release_2(lesson)
        if self.edition == edition_in_release_2(lesson):  # which lessons with other points can share
            points = {step.points for step in identities(lesson)}
            return any(step.points in points for step in self.steps)
        return is_same_lesson(lesson, self.lesson, self.steps)


def dump_progress(lesson: Lesson, progress: Progress) -> bytes:
    """In version 1 where release 2.0 can mark it, which passes over the keys that it does not know."""
    steps = [_encoded(at, lesson, each) for at, each in sorted(progress.attempts.items())]
    is_new = bool(lesson.id or lesson.varies)
    is_new = is_new or any(lowest_version(step.document) > 2 for step in steps if step.document)
    file = ProgressData(
        FORMAT,
        VERSION if is_new else 1,
        lesson=lesson.title,
        id=lesson.id,
        edition=edition_of(lesson),
        name=progress.name,
        at=progress.at + 1,
        length=len(lesson.steps),
        steps=steps,
        aside=list(progress.aside[-MAX_STEPS:]),
    )
    data = msgspec.json.encode(file) + b"\n"
    try:
        parse_progress(lesson, data)
    except UserError as error:
        raise UserError(f"This work cannot be written, since the file would not open: {error}.") from error
    return data


def within_locks(lesson: Lesson, progress: Progress) -> Progress:
    """Work that a lock now forbids is put aside, since marking gives nothing for it."""
    attempts, aside = dict(progress.attempts), list(progress.aside)
    for at, attempt in progress.attempts.items():
        if (step := lesson.steps[at]).lock_against(attempt.document):
            aside.append(_encoded(at, lesson, attempt))
            attempts[at] = replace(attempt, document=step.document, screen=step.screen, met=None)
    return replace(progress, attempts=attempts, aside=tuple(aside))


def _digest_of_goal(step: Step) -> str:
    document = step.document
    return digest(step.goal, plain(document.settings), document.features, document.held_out.tolist())


def _encoded(at: int, lesson: Lesson, attempt: Attempt) -> SavedStep:
    step, screen, document = lesson.steps[at], attempt.screen, attempt.document
    shown = {} if screen == replace(step.screen, focus=screen.focus) else encode_screen(screen, document)
    recipe = document.recipe
    shown["shape"] = recipe._asdict() if recipe and recipe != step.document.recipe else {}
    answers = {name: getattr(attempt, name) for name in _ANSWERS}
    if attempt.first == attempt.response:
        del answers["first"]
    tells = step.goal is not None and attempt.met is not None and lesson.feedback == Feedback.NOW
    return SavedStep(
        **msgspec.structs.asdict(StepIdentity.of(at, step)),
        **answers,
        met=tells and bool(attempt.met),
        goal=_digest_of_goal(step) if tells else "",
        focus=screen.focus,
        document=_changes(step.document, document),
        **shown,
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


def read_progress(data: bytes) -> ProgressData:
    check_size(data)
    try:
        with explaining(ProgressData):
            msgspec.json.decode(data, type=Header).checked_version(FORMAT, VERSION, "file of answers")
            file = msgspec.json.decode(data, type=ProgressData)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UserError("it is not a file of answers, or it is damaged") from error
    if max(len(file.steps), len(file.aside)) > MAX_STEPS:
        raise UserError(f"it is past the limit of {MAX_STEPS} steps")
    file.name = file.name[:MAX_RESPONSE]
    return file


def parse_progress(lesson: Lesson, data: bytes) -> Progress:
    """Of a lesson that varies by student, give the variant for the name in the file."""
    file = read_progress(data)
    if not (file.belongs_to(lesson) or (file.lesson == lesson.title and not (file.id and lesson.id))):
        raise UserError(f'it answers another lesson, "{file.lesson[:60]}"')
    saved = _identified(file, lesson)
    attempts, aside, now = {}, [], min(max(file.at - 1, 0), len(lesson.steps))
    found = places(lesson, saved, file.length)
    for each, at in zip(saved, found, strict=True):
        if at is None:
            if each.has_work:
                aside.append(each)
            continue
        step = lesson.steps[at]
        if each.step == file.at:
            now = at
        if each.points not in ("", StepIdentity.of(at, step).points):
            # The answers are judged by the new key, but what was done to other points does not fit.
            if each.document:
                aside.append(each)
            document = None if "points" in (each.document or ()) else each.document
            each = msgspec.structs.replace(each, document=document, goal="", view=UNSET)
        attempts[at] = _decoded(each, step)
    for each, at in zip(file.aside, places(lesson, file.aside, 0), strict=True):
        if at is None or at in attempts or each.points != StepIdentity.of(at, lesson.steps[at]).points:
            aside.append(each)
        else:  # the step is back
            attempts[at] = _decoded(each, lesson.steps[at])
    return Progress(attempts, now, file.name, file.edition, tuple(aside))


def _identified(file: ProgressData, lesson: Lesson) -> list[SavedStep]:
    """Release 2.0 knew a step by its number, which a built-in step with the same task has as its id."""
    numbers = [each.step for each in file.steps]
    by_id = file.edition == edition_in_release_2(lesson) and any(step.id for step in lesson.steps)
    for number in numbers:
        if numbers.count(number) > 1 or not (file.length or by_id or 1 <= number <= len(lesson.steps)):
            raise UserError(f"its step {number} is repeated, or is not in the lesson")
    if file.length and by_id:
        return [msgspec.structs.replace(each, id=each.id or str(each.step)) for each in file.steps]
    if file.length:
        return file.steps
    ids = {step.id for step in lesson.steps}

    def identity(number: int) -> StepIdentity:
        if by_id or str(number) in ids:
            return StepIdentity(step=number, id=str(number))
        return StepIdentity.of(number - 1, lesson.steps[number - 1])

    return [
        msgspec.structs.replace(each, **msgspec.structs.asdict(identity(each.step))) for each in file.steps
    ]


def _decoded(data: SavedStep, step: Step) -> Attempt:
    document, screen = step.document, step.screen
    if data.document is not None:
        base = Document() if "points" in data.document else document
        shape = {"shape": data.shape} if data.shape and "points" in data.document else {}
        document = codec.decode_document(convert(data.document | shape, codec.DocumentData), base)
        document = replace(document, recipe=document.recipe or step.document.recipe)
    if data.view is not UNSET:
        screen = decode_unmatched(data.screen, decode_view(data.view, Screen()), {MAIN_DOCUMENT: document})
    answers = {name: getattr(data, name) for name in _ANSWERS}
    answers["first"] = data.first or data.response
    met = data.met if step.goal is None or data.goal == _digest_of_goal(step) else None
    # Trimmed and not refused, since the teacher may have changed the step's columns meanwhile.
    return Attempt(document, trimmed(replace(screen, focus=data.focus), document), met=met, **answers)
