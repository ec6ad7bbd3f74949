"""Sentences that are added to a figure's caption."""

from collections.abc import Callable
from dataclasses import replace

from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.views.view import Drawing, Size


def noted(drawing: Callable[[Size], Figure], notes: list[str]) -> Drawing:
    def with_notes(size: Size) -> Figure:
        figure = drawing(size)
        return replace(figure, caption=" ".join([figure.caption, *notes]))

    return with_notes
