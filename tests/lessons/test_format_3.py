"""What version 3 of the lesson file adds for teaching."""

import tomllib
from dataclasses import replace

import pytest
from PIL import Image

from svmgui.errors import UserError
from svmgui.lessons.lesson import Counts, Feedback, Group, Results, Show, Variation
from svmgui.lessons.library import load_lesson
from svmgui.lessons.pictures import MAX_PICTURE_BYTES
from svmgui.lessons.questions import ChoiceQuestion, NumberQuestion, Prediction, TextQuestion, VectorQuestion
from svmgui.lessons.toml_format import dump_lesson, parse_lesson
from tests.lessons.test_pictures import saved
from tests.lessons.test_toml_format import FIXTURES, assert_same, one_step

TEACHING = FIXTURES / "lesson_v3_teaching.toml"
PNG = saved(Image.new("1", (1, 1)))
CHOICE = {"text": "Which?", "choices": ("a", "b"), "answer": 1}


def test_it_opens_whole_and_is_written_back_whole():
    lesson = load_lesson(str(TEACHING))
    assert (lesson.id, lesson.feedback, lesson.counts, lesson.group) == (
        "fixture-3",
        "later",
        "first",
        "ideas",
    )
    words, predicting, choice, vector, text, number, same = lesson.steps
    assert (words.id, words.show, words.picture[:8]) == ("opening", "words", PNG[:8])
    assert (predicting.prediction.to_try, predicting.results) == ("Move C to the left.", "none")
    assert (choice.question.hint_for("A"), vector.question.key) == ("It touches the street.", "(0.5, 0.5)")
    assert (predicting.marks, text.marks, lesson.marks) == (0, 0, 4)
    assert (text.variation, number.variation, same.variation) == (
        None,
        *[Variation("moons", 20, None, 0.25)] * 2,
    )
    again = parse_lesson(dump_lesson(lesson).decode())
    assert_same(lesson, again)
    assert replace(again, steps=lesson.steps) == lesson


@pytest.mark.parametrize(
    "lesson",
    [
        replace(one_step(), id="mine"),
        replace(one_step(), feedback=Feedback.LATER),
        replace(one_step(), counts=Counts.FIRST),
        replace(one_step(), group=Group.IDEAS),
        one_step(id="first"),
        one_step(show=Show.WORDS),
        one_step(picture=PNG),
        one_step(results=Results.NONE),
        one_step(prediction=Prediction(**CHOICE)),
        one_step(question=ChoiceQuestion(**CHOICE, hints=("", "No."))),
        one_step(question=NumberQuestion(text="?", answer="margin")),
        one_step(question=VectorQuestion(text="?", answer=(1.0, 2.0))),
        one_step(question=TextQuestion(text="?")),
    ],
)
def test_each_addition_needs_version_3(lesson):
    assert tomllib.loads(dump_lesson(lesson).decode())["version"] == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"later"', '"never"', "never"),
        ('"small-C"', '"opening"', 'step 2: its id "opening" is also the id of step 1'),
        ('"fixture-3"', f'"{"a" * 65}"', "at most 64 characters"),
        ("iVBORw0K", "AAAAAAAA", "step 1: the picture must be a PNG or a JPEG"),
        ("iVBORw0K", "photo.png", "in Base64"),
        ('"A low price lets points in.", ', "", "step 2: .*one hint for each of its 3 choices"),
        ("try =", "trie =", '"trie" is not a known key'),
        ('"margin"', '"margn"', 'step 6: .*"margn" is not a known measure'),
        ('answer = "w"', 'answer = "v"', '"v" is not a known vector'),
        ("[0.5, 0.5]", "[0.5, nan]", "must be finite"),
        ('"moons"', '"iris"', "needs a generated shape"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, message):
    (path := tmp_path / "mine.toml").write_text(TEACHING.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UserError, match=message):
        load_lesson(str(path))


def test_pictures_have_limits():
    lesson = one_step(picture=PNG.ljust(MAX_PICTURE_BYTES))
    parse_lesson(dump_lesson(replace(lesson, steps=lesson.steps * 2)).decode()).check()
    with pytest.raises(UserError, match="in all, but the limit is 2,500,000"):
        replace(lesson, steps=lesson.steps * 3).check()
    with pytest.raises(UserError, match="the limit is 1,000,000"):
        one_step(picture=PNG.ljust(MAX_PICTURE_BYTES + 1)).check()


@pytest.mark.parametrize(
    ("response", "right"),
    [
        *((each, True) for each in ("(0.5, −1)", "[1/2,-1]", "0,5; -1", "0,5, -1", "0.5 -1", "(1/2), (-1)")),
        *((each, False) for each in ("", "()", "0.5", "-1, 0.5", "0.5, -1, 0", "0.52, -1", "a, b")),
    ],
)
def test_a_vector_is_read_as_people_type_it(response, right):
    assert VectorQuestion(text="w?", answer=(0.5, -1)).is_right(response) is right
