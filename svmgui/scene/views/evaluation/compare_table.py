"""Pinned models and other learners as a table of their results."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from svmgui.document.document import Document
from svmgui.document.learning import LearnerResult
from svmgui.document.solution import Solution
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.settings import setting_phrases
from svmgui.scene.text.words import number
from svmgui.scene.views.evaluation.labels import rate
from svmgui.scene.views.evaluation.learners import details_text
from svmgui.scene.views.evaluation.pins import FittedPin
from svmgui.scene.views.mathematics.markup import NUMBER_CELL, colored, escaped


def _training_error(solution: Solution) -> str:
    return rate(solution.document.task, solution.error)


def _test_error(solution: Solution) -> str:
    document = solution.document
    return rate(document.task, solution.test_error) if document.held_out.any() else ""


def _margin(solution: Solution) -> str:
    return number(solution.fit.margin) if solution.document.class_names and len(solution.keys) == 1 else ""


def _support_vectors(solution: Solution) -> str:
    """The points that support any of its machines."""
    predictor = solution.predictor
    assert predictor
    each = [predictor.members[key][machine.support] for key, machine in predictor.machines.items()]
    return f"{len(np.unique(np.concatenate(each))):,}"


_CELL_PERCENT = 17  # of the width
_TRAINING, _TEST = "Training<br>error", "Test<br>error"
_COLUMNS: dict[str, Callable[[Solution], str]] = {
    _TRAINING: _training_error,
    _TEST: _test_error,
    "Margin": _margin,
    "Support<br>vectors": _support_vectors,
}


class _Row(NamedTuple):
    title: str
    cells: dict[str, str]  # by the column's heading
    details: str


def _model_row(model: FittedPin, documents: Sequence[Document]) -> _Row:
    solution = model.solution
    cells = {heading: write(solution) for heading, write in _COLUMNS.items()} if solution.solved else {}
    return _Row(model.title(documents), cells, ", ".join(setting_phrases(model.pin.document)))


def _learner_row(result: LearnerResult) -> _Row:
    task, errors = result.solution.document.task, {_TRAINING: result.error, _TEST: result.test_error}
    cells = {heading: rate(task, error) for heading, error in errors.items() if not math.isnan(error)}
    return _Row(result.learner.label, cells, details_text(result))


def compare_table(models: Sequence[FittedPin], theme: Theme, learners: Sequence[LearnerResult] = ()) -> str:
    """HTML: each model's results above its settings. A column that no model fills is left out."""
    documents = [each.pin.document for each in models]
    rows = [*(_model_row(each, documents) for each in models), *map(_learner_row, learners)]
    columns = [heading for heading in _COLUMNS if any(row.cells.get(heading) for row in rows)]
    parts = [_strip("", [colored(each, theme.muted) for each in columns], 'valign="bottom"')]
    for row in rows:
        cells = [row.cells.get(heading) or "–" for heading in columns]
        parts += [
            _strip(f"<b>{_unbroken(row.title)}</b>", cells, f"bgcolor={theme.wash(theme.ink, 0.06)}"),
            _strip(colored(_unbroken(row.details), theme.muted)),
        ]
    return "".join(parts)


def _unbroken(text: str) -> str:
    """As HTML in which no line ends between a name and its value."""
    return escaped(text).replace(" = ", "&nbsp;=&nbsp;")


def _strip(first: str, cells: Sequence[str] = (), look: str = "") -> str:
    """One row as a table of its own: beside a cell that spans columns, Qt squeezes the first column."""
    others = "".join(f'<td width="{_CELL_PERCENT}%" {NUMBER_CELL} {look}>{cell}</td>' for cell in cells)
    row = f'<td width="{100 - _CELL_PERCENT * len(cells)}%" {look}>{first}</td>{others}'
    return f'<table width="98%" cellspacing="0" cellpadding="4"><tr>{row}</tr></table>'
