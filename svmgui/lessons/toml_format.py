"""The lesson file: versioned TOML."""

import math
import tomllib
from dataclasses import replace

import tomli_w
from msgspec import UNSET, Struct, UnsetType

from svmgui.document import codec, datasets, edits
from svmgui.document.codec import Data
from svmgui.document.model import Document
from svmgui.document.schema import Header, check_names, convert
from svmgui.document.view import Lift, View, view_of
from svmgui.lessons.goals import MEASURES, Goal
from svmgui.lessons.lesson import Control, Lesson, Page, Step
from svmgui.svm.arguments import MOST_KERNEL_POINTS

FORMAT, VERSION = "svmgui-lesson", 1
MOST_STEPS = 200


class _Dataset(Struct, forbid_unknown_fields=True):
    name: str
    size: int = 100
    noise: float | None = None
    seed: int = 0


class _Limits(Struct, forbid_unknown_fields=True):
    min: float = -math.inf
    max: float = math.inf


class _Step(codec.DocumentData, kw_only=True, forbid_unknown_fields=True):
    caption: str
    title: str = ""
    data: _Dataset | None = None
    test_share: float | None = None
    view: codec.ViewData | UnsetType = UNSET
    panel: Page = Page.NONE
    controls: frozenset[Control] = frozenset(Control)
    goal: dict[str, str | _Limits] | None = None


class _File(Header, kw_only=True, forbid_unknown_fields=True):
    title: str
    step: list[Data] = []  # noqa: RUF012 - msgspec copies it


def parse_lesson(text: str) -> Lesson:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{_step_of_syntax_error(text, error)}it is not valid TOML: {error}") from error
    except RecursionError:
        raise ValueError("it is nested too deeply to be a lesson") from None
    version = convert(data, Header).checked_version(FORMAT, VERSION, "lesson")
    file = convert(data, _File)
    if not 0 < len(file.step) <= MOST_STEPS:
        raise ValueError(f"a lesson needs from 1 to {MOST_STEPS} [[step]] tables")
    steps: list[Step] = []
    for number, table in enumerate(file.step, 1):
        try:
            steps.append(_step(convert(table, _Step), steps[-1] if steps else None, version))
        except ValueError as error:
            raise ValueError(f"step {number}: {error}") from error
    return Lesson(file.title, tuple(steps))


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
            raise ValueError('"test_share" must be at least 0 and less than 1')
        document = edits.hold_out(document, data.test_share)
    view = view_of(document)
    if previous and document.X is previous.document.X:
        view = View(previous.view.bounds, previous.view.equal_scales)
    view = codec.decode_view(data.view, replace(view, lift=Lift.RADIUS) if version == 1 else view)
    goal = None if data.goal is None else _goal(data.goal)
    return Step(data.title, data.caption.strip(), document, view, data.panel, data.controls, goal)


def _dataset(data: _Dataset) -> Document:
    check_names([data.name], [*datasets.REAL_DATA, *datasets.SHAPES], "data set")
    if data.name in datasets.REAL_DATA:
        return datasets.real_data(data.name)
    if not 2 <= data.size <= MOST_KERNEL_POINTS or data.seed < 0:
        raise ValueError(f'"size" must be from 2 to {MOST_KERNEL_POINTS:,}, and "seed" at least 0')
    return datasets.generate(data.name, data.size, data.noise, data.seed)


def _goal(data: dict[str, str | _Limits]) -> Goal:
    ranges = []
    for name in filter("text".__ne__, data):
        check_names([name], MEASURES, "measure")
        if not isinstance(limits := data[name], _Limits) or not limits.min <= limits.max:
            raise ValueError(f'the goal\'s "{name}" needs a min that is not above its max')
        ranges.append((name, limits.min, limits.max))
    if not ranges:
        raise ValueError("the goal needs a measure, such as margin = { max = 0.5 }")
    if not isinstance(text := data.get("text"), str):
        raise ValueError('the goal\'s "text" is missing')
    return Goal(text, tuple(ranges))


def dump_lesson(lesson: Lesson) -> bytes:
    """Every step is written whole, so steps can be reordered by hand."""
    parts = [tomli_w.dumps({"format": FORMAT, "version": VERSION, "title": lesson.title})]
    for step in lesson.steps:
        data: Data = {"title": step.title, "caption": step.caption, "panel": str(step.panel)}
        data |= {"controls": sorted(map(str, step.controls)), **codec.encode_document(step.document)}
        data["view"] = codec.encode_view(step.view)
        if step.goal:
            data["goal"] = {"text": step.goal.text} | {
                name: {"min": a, "max": b} for name, a, b in step.goal.ranges
            }
        # The library would put each number of a point on a line of its own.
        rows = "".join(f"    {point},\n" for point in data.pop("points"))
        rest = tomli_w.dumps({"step": data}, multiline_strings=True).removeprefix("[step]\n")
        parts.append(f"[[step]]\npoints = [\n{rows}]\n{rest}")
    return "\n".join(parts).encode(errors="replace")
