"""The lesson file, the file that is handed in, and marks."""

import csv
import io
import json
import tomllib
from dataclasses import fields, replace
from pathlib import Path

import pytest

from svmgui.document import datasets, edits
from svmgui.document.scaling import standardize
from svmgui.document.screen import Layer, Lift, Screen, screen_of
from svmgui.document.settings import Settings
from svmgui.lessons.bounded_toml import parse_toml
from svmgui.lessons.goals import Goal
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.library import built_in_lessons, load_lesson
from svmgui.lessons.locks import Control, Lock
from svmgui.lessons.marking import checked
from svmgui.lessons.progress import Attempt, Progress, dump_progress, parse_progress
from svmgui.lessons.questions import NumberQuestion
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from tests.samples import set_a

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1, VERSION_2, HANDED_IN = (
    FIXTURES / name for name in ("lesson_v1.toml", "lesson_v2.toml", "progress_v1.json")
)


def one_step(document=None, panel="none", enlarged=False, **parts):
    document = document or set_a()
    screen = replace(parts.pop("screen", screen_of(document)), page=panel, enlarged=enlarged)
    return Lesson("One", (Step("", "Words", document, screen, **parts),))


def assert_same(one, other):
    assert one.title == other.title
    for mine, theirs in zip(one.steps, other.steps, strict=True):
        assert mine.document.same_as(theirs.document) and replace(mine, document=theirs.document) == theirs


@pytest.mark.parametrize(
    "source", [VERSION_1, VERSION_2, *built_in_lessons()], ids=lambda each: Path(each).stem
)
def test_a_lesson_is_written_back_whole(source):
    lesson = load_lesson(str(source))
    assert_same(lesson, parse_lesson(dump_lesson(lesson).decode()))


def test_version_1_opens_whole():
    first, second, third = load_lesson(str(VERSION_1)).steps
    assert (first.title, first.screen.page, first.controls) == ("Typed points", "kkt", {"margin", "C"})
    assert (first.caption, first.goal.ranges) == (
        r"The margin is $1/\Vert w \Vert$.",
        (("margin", 0.7, 0.71),),
    )
    assert (first.document.classes, first.document.line) == (("cat", "dog"), ((2, 0), (2, 4)))
    assert (first.screen.bounds, first.screen.layers, first.screen.lift) == (
        (0, 5, 0, 5),
        {"solution"},
        "surface",
    )
    assert second.document.same_as(edits.configure(first.document, kernel="rbf"))
    assert (len(third.document), third.document.held_out.sum(), third.controls) == (20, 5, set(Control))


def test_version_2_opens_whole():
    choice, number, points, regression = load_lesson(str(VERSION_2)).steps
    assert [step.question.key for step in (choice, number, points)] == ["B", "0.25", "1, 4"]
    assert (choice.controls, number.controls, points.controls) == ({"C"}, set(), set(Control))
    assert points.locks == {"points", "solution"} and "solution" not in points.screen.layers
    assert regression.screen.enlarged and regression.document.weights.tolist() == [1, 2, 1]


@pytest.mark.parametrize(
    ("lesson", "version"),
    [
        (one_step(), 1),
        (one_step(controls=frozenset({Control("C")}), panel="gram"), 1),
        (one_step(panel="lift", screen=replace(screen_of(set_a()), lift=Lift.PRODUCT)), 1),
        (one_step(panel="lift"), 2),
        (one_step(standardize(set_a())), 2),
        (one_step(controls=frozenset({Control("nu")})), 2),
        (one_step(panel="smo"), 2),
        (one_step(controls=frozenset({Control.LOSS})), 3),
        (one_step(controls=frozenset(Control) - {Control.LOSS, Control.BIAS}), 2),
        (one_step(controls=frozenset({Control.BIAS})), 3),
        (one_step(enlarged=True), 2),
        (one_step(locks=frozenset({Lock.SETTINGS}), controls=frozenset()), 2),
        (one_step(datasets.real_data("dna")), 2),
        (one_step(edits.new(labels=[0, 1], matrix=[[2, 1], [1, 2]])), 2),
    ],
)
def test_the_lowest_version_that_holds_the_lesson_is_written(lesson, version):
    text = dump_lesson(lesson).decode()
    assert tomllib.loads(text)["version"] == version
    assert_same(lesson, parse_lesson(text))


TABLE = "[\r\n" + "  [+1, -2.5e+3, 1E-2],\n" * 20 + "]"


