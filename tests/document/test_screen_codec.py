"""Every file that holds a screen gives it back whole."""

import json
import math
import random
import tomllib
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest

from svmgui.document import codec, datasets, edits
from svmgui.document.evaluation import EvaluationSettings, ScoredSet, TrialSettings
from svmgui.document.lagrange import LagrangeSettings
from svmgui.document.scaling import standardize
from svmgui.document.screen import (
    PIN_LETTERS,
    WORK_FIELDS,
    Layer,
    Lift,
    Multiplier,
    Pin,
    Playback,
    Screen,
    Start,
)
from svmgui.document.versions import lowest_version
from svmgui.errors import UserError
from svmgui.files import autosaved
from svmgui.files.saved import Saved, dump_saved, parse_saved
from svmgui.lessons.lesson import Lesson, Step
from svmgui.lessons.progress import Attempt, Progress, dump_progress, parse_progress
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from svmgui.svm.ranges import Range
from tests.samples import set_a

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_3 = FIXTURES / "document_v3.json"
DOCUMENTS = (
    set_a(),
    edits.name_points(standardize(edits.hold_out(datasets.generate("three-blobs", 12), 0.3))),
    datasets.generate("wave", 9),
    edits.new(labels=[0, 1, 1, 0], texts=['a, "b" [c]', "", "ü\n\\", "😀"]),
    edits.new(labels=[0, 1, 1, 0], matrix=np.eye(4) + 0.5),
)
SEEDS = range(25)


def any_screen(rng, document, with_pins=True):
    def some(choices, limit=3):
        return tuple(rng.sample(list(choices), rng.randint(0, min(limit, len(choices)))))

    def box():
        return (-rng.random(), rng.random(), -rng.random(), rng.random())

    def pin(letter):
        other = rng.choice((document, edits.delete(document, [0]), *DOCUMENTS[:2]))
        other = edits.configure(other, C=rng.random())
        return Pin(letter, other, any_screen(rng, other, with_pins=False), rng.choice(("", 'ä "[1]"')))

    points = range(len(document))
    probe = tuple(rng.gauss(0, 9) for _ in document.input_columns) or None
    values = {
        "bounds": box(),
        "layers": frozenset(some(Layer, 9)),
        "lift": rng.choice(list(Lift)),
        "focus": 2,
        "columns": (1, 0),
        "through": rng.choice(points),
        "zoom": box(),
        "selected": tuple(sorted(some(points))),
        "page": rng.choice(("lift", "alpha", "compare")),
        "camera": box()[:2],
        "unfolded": some(range(1, 6)),
        "probe": probe if document.texts is None else rng.choice(("", "abc")),
        "multipliers": tuple(Multiplier(rng.randrange(3), point, rng.random()) for point in some(points)),
        "algorithms": tuple(
            Playback(name, rng.randrange(3), rng.choice(list(Start)), rng.randrange(3), rng.randrange(3))
            for name in rng.sample(["smo", "perceptron", "pegasos"], rng.randrange(3))
        ),
        "learners": some(("logistic", "perceptron")),
        "evaluation": EvaluationSettings(
            folds=rng.choice((2, 5, "loo")),
            scored=rng.choice(list(ScoredSet)),
            threshold=rng.gauss(0, 1),
            swept=rng.choice(("", "gamma")),
            mapped=some(("C", "gamma"), 2),
            ranges=some((Range("C", 0.1, 5.0), Range("degree", 2, 4))),
            side_by_side=rng.random() < 0.5,
            trials=TrialSettings(rng.choice((None, 10)), None, 50, rng.choice(("", "perceptron")), 3),
        ),
        "lagrange": LagrangeSettings(
            "x1", "x2 -", rng.random() < 0.5, 2.0, box()[:2], rng.random() < 0.5, 4.0
        ),
        "pins": tuple(map(pin, some(PIN_LETTERS, 4))) if with_pins else (),
    }
    values |= {part.name: not part.default for part in fields(Screen) if isinstance(part.default, bool)}
    return Screen(**{part.name: values[part.name] for part in fields(Screen) if rng.random() < 0.7})


