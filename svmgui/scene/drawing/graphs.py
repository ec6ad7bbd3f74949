"""A molecule or a tree as shapes. As in a chemist's sketch, a corner without a letter is a carbon atom."""

from collections.abc import Mapping

import numpy as np

from svmgui.document.document import Document
from svmgui.scene.drawing.graph_layout import LABEL_LETTERS, MAX_DRAWN, layout
from svmgui.scene.drawing.shapes import Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.words import shortened
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.graphs.graph import Graph
from svmgui.svm.kernels.graphs.notation import fault_of, graph_of

# In pixels.
_LONGEST_EDGE = 28
_SHORTEST_LABELLED = 11  # with shorter edges, dots stand for the labels


def drawn_graph(document: Document, point: int) -> Graph | None:
    """The point as a graph, if the kernel reads it as one and it is small enough to draw."""
    if document.texts is None or not document.kernel.reads_graphs or fault_of(document.texts[point]):
        return None
    graph = graph_of(document.texts[point])
    return graph if 0 < len(graph) <= MAX_DRAWN else None


def _edge_length(graph: Graph, room: Array) -> float:
    return float(min(_LONGEST_EDGE, *((room - 4) / _extent(graph))))


def _extent(graph: Graph) -> Array:
    """In edges, with room for the outer labels."""
    return np.ptp(layout(graph), axis=0) + ((2.2, 0.9) if graph.is_tree else (0.9, 0.9))


def size_within(graph: Graph, room: Array) -> Array:
    """The width and height that it takes of that room, in pixels."""
    return _extent(graph) * _edge_length(graph, room) + 4


def graph_shapes(
    graph: Graph, centre: Array, room: Array, pixel: Array, theme: Theme, marks: Mapping[int, str]
) -> list[Shape]:
    """`room` is in pixels, `pixel` is one of them in the figure's units, and `marks` colours some nodes."""
    edge = _edge_length(graph, room)
    places = centre + layout(graph) * edge * pixel
    named = [
        node for node, label in enumerate(graph.labels) if graph.is_tree or label != "C" or len(graph) == 1
    ]
    labelled, size = edge >= _SHORTEST_LABELLED, min(max(edge / 26, 0 if graph.is_tree else 0.68), 0.95)
    radius = 7.5 * size if labelled else 2.0
    ends = np.array(graph.edges, int).reshape(-1, 2)
    lines = places[ends]
    if labelled:  # an edge stops short of a label
        ways = (lines[:, ::-1] - lines) / pixel
        ways *= (not graph.is_tree, 1)  # a tree's edges meet above and below its labels
        ways /= np.linalg.norm(ways, axis=2, keepdims=True) + 1e-9
        lines = lines + ways * np.isin(ends, named)[..., None] * radius * pixel
    shapes: list[Shape] = [
        Markers(places[[node]], "circle", radius + 1.5, color) for node, color in marks.items()
    ]
    shapes.append(Stroke(lines, theme.ink, 1.2 if labelled else 0.9))
    if not labelled:
        return [*shapes, Markers(places[named], "circle", 1.6, theme.ink)]
    return shapes + [
        Label(places[node], shortened(graph.labels[node], LABEL_LETTERS), theme.ink, size=size)
        for node in named
    ]