@pytest.mark.parametrize(
    "text",
    [
        f"a = {TABLE}\n[[e]]\nb = {{ c = [{'1, ' * 99}] }}\nd = [1]",
        f"a = {TABLE.replace('+1', '1_0')}\nb = {TABLE.replace('],', '], # = [')}",
        f"a = '''b = {TABLE}''''\nc = {TABLE}",
        f'a = """\\"""b = {TABLE}"""""\nc = {TABLE}',
        f"# it's\na = '\"{'.a' * 20}'\n\"b'\" = {TABLE}",
    ],
    ids=range(5),
)
def test_long_tables_are_read_just_as_the_standard_parser_reads_them(text):
    assert parse_toml(text) == tomllib.loads(text)


def test_a_fault_after_a_long_table_is_found_on_its_own_line():
    with pytest.raises(tomllib.TOMLDecodeError, match="line 23"):
        parse_toml(f"a = {TABLE}\nb = ?")


def caption(text):
    return '"Guess."', f"'''{text}'''"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 2", "version = 4", "newer svmgui"),
        ("hard = true", 'kernel = "cubic"', "step 2: kernel must be one of"),
        ('"By hand"', '"By hand', "step 2: it is not valid TOML"),
        ('caption = "Guess."', "", 'step 3: "caption" is missing'),
        ('"Guess."', '"Guess."\ndata.name = "__import__"', 'step 3: "__import__" is not a known data set'),
        ("margin = { min", "margn = { min", 'step 1: "margn" is not a known measure'),
        ("panel =", "pannel =", 'step 4: "pannel" is not a known key'),
        ('["solution"]', '["door"]', 'step 3: "door" is not a known lock'),
        ("answer = 2", "answer = 3", "one of its 2 choices"),
        ("[1, 4]", "[1, 7]", "step 3: the question's answer must be points from 1 to 6"),
        ("0.001", "nan", "tolerance finite"),
        ('kind = "points"', 'kind = "essay"', "essay"),
        ("enlarged", ".".join("a" * 20_000), "limit of 16 parts"),
        ("enlarged", " . ".join(['"a"'] * 9_000), "limit of 16 parts"),
        ("[1, 2, 1]", f"[{'[],' * 1_000_000}]", "limit of 1,000,000 lists"),
        ("[1, 2, 1]", f"[{'1,' * 4_000_000}]", "limit of 4,000,000 values"),
        ("[1, 2, 1]", f"[{'1,' * 1_000_000}]", '"weights" has 1,000,000 entries'),
        ("[1, 2, 1]", f"[{'true,' * 200_000}]", "limit of 200,000 values and lines"),
        ("[1, 2, 1]", "#\n" * 200_001, "limit of 200,000 values and lines"),
        ("[1, 2, 1]", f"[{'[1],' * 200_001}]", "limit of 200,000 rows in one table"),
        ("[1, 2, 1]", "1" * 1_001, "limit of 1,000 characters in one number or key"),
        ("[1, 2, 1]", " " * 4_200_000, "limit of 4,200,000 characters"),
        ("enlarged = true", "".join(f"[a{n}.b.c]\n" for n in range(50_000)), "limit of 200,000 values"),
        (*caption("a" * 1_000_000), "step 3: the caption has 1,000,000 characters, but the limit is 20,000"),
        (*caption("- a\n" * 401), "401 lines, but the limit is 400"),
        (*caption("aא" * 2_000), "4,000 characters without a space"),
        (*caption(("|a" * 20 + "\n") * 51), "1,020 table cells, but the limit is 1,000"),
        (*caption("$x$ " * 201), "201 formulas, but the limit is 200"),
        (*caption(r"$\rule{1em}{99999em}$"), "formula 1 of the caption has a length above the limit"),
        (*caption(r"$$\left( \rule {1em} {1e9 em} \right)$$"), "has a length above the limit"),
        (*caption("$" + r"\left(" * 14 + "x" + r"\right)" * 14 + "$"), "nested deeper than the limit of 7"),
        ("Which way?", "$" + "x^{" * 30 + "}" * 30 + "$", "of the question is nested deeper"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_or_costly_lesson_is_refused_with_the_step_and_the_cause(cli, tmp_path, old, new, message):
    (path := tmp_path / "mine.toml").write_text(VERSION_2.read_text("utf-8").replace(old, new), "utf-8")
    status, _, errors = cli("lessons", path)
    assert status == 2 and "mine.toml" in errors and message in errors


@pytest.mark.parametrize(
    ("response", "right"),
    [
        ("4/9", True),
        (" 0,444", True),
        ("0.45", False),
        ("−4/-9", True),
        ("1/0", False),
        ("nan", False),
        ("", False),
    ],
)
def test_a_number_is_read_as_people_type_it(response, right):
    assert NumberQuestion(text="α?", answer=4 / 9).is_right(response) is right


def test_some_control_frees_each_setting_and_no_other_does():
    other = {"kernel": "rbf", "task": "regression", "multiclass": "ovr", "formula": "dot(x, z)", "phi": "x1"}
    other |= {"class_weights": (2.0,), "nu": 0.3, "loss": "squared"}
    start = replace(set_a(), settings=Settings())
    for part in fields(Settings):
        value = getattr(start.settings, part.name)
        value = other.get(part.name) or (not value if isinstance(value, bool) else value + 1)
        changed = edits.configure(start, **{part.name: value})
        steps = (
            one_step(start, locks=frozenset({Lock.SETTINGS}), controls=frozenset({each})).steps[0]
            for each in Control
        )
        assert sum(step.lock_against(changed) is None for step in steps) == 1, part.name


def test_progress_comes_back_as_it_was():
    lesson = load_lesson(str(VERSION_2))
    first, *_, last = (step.document for step in lesson.steps)
    attempts = {
        0: Attempt(replace(edits.configure(first, C=0.5), line=((0, 0), (1, 1))), response="A"),
        2: Attempt(datasets.real_data("iris-species"), Screen(focus=2)),
        3: Attempt(edits.configure(last, task="classes", epsilon=0.1)),
    }
    progress = parse_progress(lesson, dump_progress(lesson, Progress(attempts, 2, "Zoë")))
    assert (progress.at, progress.name, list(progress.attempts)) == (2, "Zoë", [0, 2, 3])
    for at, attempt in attempts.items():
        assert attempt.document.same_as(progress.attempts[at].document)
        assert replace(progress.attempts[at], document=attempt.document, first="") == attempt


def marks(cli, tmp_path, *changes):
    """The rows for copies of the fixture, each changed by a function."""
    for number, change in enumerate(changes):
        change(data := json.loads(HANDED_IN.read_text(encoding="utf-8")) | {"name": f"Student {number}"})
        (tmp_path / f"{number}.json").write_text(json.dumps(data), encoding="utf-8")
    status, out, _ = cli("mark", VERSION_2, tmp_path)
    return status, list(csv.DictReader(io.StringIO(out)))


def test_a_file_that_was_handed_in_gets_a_row_of_marks(cli, tmp_path):
    assert cli("mark", VERSION_2, HANDED_IN, "-o", tmp_path / "marks.csv")[0] == 0
    assert list(csv.reader((tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()))[1][1:] == [
        *("A student", "3", "4"),
        *("1", "1", "B"),
        *("1", "'1/4"),
        *("0", "1, 2"),
        "",
    ]
    assert cli("mark", VERSION_2, HANDED_IN, "-o", HANDED_IN)[0] == 2


def test_marking_trusts_nothing_but_the_documents(cli, tmp_path):
    def first(document):
        return lambda data: data["steps"][0].update(document=document)

    far_apart = {"points": [[5, 3, 1], [0, 1, -1]]}
    _, rows = marks(
        cli, tmp_path, first(None), first(far_apart), first({"settings": {"C": 0.02, "kernel": "rbf"}})
    )
    assert [(row["step 1 goal"], row["notes"]) for row in rows] == [
        ("0", ""),
        ("0", "step 1: the locked points were changed"),
        ("0", "step 1: the locked settings were changed"),
    ]


def test_text_stays_text_and_a_bad_file_does_not_stop_the_marking(cli, tmp_path):
    def formulas(data):
        data["name"], data["steps"][1]["response"] = " =HYPERLINK(1)\n+2", "@SUM(A1)"

    status, rows = marks(
        cli,
        tmp_path,
        lambda data: data.update(lesson="Another"),
        lambda data: data["steps"].append({"step": 9}),
        lambda data: data.update(steps=3),
        formulas,
    )
    assert status == 2 and [row["marks"] for row in rows] == ["", "", "", "2"]
    assert "another lesson" in rows[0]["notes"] and '"steps"' in rows[2]["notes"]
    assert (rows[3]["name"], rows[3]["step 2 answer"]) == ("'=HYPERLINK(1) +2", "'@SUM(A1)")


def test_a_step_that_locks_the_solution_hides_it():
    assert Layer.SOLUTION not in one_step(locks=frozenset({Lock.SOLUTION})).steps[0].screen.layers


def test_marking_measures_the_machine_in_focus():
    """The three machines' margins are 1, 4 and 3."""
    document = edits.configure(
        edits.new([[0, 0], [2, 0], [8, 0]], [0, 1, 2], classes=("a", "b", "c")), hard=True
    )
    for goal_focus, margin in enumerate((1, 4, 3)):
        lesson = one_step(document, goal=Goal("Find it", (("margin", margin, margin),)))
        for focus in range(3):
            handed_in = dump_progress(lesson, Progress({0: Attempt(document, Screen(focus=focus), met=True)}))
            progress, _ = checked(lesson, parse_progress(lesson, handed_in))
            assert progress.score(lesson) == (focus == goal_focus)