def assert_same(one, other):
    """Of two things that each have a document and a screen."""
    if one.document.matrix is None:
        assert one.document.same_as(other.document)
    else:  # the rows of deleted points are not saved
        assert codec.encode_document(one.document) == codec.encode_document(other.document)
    assert replace(one.screen, pins=()) == replace(other.screen, pins=())
    for mine, theirs in zip(one.screen.pins, other.screen.pins, strict=True):
        assert (mine.letter, mine.name) == (theirs.letter, theirs.name)
        assert_same(mine, theirs)


def through_document(work, folder):
    return parse_saved(dump_saved(work.document, work.screen))


def through_lesson(work, folder):
    step = Step("", "Words", work.document, work.screen)
    return parse_lesson(dump_lesson(Lesson("Twice", (step, step))).decode()).steps[1]


def through_progress(work, folder):
    lesson = Lesson("One", (Step("", "Words", set_a(), Screen(page="kkt", probe=(1.0, 2.0))),))
    progress = Progress({0: Attempt(work.document, work.screen)})
    return parse_progress(lesson, dump_progress(lesson, progress)).attempts[0]


def through_autosave(work, folder):
    (path := folder / "work.json").write_bytes(autosaved.WorkWriter(folder).dump(work))
    return autosaved.read_work(path)


@pytest.mark.parametrize("through", [through_document, through_lesson, through_progress, through_autosave])
def test_any_screen_is_reopened_as_it_was_saved(through, tmp_path, monkeypatch):
    monkeypatch.setattr(autosaved, "MAX_SMALL", 0)
    for seed in SEEDS:
        document = DOCUMENTS[seed % len(DOCUMENTS)]
        work = Saved(document, any_screen(random.Random(seed), document))
        assert_same(work, through(work, tmp_path))


def test_version_3_opens_whole_and_is_written_back_the_same():
    saved = parse_saved(VERSION_3.read_bytes())
    screen, (shared, own) = saved.screen, saved.screen.pins
    assert (screen.selected, screen.multipliers) == ((0, 2), (Multiplier(0, 2, 0.25),))
    assert (screen.page, screen.evaluation.folds, screen.playback("perceptron")) == (
        "compare",
        "loo",
        Playback("perceptron", 2, runs=3),
    )
    assert shared.document.X is saved.document.X and shared.document.settings.hard
    assert own.document.X.tolist() == [[3, 3], [1, 1]]
    assert dump_saved(saved.document, screen).decode() == VERSION_3.read_text(encoding="utf-8")


def test_version_3_of_a_lesson_opens_whole():
    first, second = parse_lesson((FIXTURES / "lesson_v3.toml").read_text(encoding="utf-8")).steps
    assert (first.screen.page, first.screen.selected, first.controls) == ("alpha", (2,), {"C", "loss"})
    assert (first.screen.multipliers, first.screen.playback("perceptron").runs) == (
        (Multiplier(0, 2, 0.25),),
        3,
    )
    assert (second.screen.enlarged, second.screen.multipliers) == (True, ())
    assert second.screen.pins[0].document.same_as(edits.configure(second.document, hard=True))


def test_only_work_raises_the_version_of_a_document_but_any_more_of_a_screen_that_of_a_lesson():
    saved = parse_saved(VERSION_3.read_bytes())
    for name in json.loads(VERSION_3.read_bytes())["screen"]:
        screen = Screen(**{name: getattr(saved.screen, name)})
        assert json.loads(dump_saved(saved.document, screen))["version"] == (3 if name in WORK_FIELDS else 1)
        lesson = dump_lesson(Lesson("One", (Step("", "Words", saved.document, screen),)))
        assert tomllib.loads(lesson.decode())["version"] == (2 if name in ("page", "enlarged") else 3)


@pytest.mark.parametrize(
    ("settings", "version"),
    [({}, 1), ({"task": "one-class"}, 2), ({"loss": "squared"}, 3), ({"kernel": "graph"}, 3)],
)
def test_a_setting_needs_the_first_version_that_knows_it(settings, version):
    assert lowest_version({"settings": {"kernel": "rbf"} | settings}) == version


