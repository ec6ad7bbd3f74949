"""The lesson file: versioned TOML."""

import math
import tomllib
from collections.abc import Collection
from dataclasses import fields, replace
from typing import Literal

import msgspec
import tomli_w
from msgspec import UNSET, Struct, UnsetType

from svmgui.document import codec, datasets, edits
from svmgui.document.document import Document
from svmgui.document.scaling import relearn
from svmgui.document.schema import Data, Header, check_names, convert
from svmgui.document.screen import NO_PAGE, Lift, screen_of
from svmgui.document.screen_codec import ViewData, decode_screen, decode_view, encode_screen
from svmgui.document.versions import lowest_version, version_knowing
from svmgui.errors import UserError
from svmgui.lessons.bounded_toml import parse_toml
from svmgui.lessons.goals import MEASURES, Goal
from svmgui.lessons.lesson import Counts, Feedback, Group, Lesson, Results, Show, Step, Variation, naming_step
from svmgui.lessons.locks import Control, Lock
from svmgui.lessons.pictures import decode_picture, encode_picture
from svmgui.lessons.questions import KINDS, Prediction, Question
from svmgui.svm.arguments import MAX_KERNEL_POINTS

FORMAT, VERSION = "svmgui-lesson", 3
MAX_STEPS = 200
_TABLES = ("points", "matrix", "scaling")
_STEP_KEYS = {"page": "panel", "enlarged": "enlarged"}  # fields of the screen that are keys of the step
# Fields that are keys of the same name, and are written only where they differ from their defaults.
_LESSON_OPTIONS, _STEP_OPTIONS = ("id", "feedback", "counts", "group"), ("id", "show", "results")
# What releases 1.0 and 2.0 know; they refuse anything else.
_KNOWN_IN_1 = {
    "keys": {"title", "caption", "panel", "controls", "goal", "view", "points", "settings", "line"}
    | {"axes", "classes", "credit", "held_out"},
    "panels": {"none", "points", "primal", "dual", "kkt", "qp", "line", "lift", "gram", "path", "map"},
    "controls": {"margin", "C", "kernel", "gamma", "degree", "coef0", "penalize_bias"},
    "goal": {"text", "points", "C", "gamma", "degree", "not_separable", "line_errors", "line_share", "margin"}
    | {
        "objective",
        "support_vectors",
        "at_C",
        "largest_alpha",
        "errors",
        "test_errors",
        "penalized_distance",
    },
}
_ADDED_IN_2 = {
    "keys": {"enlarged", "locks", "question", "scaling", "features", "target", "weights", "names", "texts"}
    | {"matrix", "image", "typed_line"},
    "panels": {"derivation", "loss", "alpha", "probe", "smo", "weights", "errors", "curve", "compare"},
    "controls": {"task", "classes", "weights", "columns", "nu", "epsilon", "k"},
    "goal": {"error", "test_error", "features", "nu", "epsilon", "coef0", "k"},
}
_KNOWN_IN_2 = {kind: names | _ADDED_IN_2[kind] for kind, names in _KNOWN_IN_1.items()}


class _Dataset(Struct, forbid_unknown_fields=True):
    name: str
    size: int = 100
    noise: float | None = None
    seed: int | Literal["student"] = 0


class _Limits(Struct, forbid_unknown_fields=True):
    min: float = -math.inf
    max: float = math.inf


class _Step(codec.DocumentData, kw_only=True, forbid_unknown_fields=True):
    caption: str
    title: str = ""
    data: _Dataset | None = None
    test_share: float | None = None
    view: ViewData | UnsetType = UNSET
    screen: Data = {}  # noqa: RUF012 - msgspec copies it
    panel: str = NO_PAGE
    enlarged: bool = False
    controls: frozenset[Control] | None = None
    locks: frozenset[Lock] = frozenset()
    goal: dict[str, str | _Limits] | None = None
    question: Question | None = None
    prediction: Prediction | None = None
    id: str = ""
    show: Show = Show.PLANE
    results: Results = Results.PLAIN
    picture: str = ""


class _File(Header, kw_only=True, forbid_unknown_fields=True):
    title: str
    id: str = ""
    feedback: Feedback = Feedback.NOW
    counts: Counts = Counts.LAST
    group: Group = Group.MORE
    step: list[Data] = []  # noqa: RUF012 - msgspec copies it


