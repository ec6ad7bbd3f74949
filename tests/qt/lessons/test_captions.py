"""Whatever a built-in lesson's caption names is on the screen, or is a fact that is checked here."""

import re
from dataclasses import replace

import pytest

from svmgui.lessons.lesson import Show
from svmgui.lessons.library import built_in_lessons, load_lesson
from tests.qt.lessons.screen_text import NUMBER, is_among, numbers_in, prose, screen_text

# The numbers that a caption gives although the screen does not, from the step's solution.
FACTS = {
    ("practical-recipe", "predict"): lambda s: [
        s.document.scaling[0, 0],
        round(s.document.scaling[0, 1], -1),
    ],
    ("regression", "noise"): lambda s: [s.document.recipe.noise],
    ("outliers", "2"): lambda s: [(s.y > 0).sum(), (s.y < 0).sum()],
    ("many-dimensions", "1"): lambda s: [len(s.document.input_columns)],
    ("many-dimensions", "coins"): lambda s: [len(s.document.input_columns)],
    ("many-dimensions", "4"): lambda s: [len(s.document.input_columns), *s.document.image],
    ("dual", "5"): lambda s: [s.values[0] - s.values[1]],
    ("smo", "3"): lambda s: [2 / ((s.document.X[0] - s.document.X[3]) ** 2).sum()],
}
# Words of a caption, and what must then be on the screen.
READOUTS = {
    r"(?i)(watch the|makes no) training error|training error (is|of) \d": r", training \d",
    r"(?i)watch the test error|test error (is|of) \d": r", test \d",
    r"\bmargin (?:here )?(?:is|of|stays) \d": r"[Mm]argin \d",
    r"\bTotal loss\b": r"Total loss",
    r"\bMisclassified\b": r"Misclassified \d",
    r"\*\*Margin\*\*": r"Margin",
    r"\*\*Support vectors\*\*": r"Support vectors \d",
    r"\*\*Error, training\*\*": r"Error, training \d",
    r"\*\*Error, test\*\*": r"Error, test \d",
}
CONTROL = re.compile(
    r"\b(?:[Pp]ress|[Tt]ick|[Ss]et|[Ss]witch|[Oo]pen|[Cc]lick|[Mm]ove|[Uu]nder) \*\*([^*]{2,})\*\*"
)
KEYS = ("Delete", "Del", "Shift", "Enter")
PLACE = re.compile(r"\((-?[\d.]+), (-?[\d.]+)\)")


def missing_from_screen(app, key, step):
    shown, s = screen_text(app), app.workspace.solution
    caption = prose(step.caption)
    named = {readout: re.search(words, caption) for words, readout in READOUTS.items()}
    missing = [words[0] for readout, words in named.items() if words and not re.search(readout, shown)]
    missing += [name for name in CONTROL.findall(caption) if name not in shown and name not in KEYS]
    points = s.document.X.tolist()
    rest = PLACE.sub(lambda place: "" if list(map(float, place.groups())) in points else place[0], caption)
    rest = re.sub(r"\*\*[^*]*\*\*", "", rest)  # a name, such as Run 10
    known = [*numbers_in(shown), *(FACTS[key](s) if key in FACTS else ())]
    return missing + [each for each in NUMBER.findall(rest) if not is_among(each, known)]


@pytest.mark.parametrize("name", built_in_lessons())
def test_each_number_readout_and_control_that_a_caption_names_is_on_the_screen(app, name):
    app.window.resize(1366, 700)
    lesson, missing = load_lesson(name), {}
    for at, step in enumerate(lesson.steps):
        if step.show is Show.PLANE:
            app.stage.player.start(lesson, at)
            app.settle()
            missing[step.id or at + 1] = missing_from_screen(app, (name, step.id), step)
    assert {step: names for step, names in missing.items() if names} == {}


def test_a_wrong_number_and_an_absent_readout_or_button_are_noticed(app):
    lesson = load_lesson("primal")
    app.stage.player.start(lesson)
    app.settle()
    caption = "The margin is 1.414, not 1.514. Press **Sweep**. See (3, 3), (9, 9) and watch the test error."
    missing = missing_from_screen(app, None, replace(lesson.steps[0], caption=caption))
    assert missing == ["watch the test error", "Sweep", "1.514", "9", "9"]
