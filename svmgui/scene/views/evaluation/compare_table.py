"""Pinned models as a table of their results."""

from collections.abc import Callable, Sequence

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.settings import setting_phrases
from svmgui.scene.text.words import number
from svmgui.scene.views.evaluation.labels import rate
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


_COLUMNS: dict[str, Callable[[Solution], str]] = {
    "Training<br>error": _training_error,
    "Test<br>error": _test_error,
    "Margin": _margin,
    "Support<br>vectors": _support_vectors,
}


def compare_table(models: Sequence[FittedPin], theme: Theme) -> str:
    """HTML: each model's results above its settings. A column that no model fills is left out."""
    documents = [each.pin.document for each in models]
    columns = {
        heading: cells
        for heading, write in _COLUMNS.items()
        if any(cells := [write(each.solution) if each.solution.solved else "" for each in models])
    }
    headings = (f'<td {NUMBER_CELL} valign="bottom">{colored(each, theme.muted)}</td>' for each in columns)
    rows = [f"<tr><td></td>{''.join(headings)}</tr>"]
    for at, model in enumerate(models):
        results = "".join(f"<td {NUMBER_CELL}>{cells[at] or '–'}</td>" for cells in columns.values())
        settings = colored(escaped(", ".join(setting_phrases(model.pin.document))), theme.muted)
        rows += [
            f"<tr bgcolor={theme.wash(theme.ink, 0.06)}>"
            f"<td><b>{escaped(model.title(documents))}</b></td>{results}</tr>",
            f'<tr><td colspan="{len(columns) + 1}">{settings}</td></tr>',
        ]
    return f'<table width="98%" cellspacing="0" cellpadding="4">{"".join(rows)}</table>'