def test_what_an_edit_left_without_its_points_is_not_saved():
    typed = (Multiplier(0, 1, 2.0), Multiplier(0, 6, 1.0))
    screen = Screen(selected=(np.int64(5), 6), multipliers=typed, probe=(1.0, 2.0, 3.0))
    assert parse_saved(dump_saved(set_a(), screen)).screen == Screen(selected=(5,), multipliers=typed[:1])


def reopened_with(changes):
    data = json.loads(VERSION_3.read_bytes())
    data["screen"] |= changes
    return parse_saved(json.dumps(data).encode())


def test_a_document_passes_over_more_of_the_screen_from_a_later_release():
    assert reopened_with({"sparkle": True}).screen.selected == (0, 2)


PIN = {"letter": "A", "points_of": "document"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"selected": [0]}, 'points of "selected" must be from 1 to 3'),
        ({"selected": [2, 2]}, '"selected" is repeated'),
        ({"multipliers": [{"machine": 1, "point": 4, "value": 1}]}, '"multipliers" must be from 1 to 3'),
        ({"multipliers": [{"machine": 0, "point": 1, "value": 1}]}, "must be from 1 to 66"),
        ({"multipliers": [{"machine": 1, "point": 1}]}, '"value" is missing'),
        ({"lagrange": {"extent": 0}}, '"extent" must be from 0.001'),
        ({"lagrange": {"alpha": -1}}, '"alpha" must be from 0 to 8'),
        ({"probe": [1]}, "a number for each feature"),
        ({"probe": "abc"}, "a number for each feature"),
        ({"probe": [1, 1e200]}, "size at most"),
        ({"algorithms": [{"name": "perceptron", "runs": 10**9}]}, "from 0 to 1,000,000"),
        ({"algorithms": [{"name": "smo", "stpes": 1}]}, '"stpes" is not a known key of "algorithms"'),
        ({"algorithms": [{"name": "smo", "steps": "two"}]}, '"steps" must be a whole number'),
        ({"algorithms": [{"name": "smoo"}]}, '"smoo" is not a known algorithm'),
        ({"learners": ["cubic"]}, '"cubic" is not a known learner'),
        ({"evaluation": {"folds": 1}}, '"folds" must be from 2'),
        ({"evaluation": {"scored": "all"}}, "choices are training, test, validated"),
        ({"evaluation": {"swept": "zeta"}}, '"zeta" is not a known parameter'),
        ({"evaluation": {"ranges": [{"name": "zeta", "low": 1, "high": 2}]}}, "name of a parameter"),
        ({"evaluation": {"ranges": [{"name": "C", "low": 3, "high": 2}]}}, "from a lower value"),
        ({"pins": [PIN, PIN]}, "same letter"),
        ({"pins": [PIN | {"letter": "E"}]}, '"E" is not a known letter'),
        ({"pins": [{"letter": "A"}]}, 'pin A: it needs either "points" or "points_of"'),
        ({"pins": [PIN | {"points_of": "B"}]}, '"B" is not a known source'),
        ({"pins": [PIN | {"screen": {"pins": [PIN]}}]}, "cannot hold pins"),
        ({"pins": [PIN | {"settings": {"C": -1}}]}, "pin A: C must be greater than 0"),
    ],
)
def test_a_bad_screen_is_refused_with_the_cause(changes, cause):
    with pytest.raises(UserError, match=cause):
        reopened_with(changes)


def test_a_screen_that_would_not_open_is_not_saved():
    with pytest.raises(UserError, match="cannot be saved"):
        dump_saved(set_a(), Screen(camera=(math.nan, 0.0)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("value = 0.25", "value = nan", 'step 1: in "screen": "multipliers" must hold finite numbers'),
        ("selected", "selectd", '"selectd" is not a known key'),
        ("selected = [3]", 'page = "kkt"', 'use the step\'s key "panel"'),
        (
            '"compare"',
            '"compar"',
            'step 2: "compar" is not a known panel; the choices are none, alpha, compare',
        ),
    ],
)
def test_a_bad_screen_in_a_lesson_is_refused_with_the_cause(old, new, cause):
    text = (FIXTURES / "lesson_v3.toml").read_text(encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        parse_lesson(text.replace(old, new), ["alpha", "compare"])
