"""What the picture says of the place under the pointer, and of the probe."""

import textwrap

import numpy as np

from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.scene.drawing.graphs import drawn_graph
from svmgui.scene.drawing.shapes import Spans
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.results import point_title
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.plane.hiding import visible_fit
from svmgui.scene.views.plane.projection import Projection, Section
from svmgui.svm.arrays import Array

_LINE_LETTERS, _MAX_LINES = 44, 7  # of a text in a card


def point_card(solution: Solution, point: int, screen: Screen, hides_test: bool = False) -> str:
    """The point's place, class and weight, and what the fit says of it."""
    document, painter = solution.document, painter_of(solution.document)
    lines = [point_title(document, point)]
    if len(document.class_names) > 2:
        lines.append(f"class {shortened(document.class_names[document.labels[point]])}")
    if (weight := document.point_weights[point]) != 1:
        lines.append(f"weight {number(weight)}")
    if visible_fit(solution, screen) is None:
        return "\n".join(lines)
    if document.held_out[point]:
        outcome = painter.test_outcome(bool(solution.wrong[point]))
        lines.append("test point" if hides_test else f"test point, {outcome}")
    elif role := solution.role_names[solution.roles[point]]:
        name, multiplier = document.task.letter, document.task.multipliers(solution.beta)[point]
        if solution.at_bound[point] and multiplier == document.settings.C:
            name = painter.bound_equation or name
        lines += [role, f"{name} = {number(multiplier)}    ξ = {number(tidy(solution.slack[point]))}"]
    return "\n".join(lines)


def card_text(
    solution: Solution, point: int, screen: Screen, theme: Theme, hides_test: bool = False
) -> tuple[str, Spans]:
    """A text is written out, with the runs that push hardest marked in the colour of their class."""
    document, card = solution.document, point_card(solution, point, screen, hides_test)
    if document.texts is None:
        return card, ()
    from svmgui.scene.views.space.weights import marked_spans

    title, text = f"Point {shortened(document.point_name(point))}", document.texts[point]
    shown = "".join(letter if letter.isprintable() else " " for letter in text[: _LINE_LETTERS * _MAX_LINES])
    lines = textwrap.wrap(shown, _LINE_LETTERS, drop_whitespace=False)
    starts = np.cumsum([len(line) for line in lines])
    above, below = painter_of(document).side_labels(solution)
    spans = []
    for start, end, sign in marked_spans(solution, text) if visible_fit(solution, screen) else ():
        if end <= len(shown):  # each earlier line adds its break
            first, last = (
                len(title) + 1 + at + int(starts.searchsorted(at, "right")) for at in (start, end - 1)
            )
            color = theme.of_label(below if sign < 0 else above)
            spans.append((first, last + 1, theme.wash(color, 0.35)))
    written = "\n".join([title, *lines])
    if len(shown) < len(text):
        written += "…"
    return "\n".join([written, *card.split("\n")[1:]]), tuple(spans)


def node_marks(solution: Solution, point: int, screen: Screen, theme: Theme) -> dict[int, str]:
    """Of a graph: the centres of the substructures that push hardest, in the colour of their class."""
    document = solution.document
    if not ((graph := drawn_graph(document, point)) and visible_fit(solution, screen)):
        return {}
    from svmgui.scene.views.space.weights import marked_spans

    above, below = painter_of(document).side_labels(solution)
    return {
        node: theme.wash(theme.of_label(below if sign < 0 else above), 0.35)
        for start, end, sign in marked_spans(solution, document.inputs[point])
        for node, (at, _) in enumerate(graph.spans)
        if start <= at < end
    }


def inputs_at(projection: Projection, place: Array) -> Array | None:
    """(m,), if the place stands for one input."""
    if isinstance(projection, Section) and projection.holds_inputs:
        return projection.inputs_at(place[None])[0]
    return None


def value_text(solution: Solution, projection: Projection, place: Array) -> str:
    """f there, and with several machines the class that wins; empty where the picture holds no f."""
    document, inputs = solution.document, inputs_at(projection, place)
    if not (solution.fit.solved and projection.reads_as(document)):
        return ""
    if inputs is None:
        height = None if projection.target_is_up else projection.height_at(solution.fit, place[None])
        return "" if height is None else f"f = {number(height[0], 3)}"
    where = ", ".join(number(value, 3) for value in inputs.tolist()) if len(inputs) <= 2 else "x"
    with np.errstate(all="ignore"):
        text = f"f({where}) = {number(tidy(float(solution.fit.sketch(inputs[None])[0])), 3)}"
        if solution.predictor and len(solution.keys) > 1 and solution.solved:
            winner = solution.predictor.decide(solution.predictor.sketch(inputs[None]))[0]
            text += f"    predicted: {shortened(document.classes[winner])}"
    return text


def place_of_inputs(solution: Solution | None, projection: Projection, inputs: Array) -> Array | None:
    """Where the picture shows this input. For regression, that is on the curve of the solution, if given."""
    document = projection.document
    if inputs.shape != document.inputs.shape[1:]:
        return None
    if not (isinstance(projection, Section) and projection.holds_points and projection.plane.offset is None):
        same = (document.inputs == inputs[None]).reshape(len(document), inputs.size).all(axis=1)
        return (
            projection.places[same.argmax()] if same.any() and len(same) == len(projection.places) else None
        )
    if document.target_column is not None:
        usable = solution and solution.fit.solved and projection.reads_as(solution.document)
        mean = document.targets.sum() / max(len(document), 1)
        inputs = np.append(inputs, solution.fit.sketch(inputs[None]) if solution and usable else mean)
    return projection.embedding[:2] @ inputs
