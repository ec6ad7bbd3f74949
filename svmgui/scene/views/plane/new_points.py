"""The marks of rows that were opened to be predicted."""

from dataclasses import replace

import numpy as np

from svmgui.document.document import Document
from svmgui.scene.drawing.shapes import Markers, Shape
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.scene.views.plane.projection import Section
from svmgui.svm.arrays import Array

_RADIUS = 7


def new_point_marks(document: Document, X: Array, decisions: Array, context: PlotContext) -> list[Shape]:
    """An open square at each row of X, where the axes are columns, in the colour of its predicted class."""
    section, theme = context.projection, context.theme
    current = document.same_problem(context.solution.document)
    if not (current and isinstance(section, Section) and context.visible_fit) or section.is_line:
        return []
    if document.target_column is not None:
        X = X.copy()
        X[:, document.target_column] = decisions
    places = section.plane.places_of(X)
    shown = np.isfinite(places).all(axis=1) & np.isfinite(decisions)
    groups = [(theme.of_label(at), shown & (decisions == at)) for at in range(len(document.class_names))]
    marks = [
        Markers(places[rows], "square", _RADIUS, edge=color, width=2)
        for color, rows in groups or [(theme.own, shown)]
        if rows.any()
    ]
    if marks:
        context.legend.append((replace(marks[0], places=places[:0], radius=5), "predicted row"))
    return [*marks]