def parse_lesson(text: str, pages: Collection[str] | None = None) -> Lesson:
    """With `pages`, a step that opens any other page is refused."""
    try:
        data = parse_toml(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{_step_of_syntax_error(text, error)}it is not valid TOML: {error}") from error
    except ValueError as error:  # past a limit, which may be Python's own on the digits of a number
        raise UserError(str(error)) from error
    except RecursionError:
        raise UserError("it is nested too deeply to be a lesson") from None
    return decode_lesson(data, pages)


def decode_lesson(data: Data, pages: Collection[str] | None = None) -> Lesson:
    version = convert(data, Header).checked_version(FORMAT, VERSION, "lesson")
    file = convert(data, _File)
    if not 0 < len(file.step) <= MAX_STEPS:
        raise UserError(f"a lesson needs from 1 to {MAX_STEPS} [[step]] tables")
    steps: list[Step] = []
    for number, table in enumerate(file.step, 1):
        with naming_step(number):
            if isinstance(question := table.get("question"), dict):
                check_names([question.get("kind", "")], KINDS, "kind of question")
            steps.append(_step(convert(table, _Step), steps[-1] if steps else None, version))
            if pages is not None:
                check_names([steps[-1].screen.page], dict.fromkeys((NO_PAGE, *pages)), "panel")
    return Lesson(file.title, tuple(steps), file.id, file.feedback, file.counts, file.group)


def _step_of_syntax_error(text: str, error: tomllib.TOMLDecodeError) -> str:
    line = str(error).rpartition("at line ")[2].partition(",")[0]
    lines = text.splitlines()[: int(line) if line.isdecimal() else None]
    count = sum(line.strip().startswith("[[step]]") for line in lines)
    return f"step {count}: " if count else ""


def _step(data: _Step, previous: Step | None, version: int) -> Step:
    """Points and settings carry over from the step before, unless the step brings points of its own."""
    if data.data:
        base = _dataset(data.data)
    else:
        base = previous.document if previous and data.points is UNSET else Document()
    document = codec.decode_document(data, base, version)
    if data.test_share is not None:
        if not 0 <= data.test_share < 1:
            raise UserError('"test_share" must be at least 0 and less than 1')
        document = edits.hold_out(document, data.test_share)
        if version >= 3:  # an older lesson keeps the numbers that its text quotes
            document = relearn(document)
    screen = screen_of(document)
    if previous and document.X is previous.document.X and document.chosen == previous.document.chosen:
        screen = replace(screen, bounds=previous.screen.bounds, equal_scales=previous.screen.equal_scales)
    if version == 1 and data.panel == "lift":  # it had no height that suits the data
        screen = replace(screen, lift=Lift.RADIUS)
    for name in _STEP_KEYS.keys() & data.screen.keys():
        raise UserError(f'"{name}" does not belong in "screen"; use the step\'s key "{_STEP_KEYS[name]}"')
    screen = decode_screen(data.screen, decode_view(data.view, screen), document)
    return Step(
        data.title,
        data.caption.strip(),
        document,
        replace(screen, page=data.panel, enlarged=data.enlarged),
        _usual_controls(data.locks) if data.controls is None else data.controls,
        None if data.goal is None else _goal(data.goal),
        data.question,
        data.locks,
        id=data.id,
        show=data.show,
        picture=decode_picture(data.picture),
        results=data.results,
        prediction=data.prediction,
        variation=_variation(data, previous),
    )


def _variation(data: _Step, previous: Step | None) -> Variation | None:
    """It carries over with the points."""
    if data.data and data.data.seed == "student":
        if data.points is not UNSET or data.data.name not in datasets.SHAPES:
            raise UserError('seed = "student" needs a generated shape, and no "points"')
        return Variation(data.data.name, data.data.size, data.data.noise, data.test_share)
    if data.data or data.points is not UNSET or not (previous and previous.variation):
        return None
    kept = previous.variation
    return kept if data.test_share is None else replace(kept, test_share=data.test_share)


def _usual_controls(locks: frozenset[Lock]) -> frozenset[Control]:
    return frozenset(() if Lock.SETTINGS in locks else Control)


def _dataset(data: _Dataset) -> Document:
    check_names([data.name], [*datasets.REAL_DATA, *datasets.SHAPES], "data set")
    if data.name in datasets.REAL_DATA:
        return datasets.real_data(data.name)
    seed = 0 if data.seed == "student" else data.seed
    if not 2 <= data.size <= MAX_KERNEL_POINTS or seed < 0:
        raise UserError(f'"size" must be from 2 to {MAX_KERNEL_POINTS:,}, and "seed" at least 0')
    if not math.isfinite(data.noise or 0):
        raise UserError('"noise" must be a finite number')
    return datasets.generate(data.name, data.size, data.noise, seed)


def _goal(data: dict[str, str | _Limits]) -> Goal:
    ranges = []
    for name in [key for key in data if key != "text"]:
        check_names([name], MEASURES, "measure")
        if not isinstance(limits := data[name], _Limits):
            raise UserError(f'the goal\'s "{name}" needs a min or a max')
        ranges.append((name, limits.min, limits.max))
    if not isinstance(text := data.get("text"), str):
        raise UserError('the goal\'s "text" is missing')
    return Goal(text, tuple(ranges))


def dump_lesson(lesson: Lesson) -> bytes:
    """In the lowest version that holds it. Every step is written whole, so steps can be reordered by hand."""
    steps = list(map(_encoded, lesson.steps))
    options = _options(lesson, _LESSON_OPTIONS)
    version = VERSION if options else max(map(_lowest_version, steps), default=1)
    header = {"format": FORMAT, "version": version, "title": lesson.title} | options
    parts = [tomli_w.dumps(header), *(_array_entry(("step",), data) for data in steps)]
    return "\n".join(parts).encode(errors="replace")


def _options(owner: Lesson | Step, names: Collection[str]) -> Data:
    return {
        each.name: str(value)
        for each in fields(owner)
        if each.name in names and (value := getattr(owner, each.name)) != each.default
    }


def _array_entry(path: tuple[str, ...], data: Data) -> str:
    """A step or a pin, as one [[table]]. The library would put each number of a row on a line of its own."""
    name = ".".join(path)
    parts = [f"[[{name}]]\n"]
    for key in _TABLES:
        if key in data:
            parts += [f"{key} = [\n", *(f"    {row},\n" for row in data[key]), "]\n"]
    rest = {key: value for key, value in data.items() if key not in _TABLES}
    pins = []
    if "screen" in rest:
        rest["screen"] = dict(rest["screen"])
        pins = rest["screen"].pop("pins", [])
    for key in reversed(path):
        rest = {key: rest}
    parts.append(tomli_w.dumps(rest, multiline_strings=True).removeprefix(f"[{name}]\n"))
    parts += ["\n" + _array_entry((*path, "screen", "pins"), pin) for pin in pins]
    return "".join(parts)


def _encoded(step: Step) -> Data:
    data: Data = {"title": step.title, "caption": step.caption, "panel": str(step.screen.page)}
    data |= _options(step, _STEP_OPTIONS)
    if step.screen.enlarged:
        data["enlarged"] = True
    if step.controls != _usual_controls(step.locks):
        data["controls"] = sorted(map(str, step.controls))
    if step.locks:
        data["locks"] = sorted(map(str, step.locks))
    data |= codec.encode_document(step.document)
    data |= encode_screen(replace(step.screen, page=NO_PAGE, enlarged=False), step.document)
    if step.goal:
        data["goal"] = {"text": step.goal.text} | {
            name: {"min": a, "max": b} for name, a, b in step.goal.ranges
        }
    if step.question:
        data["question"] = msgspec.to_builtins(step.question)
    if step.prediction:
        data["prediction"] = msgspec.to_builtins(step.prediction)
        del data["prediction"]["kind"]
    if step.picture:
        data["picture"] = encode_picture(step.picture)
    return _with_variation(data, step.variation) if step.variation else data


def _with_variation(step: Data, variation: Variation) -> Data:
    """The way to generate the points takes their place."""
    shape = {key: value for key, value in vars(variation).items() if value is not None}
    step = {key: value for key, value in step.items() if key not in ("points", "held_out")}
    if "test_share" in shape:
        step["test_share"] = shape.pop("test_share")
    return step | {"data": shape | {"seed": "student"}}


def _needs_version_3(question: Data) -> bool:
    kind, answer = question.get("kind"), question.get("answer")
    return kind in ("vector", "text") or "hints" in question or isinstance(answer, str)


def _lowest_version(step: Data) -> int:
    if _needs_version_3(step.get("question", {})):
        return VERSION
    used = {
        "keys": step,
        "panels": [step["panel"]],
        "controls": step.get("controls", ()),
        "goal": step.get("goal", ()),
    }
    document = {key: step[key] for key in step.keys() & {"view", *codec.DocumentData.__struct_fields__}}
    chooses_lift = step["panel"] == "lift" and "lift" not in step["view"]  # version 1 would take the radius
    return max(
        version_knowing(used, _KNOWN_IN_1, _KNOWN_IN_2), lowest_version(document), 2 if chooses_lift else 1
    )
