"""Pinned models as one figure with their settings: overlaid, or side by side."""

import math
import textwrap
from dataclasses import replace

import numpy as np

from svmgui.document.document import Document
from svmgui.document.screen import PIN_LETTERS, Layer, Pin, Screen, shown_columns
from svmgui.document.solution import Solution
from svmgui.scene.drawing.marks import class_legend
from svmgui.scene.drawing.shapes import Figure, Inset, Label, Legend, Shape, Stroke
from svmgui.scene.drawing.viewport import closed, corners_of
from svmgui.scene.text.results import certificate_text
from svmgui.scene.text.settings import setting_phrases
from svmgui.scene.text.words import shortened
from svmgui.scene.views.evaluation.boundaries import same_units, shares_axes
from svmgui.scene.views.evaluation.labels import rate
from svmgui.scene.views.evaluation.learners import learner_stroke, learner_text
from svmgui.scene.views.evaluation.overlays import OtherBoundaries, pin_stroke
from svmgui.scene.views.evaluation.pins import FittedPin
from svmgui.scene.views.plane.plot_context import Overlay
from svmgui.scene.views.plane.views import plane_drawing
from svmgui.scene.views.view import Scene, Size
from svmgui.svm.methods.status import Status

_GAP, _LINE, _LETTER = 6, 15, 6.6  # pixels
_NOW = "Now"  # in place of a letter, for the present model
_PLAIN = {Layer.SOLUTION, Layer.REGIONS}  # all that a small picture has room for


def shows_all_columns(document: Document, screen: Screen) -> bool:
    """Whether the plane's axes are all that the model uses."""
    return len(document.chosen) <= 2 and shown_columns(document, screen) is not None


def can_overlay(document: Document, screen: Screen) -> bool:
    """Whether every pin has a boundary in this very plane."""
    return shows_all_columns(document, screen) and all(
        shares_axes(document, pin.document) for pin in screen.pins
    )


def foreign_overlays(scene: Scene) -> tuple[Overlay, ...]:
    """What the other views lay over the plane."""
    return tuple(each for each in scene.extras.overlays if not isinstance(each, OtherBoundaries))


def compared_models(others: OtherBoundaries, scene: Scene) -> list[FittedPin]:
    """The pins, and the present model unless it is one of them."""
    document, models = scene.solution.document, list(others.pins)
    if not any(each.pin.document.same_problem(document) for each in models):
        models.append(FittedPin(Pin(_NOW, document, scene.screen.plane), scene.solution))
    return models


def compare_figure(others: OtherBoundaries, scene: Scene, size: Size) -> Figure:
    """The compared models. The caption gives their settings in full."""
    document, screen, models = scene.solution.document, scene.screen, compared_models(others, scene)
    learners = list(map(learner_text, others.learners))
    if (screen.evaluation.side_by_side and others.pins) or not can_overlay(document, screen):
        models = models[: len(PIN_LETTERS)]
        return replace(
            _side_by_side(scene, models, size), caption="\n".join([*map(_description, models), *learners])
        )
    extras = replace(scene.extras, overlays=(*foreign_overlays(scene), others))
    bare = replace(screen, layers=frozenset({Layer.SOLUTION}))
    figure = plane_drawing(replace(scene, screen=bare, extras=extras))(size)
    documents = [each.pin.document for each in models]
    legend: Legend = []
    for each in models:
        letter = each.pin.letter
        sample = Stroke([], scene.theme.ink, 2.4) if letter == _NOW else pin_stroke(letter, [], scene.theme)
        legend.append((sample, each.title(documents)))
    legend += [
        (learner_stroke(each.learner, [], scene.theme), each.learner.label) for each in others.learners
    ]
    return replace(figure, legend=legend, caption="\n".join([*map(_description, models), *learners]))


def _description(fitted: FittedPin) -> str:
    pin = fitted.pin
    name = f" ({shortened(pin.name, 40)})" if pin.name else ""
    return f"{pin.letter}{name}: {', '.join(setting_phrases(pin.document))}; {outcome(fitted.solution)}."


def _screen_for(pin: Pin, scene: Scene) -> Screen:
    """The same plane in the same units is shown from the same place, so that the pictures can be compared."""
    document = scene.solution.document
    alike = can_overlay(document, scene.screen) and same_units(document, pin.document)
    return scene.screen.plane if alike or pin.document.same_problem(document) else pin.screen


def outcome(solution: Solution) -> str:
    document, task = solution.document, solution.document.task
    if not solution.solved:
        return certificate_text(solution)
    text = f"{task.error_name} {rate(task, solution.error)}"
    text += f", test {rate(task, solution.test_error)}" if document.held_out.any() else ""
    return text if solution.status is Status.OPTIMAL else f"{text} ({solution.status})"


def _side_by_side(scene: Scene, pins: list[FittedPin], size: Size) -> Figure:
    """In pixels, down from the top left."""
    theme, document, count = scene.theme, scene.solution.document, len(pins)
    columns = max(
        range(1, count + 1), key=lambda each: min(size[0] / each, size[1] / math.ceil(count / each))
    )
    width, height = size[0] / columns, size[1] / math.ceil(count / columns)
    height = min(height, width + 3 * _LINE * theme.scale)
    gap, letters = _GAP * theme.scale, max(int((width / theme.scale - 2 * _GAP) / _LETTER), 4)
    roomy = min(width, height) > 200 * theme.scale
    documents = [each.pin.document for each in pins]
    shapes: list[Shape] = []
    for at, fitted in enumerate(pins):
        row, column = divmod(at, columns)
        title = [shortened(fitted.title(documents), letters)]
        if roomy:
            title += textwrap.wrap(outcome(fitted.solution), letters, max_lines=1, placeholder="…")
        left, top = column * width + gap / 2, -row * height - _LINE * theme.scale * len(title) - gap / 2
        box = (left, left + max(width - gap, 1), min(-(row + 1) * height + gap / 2, top - 1), top)
        layers = scene.screen.layers if roomy else scene.screen.layers & _PLAIN
        screen = replace(_screen_for(fitted.pin, scene), layers=layers)
        drawing = plane_drawing(Scene(fitted.solution, screen, theme, checkpoint=scene.checkpoint))
        picture = drawing((box[1] - box[0], box[3] - box[2]))
        if not roomy:
            picture = replace(
                picture, shapes=[each for each in picture.shapes if not isinstance(each, Label)]
            )
        shapes += [Inset(picture, box), Stroke([closed(corners_of(box))], theme.wash(theme.ink, 0.35), 1)]
        for line, (text, color) in enumerate(zip(title, (theme.ink, theme.muted), strict=False)):
            place = np.array((left, -row * height - _LINE * theme.scale * line))
            shapes.append(Label(place, text, color, (0, 0), size=0.9))
    spare = (size[1] - height * math.ceil(count / columns)) / 2
    return Figure((0, size[0], spare - size[1], spare), shapes, legend=class_legend(document, theme))
