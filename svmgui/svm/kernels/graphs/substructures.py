"""What a Weisfeiler–Lehman label stands for, taken from a graph in which it occurs."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from svmgui.svm.kernels.graphs.graph import Graph
from svmgui.svm.kernels.graphs.kernel import WeisfeilerLehman
from svmgui.svm.kernels.graphs.notation import graph_of

_MAX_TOKENS = 120  # of a name; the paths from a node can double with each step


@dataclass(frozen=True)
class Substructure:
    """All that lies within some steps of a centre."""

    name: str  # the centre, then its neighbours in brackets, each with its own: N(C O O)
    graph: Graph  # node 0 is the centre


def substructures(
    kernel: WeisfeilerLehman, texts: Iterable[str], pieces: Collection[str]
) -> dict[str, Substructure]:
    """For each of the kernel's pieces, from the first text that has it."""
    wanted, found = set(pieces), {}
    for text in texts:
        if not wanted:
            break
        graph, own = graph_of(text), kernel.pieces(text)
        for piece in wanted.intersection(own):
            steps, centre = divmod(own.index(piece), len(graph))
            found[piece] = _around(graph, centre, steps)
            wanted.remove(piece)
    return found


def _around(graph: Graph, centre: int, steps: int) -> Substructure:
    neighbours = [sorted(near, key=graph.labels.__getitem__) for near in graph.neighbours()]

    def tokens(node: int, came_from: int | None, left: int) -> Iterator[str]:
        yield graph.labels[node]
        onward = [other for other in neighbours[node] if other != came_from] if left else []
        for at, other in enumerate(onward):
            yield " " if at else "("
            yield from tokens(other, node, left - 1)
        if onward:
            yield ")"

    number, edges, rim = {centre: 0}, set(), [centre]
    for _ in range(steps):
        known = len(number)
        for node in rim:
            for other in neighbours[node]:
                ends = number[node], number.setdefault(other, len(number))
                edges.add((min(ends), max(ends)))
        rim = list(number)[known:]
    name = list(islice(tokens(centre, None, steps), _MAX_TOKENS + 1))
    return Substructure(
        "".join(name[:_MAX_TOKENS]) + ("…" if len(name) > _MAX_TOKENS else ""),
        Graph(tuple(graph.labels[node] for node in number), tuple(sorted(edges)), is_tree=graph.is_tree),
    )
