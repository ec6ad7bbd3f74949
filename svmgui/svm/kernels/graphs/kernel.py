"""The Weisfeiler–Lehman subtree kernel."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, read_only
from svmgui.svm.kernels.graphs.notation import fault_of, graph_of
from svmgui.svm.kernels.graphs.script import counting_code
from svmgui.svm.kernels.texts import MAX_TEXTS, Span, TextKernel, check_texts

MAX_NODES_IN_ALL = 300_000
_DIGEST = 8  # bytes; among a million different labels, two are alike with a chance of 3 in 10⁸


@dataclass(frozen=True)
class WeisfeilerLehman(TextKernel):
    """The cosine of two graphs' counts of Weisfeiler–Lehman labels, over rounds 0 to k.

    In each round a node's label is joined with its neighbours' labels. So in round r it stands for
    the substructure within r steps of the node.
    """

    name = title = "graph"
    k: int = 3

    @property
    def reads_graphs(self) -> bool:
        return True

    @property
    def text(self) -> str:
        return "cosine of substructure counts"

    @property
    def piece_title(self) -> str:
        return "substructures"

    def spans(self, text: str) -> list[Span]:
        """Of the node at the centre of each piece."""
        return list(graph_of(text).spans) * (self.k + 1)

    def pieces(self, text: str) -> list[str]:
        """Every node's label in round 0, then in round 1, and so on."""
        return list(map(hex, _labels(text, self.k).tolist()))

    def _counting_code(self, language: str) -> list[str]:
        return counting_code(language, self.k)

    def faults(self, X: Array) -> dict[int, str]:
        check_texts(X)  # before any is parsed
        return {row: fault for row, text in enumerate(X.tolist()) if (fault := fault_of(text))}

    def check(self, X: Array) -> None:
        self.check_readable(X)
        if (size := sum(len(graph_of(text)) for text in X.tolist())) > MAX_NODES_IN_ALL:
            raise UserError(
                f"{size:,} nodes are too many: the limit is {MAX_NODES_IN_ALL:,}; use a random sample"
            )


@lru_cache(maxsize=2 * MAX_TEXTS)
def _labels(text: str, rounds: int) -> Array:
    from networkx import set_node_attributes, weisfeiler_lehman_subgraph_hashes  # slow to import

    graph = graph_of(text)
    # networkx joins labels with nothing between them, so they must all have one length.
    first = [
        blake2b(label.encode(errors="replace"), digest_size=_DIGEST).hexdigest() for label in graph.labels
    ]
    set_node_attributes(network := graph.to_networkx(), dict(enumerate(first)), "label")
    later = weisfeiler_lehman_subgraph_hashes(
        network, node_attr="label", iterations=rounds, digest_size=_DIGEST
    )
    digests = first + [later[node][step] for step in range(rounds) for node in range(len(graph))]
    return read_only(np.array([int(digest, 16) for digest in digests], np.uint64))
