"""A graph with labelled nodes, and the limits of its size."""

from dataclasses import dataclass
from typing import Any

MAX_NODES = 1_000
MAX_DEPTH = 100  # of brackets within brackets
MAX_LENGTH = 20_000  # letters


class Malformed(ValueError):
    """Why a text is no graph, as a clause."""


@dataclass(frozen=True, slots=True)
class Graph:
    """An undirected graph, with its nodes in the order of its text."""

    labels: tuple[str, ...] = ()
    edges: tuple[tuple[int, int], ...] = ()  # of a tree, each is (parent, child)
    spans: tuple[tuple[int, int], ...] = ()  # where each node is written in the text
    is_tree: bool = False  # written in brackets, with node 0 as its root; otherwise it is a molecule

    def __len__(self) -> int:
        return len(self.labels)

    def neighbours(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.labels]
        for one, other in self.edges:
            found[one].append(other)
            found[other].append(one)
        return found

    def to_networkx(self) -> Any:
        import networkx  # slow to import

        network = networkx.empty_graph(len(self))
        network.add_edges_from(self.edges)
        return network


def check_limit(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Malformed(f"it has {size:,} {what}, and the limit is {limit:,}")
