"""The lesson file: versioned TOML."""

import math
import tomllib

import tomli_w

from svmgui.document import codec, datasets, edits
from svmgui.document.codec import Data, check_names, typed
from svmgui.document.model import Document, View, view_of
from svmgui.lessons.goals import MEASURES, Goal
from svmgui.lessons.lesson import Control, Lesson, Page, Step
from svmgui.svm.arguments import MOST_KERNEL_POINTS

FORMAT, VERSION = "svmgui-lesson", 1
MOST_STEPS = 200
_STEP_KEYS = (
    "title",
    "caption",
    "data",
    "test_share",
    "view",
    "panel",
    "controls",
    "goal",
    *codec.DOCUMENT_KEYS,
)


def parse_lesson(text: str) -> Lesson:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{_step_of_syntax_error(text, error)}it is not valid TOML: {error}") from error
    except RecursionError:
        raise ValueError("it is nested too deeply to be a lesson") from None
    codec.check_format(data, FORMAT, VERSION, "lesson")
    check_names(data, ("format", "version", "title", "step"), "key")
    tables = typed(data, "step", list, [])
    if not 0 < len(tables) <= MOST_STEPS:
        raise ValueError(f"a lesson needs from 1 to {MOST_STEPS} [[step]] tables")
    steps: list[Step] = []
    for number, table in enumerate(tables, 1):
        try:
            steps.append(_step(typed({"step": table}, "step", dict), steps[-1] if steps else None))
        except ValueError as error:
            raise ValueError(f"step {number}: {error}") from error
    return Lesson(typed(data, "title", str), tuple(steps))


def _step_of_syntax_error(text: str, error: tomllib.TOMLDecodeError) -> str:
    line = str(error).rpartition("at line ")[2].partition(",")[0]
    lines = text.splitlines()[: int(line) if line.isdecimal() else None]
    count = sum(line.strip().startswith("[[step]]") for line in lines)
    return f"step {count}: " if count else ""


def _step(data: Data, previous: Step | None) -> Step:
    """Points and settings carry over from the step before, unless the step brings points of its own."""
    check_names(data, _STEP_KEYS, "key")
    if "data" in data:
        base = _dataset(typed(data, "data", dict))
    else:
        base = previous.document if previous and "points" not in data else Document()
    document = codec.decode_document(data, base)
    if "test_share" in data:
        if not 0 <= (share := typed(data, "test_share", float)) < 1:
            raise ValueError('"test_share" must be at least 0 and less than 1')
        document = edits.hold_out(document, share)
    view = view_of(document)
    if previous and document.X is previous.document.X:
        view = View(previous.view.bounds, previous.view.equal_scales)
    (panel,) = codec.words([typed(data, "panel", str, Page.NONE)], Page, "panel")
    return Step(
        title=typed(data, "title", str, ""),
        caption=typed(data, "caption", str).strip(),
        document=document,
        view=codec.decode_view(typed(data, "view", dict, {}), view),
        panel=panel,
        controls=codec.words(typed(data, "controls", list, list(Control)), Control, "control"),
        goal=_goal(typed(data, "goal", dict)) if "goal" in data else None,
    )


def _dataset(data: Data) -> Document:
    check_names(data, ("name", "size", "noise", "seed"), "key of data")
    name = typed(data, "name", str)
    check_names([name], [*datasets.REAL_DATA, *datasets.SHAPES], "data set")
    if name in datasets.REAL_DATA:
        return datasets.real_data(name)
    size, seed = typed(data, "size", int, 100), typed(data, "seed", int, 0)
    if not 2 <= size <= MOST_KERNEL_POINTS or seed < 0:
        raise ValueError(f'"size" must be from 2 to {MOST_KERNEL_POINTS:,}, and "seed" at least 0')
    return datasets.generate(name, size, typed(data, "noise", float, datasets.SHAPES[name].noise), seed)


def _goal(data: Data) -> Goal:
    ranges = []
    for name in filter("text".__ne__, data):
        check_names([name], MEASURES, "measure")
        limits = typed(data, name, dict)
        check_names(limits, ("min", "max"), "limit")
        least, most = typed(limits, "min", float, -math.inf), typed(limits, "max", float, math.inf)
        if not least <= most:
            raise ValueError(f'the goal\'s "{name}" has a min above its max')
        ranges.append((name, least, most))
    if not ranges:
        raise ValueError("the goal needs a measure, such as margin = { max = 0.5 }")
    return Goal(typed(data, "text", str), tuple(ranges))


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
