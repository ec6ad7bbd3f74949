"""What every lesson that comes with the program owes to a beginner."""

import re

import pytest

from svmgui.document.screen import NO_PAGE
from svmgui.lessons.lesson import Group, Results
from svmgui.lessons.library import GROUP_TITLES, built_in_lessons, group_of, load_lesson
from svmgui.lessons.questions import ChoiceQuestion

LESSONS = {name: load_lesson(name) for name in built_in_lessons()}
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))

# A term is in bold where it is explained.
TERMS = (
    *("class", "street", "SVM", "boundary", "margin", "geometric margin", "functional margin", "hull"),
    *("support vector", "hard margin", "soft margin", "slack", "XOR", "feature", "feature map", "lift"),
    *("plane", "kernel", "polynomial", "degree", "RBF", "Gram matrix", "dot product", "training point"),
    *("test point", "training error", "test error", "overfit", "fold", "cross-validation", "standardize"),
    *("bias", "constraint", "objective", "primal", "multiplier", "Lagrangian", "dual", "KKT", "loss"),
    *("hinge", "logistic", "SMO", "perceptron", "Pegasos", "regression", "tube", "outlier", "ROC"),
    *("confusion matrix", "eigenvalue", "spectrum", "RMS"),
)
# A symbol, with the words that explain it.
SYMBOLS = {
    "f": r"a score, \*\*f\*\*",
    "C": r"\*\*C\*\* is the price",
    "x": r"\*\*features\*\*: \$x_1\$",
    "z": r"Call two points \*\*x\*\* and \*\*z\*\*",
    "k": r"\*\*k\(x, z\)\*\*, for how alike",
    "w": r"arrow \$w\$",
    "b": r"\$b\$ is the \*\*bias",
    "y": r"the class \$y_i\$",
    "L": r"\*\*Lagrangian\*\*, \$L\$",
    "W": r"\$W\$ hold",
    "QP": r"\*\*quadratic program\*\*",
    r"γ|\\gamma": r"\(gamma\)",
    r"φ|\\varphi|\\phi": r"\(phi\)",
    r"α|\\alpha": r"\(alpha\)",
    r"ξ|\\xi": r"\(xi\)",
    r"σ|\\sigma": r"\(sigma\)",
    r"ν|\\nu": r"\(nu\)",
    r"ε|\\varepsilon|\\epsilon": r"\(epsilon\)",
    r"Σ|\\sum": r"sign \$\\sum\$",
}
EXPLANATIONS = {
    **{
        rf"\b{term}" if term.isupper() else rf"(?i)\b{term}": rf"(?i)\*\*[\w -]*{term}[\w -]*\*\*"
        for term in TERMS
    },
    **{rf"(?<![A-Za-z\\+])(?:{symbol})(?![A-Za-z])": words for symbol, words in SYMBOLS.items()},
}


def passages():
    """In the order in which a student reads them. A step's title goes with its caption."""
    for name, lesson in LESSONS.items():
        for number, step in enumerate(lesson.steps, 1):
            texts = [f"{step.title}\n{step.caption}", step.goal.text if step.goal else ""]
            texts += [text for asked in (step.prediction, step.question) if asked for text in asked.texts]
            yield from ((f"{name}, step {number}", text) for text in texts)


@pytest.mark.parametrize("use", EXPLANATIONS, ids=[*TERMS, *SYMBOLS])
def test_no_term_or_symbol_comes_before_its_explanation(use):
    for place, text in [passage for passage in passages() if re.search(use, passage[1])][:1]:
        assert re.search(EXPLANATIONS[use], text), place


@each_lesson
def test_a_lesson_has_two_predictions_each_with_a_try_and_an_explanation(lesson):
    steps = [step for step in lesson.steps if step.prediction]
    assert len(steps) >= 2
    for step in steps:
        assert (step.prediction.to_try or step.goal) and step.prediction.explanation, step.title


@each_lesson
def test_every_wrong_choice_has_a_hint_of_its_own(lesson):
    for step in lesson.steps:
        for asked in (step.prediction, step.question):
            if isinstance(asked, ChoiceQuestion):
                hints = [asked.hint_for(letter) for letter in asked.lettered if letter != asked.key]
                assert all(hints) and len(set(hints)) == len(hints), step.title


@each_lesson
def test_the_first_step_is_a_picture_and_one_thing_to_do(lesson):
    step = lesson.steps[0]
    assert (step.screen.page, step.results) == (NO_PAGE, Results.NONE)
    assert len(step.controls) <= 1 and not (step.prediction or step.question)
    assert len(step.document) and len(step.caption.split()) <= 50


def test_lessons_and_steps_have_lasting_ids():
    for name, lesson in LESSONS.items():
        assert lesson.id == name and all(step.id for step in lesson.steps), name


def test_the_ideas_come_first():
    groups = [group_of(path) for path in built_in_lessons().values()]
    assert groups == [lesson.group for lesson in LESSONS.values()] == [Group.IDEAS] * 6 + [Group.MORE] * 11


def test_the_command_lists_each_lesson_with_its_title_and_group(cli):
    assert [re.split(" {2,}", line) for line in cli("lessons")[1].splitlines()] == [
        [name, lesson.title, GROUP_TITLES[lesson.group]] for name, lesson in LESSONS.items()
    ]
