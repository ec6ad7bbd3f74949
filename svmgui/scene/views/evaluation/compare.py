"""Pinned models as one figure with their settings: overlaid, or side by side."""

import math
import textwrap
from dataclasses import replace
from functools import partial

import numpy as np

from svmgui.document.screen import Layer, shown_columns
from svmgui.document.solution import Solution
from svmgui.scene.drawing.marks import class_legend
from svmgui.scene.drawing.shapes import Figure, Inset, Label, Shape, Stroke
from svmgui.scene.drawing.viewport import closed, corners_of
from svmgui.scene.text.results import certificate_text
from svmgui.scene.text.settings import setting_phrases
from svmgui.scene.text.words import shortened
from svmgui.scene.views.evaluation.errors import Size
from svmgui.scene.views.evaluation.labels import MEASURES, rate
from svmgui.scene.views.evaluation.overlays import Pinned, pin_stroke, pin_title, shares_axes
from svmgui.scene.views.evaluation.settings import PIN_LETTERS, Pin
from svmgui.scene.views.kind import Scene, ViewKind
from svmgui.scene.views.plane.rows import plane_drawing
from svmgui.svm.methods.result import Status

_GAP, _LINE, _LETTER = 6, 15, 6.6  # pixels
_NOW = "Now"
_PLAIN = {Layer.SOLUTION, Layer.REGIONS}  # all that a small picture has room for


def compared(scene: Scene) -> list[Pin]:
    """The pins, and the present model unless it is one of them."""
    pins, document = list(scene.evaluation.pins), scene.solution.document
    pinned = any(pin.solution.document.same_problem(document) for pin in pins)
    return pins if pinned else [*pins, Pin(_NOW, scene.solution, scene.screen)]


def can_overlay(scene: Scene) -> bool:
    """Whether every pin has a boundary in this very plane."""
    document, pins = scene.solution.document, scene.evaluation.pins
    flat = len(document.chosen) <= 2 and shown_columns(document, scene.screen) is not None
    return flat and all(shares_axes(document, pin.solution.document) for pin in pins)


def compare_figure(scene: Scene, size: Size) -> Figure:
    """The caption gives each one's settings in full."""
    pins = compared(scene)
    lines = []
    for pin in pins:
        name = f" ({shortened(pin.name, 40)})" if pin.name else ""
        settings = ", ".join(setting_phrases(pin.solution.document))
        lines.append(f"{pin.letter}{name}: {settings}; {outcome(pin.solution)}.")
    if scene.evaluation.side_by_side or not can_overlay(scene):
        pins = pins[: len(PIN_LETTERS)]
        return replace(_side_by_side(scene, pins, size), caption="\n".join(lines[: len(pins)]))
    others = [overlay for overlay in scene.extras.overlays if not isinstance(overlay, Pinned)]
    extras = replace(scene.extras, overlays=(*others, Pinned(scene.evaluation.pins)))
    bare = replace(scene.screen, layers=frozenset({Layer.SOLUTION}))
    figure, documents = (
        plane_drawing(replace(scene, screen=bare, extras=extras))(size),
        [pin.solution.document for pin in pins],
    )
    now = Stroke([], scene.theme.ink, 2.4)
    legend = [
        (now if pin.letter == _NOW else pin_stroke(pin, [], scene.theme), pin_title(pin, documents))
        for pin in pins
    ]
    return replace(figure, legend=legend, caption="\n".join(lines))


# Not in the table of views: pins live only in the window, so the command line has none.
PINS = ViewKind("pins", "Pinned models", lambda scene: partial(compare_figure, scene))


def outcome(solution: Solution) -> str:
    document, task = solution.document, solution.document.task
    if not solution.solved:
        return certificate_text(solution)
    text = f"{MEASURES[task]} {rate(task, solution.error)}"
    text += f", test {rate(task, solution.test_error)}" if document.held_out.any() else ""
    return text if solution.status is Status.OPTIMAL else f"{text} ({solution.status})"


def _side_by_side(scene: Scene, pins: list[Pin], size: Size) -> Figure:
    """In pixels, down from the top left."""
    theme, document, count = scene.theme, scene.solution.document, len(pins)
    columns = max(
        range(1, count + 1), key=lambda each: min(size[0] / each, size[1] / math.ceil(count / each))
    )
    width, height = size[0] / columns, size[1] / math.ceil(count / columns)
    height = min(height, width + 3 * _LINE * theme.scale)
    gap, letters = _GAP * theme.scale, max(int((width / theme.scale - 2 * _GAP) / _LETTER), 4)
    roomy = min(width, height) > 200 * theme.scale
    documents = [pin.solution.document for pin in pins]
    shapes: list[Shape] = []
    for at, pin in enumerate(pins):
        row, column = divmod(at, columns)
        title = [shortened(pin_title(pin, documents), letters)]
        title += textwrap.wrap(outcome(pin.solution), letters, max_lines=1, placeholder="…") * roomy
        left, top = column * width + gap / 2, -row * height - _LINE * theme.scale * len(title) - gap / 2
        box = (left, left + max(width - gap, 1), min(-(row + 1) * height + gap / 2, top - 1), top)
        # The same plane is shown from the same place, so that the pictures can be compared.
        screen = (
            scene.screen if can_overlay(scene) or pin.solution.document.same_problem(document) else pin.screen
        )
        screen = replace(screen, layers=scene.screen.layers if roomy else scene.screen.layers & _PLAIN)
        picture = plane_drawing(Scene(pin.solution, screen, theme, checkpoint=scene.checkpoint))(
            (box[1] - box[0], box[3] - box[2])
        )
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
