"""What the plane shows, in sentences for a screen reader."""

from collections.abc import Sequence

from svmgui.document.document import Document
from svmgui.document.solution import Solution
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.results import certificate_text, error_rates, machine_title, point_title
from svmgui.scene.text.words import counted, shortened

_MAX_NAMED = 5  # points of a selection


def fit_in_words(solution: Solution, hide_test: bool = False) -> str:
    """Its errors, its margin, its support vectors, and whether it is certified."""
    document, fit = solution.document, solution.fit
    verdict = certificate_text(solution).lstrip("✓⚠ ")
    if not solution.solved:
        return f"{verdict}."
    painter, with_tests = painter_of(document), bool(document.held_out.any()) and not hide_test
    errors = error_rates(solution) if with_tests else painter.training_error(solution)
    parts = [f"{painter.error_title(with_tests)}: {errors}"]
    if len(solution.keys) > 1:
        parts.append(f"In focus: {machine_title(document, solution.keys[solution.focus])}")
    for line in painter.width_lines(fit, fit.epsilon):
        parts.append(f"{line.name.removesuffix(' 1/‖w‖')}: {line.text}")
    parts.append(f"Support vectors: {len(fit.support):,} of {len(fit.alpha):,}")
    return ". ".join([*parts, verdict]) + "."


def point_in_words(document: Document, point: int) -> str:
    title = point_title(document, point)
    if document.class_names:
        return f"{title}, class {shortened(document.class_names[document.labels[point]])}"
    return title


def selection_in_words(document: Document, points: Sequence[int]) -> str:
    if len(points) < 2:
        return f"Selected: {point_in_words(document, points[0])}." if points else "Nothing is selected."
    names = ", ".join(shortened(document.point_name(point)) for point in points[:_MAX_NAMED])
    return f"{counted(len(points), 'point')} selected{f': {names}' if len(points) <= _MAX_NAMED else ''}."
