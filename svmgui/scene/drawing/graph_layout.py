"""Where the nodes of a molecule or a tree are drawn."""

from functools import lru_cache

import numpy as np

from svmgui.svm.arrays import Array, read_only
from svmgui.svm.kernels.graphs.graph import Graph

MAX_DRAWN = 80  # nodes; more could not be told apart, and placing them would make the pointer lag
LABEL_LETTERS = 10
_LETTER = 0.24  # its width, where a tree's levels are 1 apart


@lru_cache(maxsize=1024)
def layout(graph: Graph) -> Array:
    """(nodes, 2) around the origin, with y up. A bond, or a level of a tree, is about 1 long."""
    places = _tree(graph) if graph.is_tree else _molecule(graph)
    return read_only(places - (places.min(axis=0) + places.max(axis=0)) / 2)


def _tree(graph: Graph) -> Array:
    """The root on top and the leaves in their order. Each subtree has a column to itself."""
    own = [_LETTER * (min(len(label), LABEL_LETTERS) + 1.5) for label in graph.labels]
    below, places = np.zeros(len(graph)), np.zeros((len(graph), 2))
    for parent, child in reversed(graph.edges):
        below[parent] += max(own[child], below[child])
    free = -below / 2  # where each node's next child begins, from the node
    for parent, child in graph.edges:
        width = max(own[child], below[child])
        places[child] = places[parent] + (free[parent] + width / 2, -1)
        free[parent] += width
    return places


def _molecule(graph: Graph) -> Array:
    """Its parts side by side."""
    import networkx  # slow to import

    network, places, left = graph.to_networkx(), np.zeros((len(graph), 2)), 0.0
    for part in map(sorted, networkx.connected_components(network)):
        if len(part) > 1:
            places[part] = _connected(network.subgraph(part).copy(), part)
        places[part, 0] += left - places[part, 0].min()
        left = places[part, 0].max() + 1.2
    return places


def _connected(network: object, nodes: list[int]) -> Array:
    """Kamada and Kawai's springs, started from classical scaling, with the longest side across."""
    import networkx

    steps = networkx.floyd_warshall_numpy(network, nodes)
    apart = np.sqrt(0.75 * steps**2 + 0.25 * (steps % 2))  # along a zigzag with angles of 120°
    centring = np.eye(len(nodes)) - 1 / len(nodes)
    values, vectors = np.linalg.eigh(-centring @ apart**2 @ centring / 2)
    start = vectors[:, -2:] * np.sqrt(np.abs(values[-2:]))
    start += np.random.default_rng(0).normal(0, 0.1, start.shape)  # parts atoms that are alike
    distances = {node: dict(zip(nodes, row, strict=True)) for node, row in zip(nodes, apart, strict=True)}
    found = networkx.kamada_kawai_layout(network, distances, dict(zip(nodes, start, strict=True)))
    places = np.array([found[node] for node in nodes])
    places = places @ np.linalg.svd(places, full_matrices=False)[2].T
    ones, others = (steps == 1).nonzero()
    return places / np.median(np.hypot(*(places[ones] - places[others]).T))
