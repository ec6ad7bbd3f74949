"""w itself, wherever it can be written: a weight for each feature, part of φ, or piece of a text or graph."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from weakref import WeakKeyDictionary

import numpy as np

from svmgui.document.document import Document
from svmgui.document.scaling import unscaled_name
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.scene.drawing.graph_layout import layout
from svmgui.scene.text.features import column_titles
from svmgui.scene.text.words import tidy_coefficients
from svmgui.scene.views.space.lifting import map_of, w_of
from svmgui.scene.views.space.subject import HIDDEN
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.graphs.kernel import WeisfeilerLehman
from svmgui.svm.kernels.graphs.substructures import Substructure, substructures
from svmgui.svm.kernels.texts import TextKernel

_MAX_SUBSTRUCTURES = 30
_MAX_DRAWN = 24  # atoms of a substructure
_MAX_MARKED = 12  # pieces each way
_MARKED_SHARE = 0.4  # of the largest weight; lighter pieces would mark most of a text
_remembered: WeakKeyDictionary[Solution, dict[str, float]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Weights:
    """The entries of one machine's w, each with the name of what it weighs."""

    solution: Solution
    names: list[str]
    values: Array
    noun: str  # what is weighed, in the plural
    # A graph kernel's names are hashes. These are what the largest stand for, by position.
    substructures: dict[int, Substructure] = field(default_factory=dict)

    @property
    def image(self) -> Array | None:
        """w as a picture, if the points are pictures and it weighs their pixels."""
        document = self.solution.document
        if not (document.image and document.kernel.linear):
            return None
        pixels = np.zeros(len(document.column_names))
        pixels[list(document.input_columns)] = self.values
        return pixels.reshape(document.image)

    def largest(self, count: int) -> Array:
        """Positions of the weights furthest from 0, in falling order; of texts, half of them each way."""
        if self.solution.document.texts is None or count >= len(self.values):
            chosen = np.argsort(-np.abs(self.values), kind="stable")[:count]
            return chosen[np.argsort(-self.values[chosen], kind="stable")]
        order = np.argsort(-self.values, kind="stable")
        return np.append(order[: count - count // 2], order[len(order) - count // 2 :])


def has_weights(document: Document) -> bool:
    return document.kernel.linear or isinstance(document.kernel, TextKernel) or map_of(document) is not None


def weights_of(solution: Solution, revealed: bool = True) -> Weights:
    """A UserError says why there are none."""
    document, fit = solution.document, solution.fit
    if not has_weights(document):
        better = (
            "spectrum, words and graph kernels have" if document.texts is not None else "linear kernel has"
        )
        instead = "" if document.matrix is not None else f"; the {better} one"
        raise UserError(
            f"with the {document.kernel.title} kernel there is no weight for each feature{instead}"
        )
    if not revealed:
        raise UserError(HIDDEN.lower().rstrip("."))
    if not fit.solved:
        raise UserError("there is no w yet")
    if isinstance(kernel := document.kernel, TextKernel):
        pieces = kernel.piece_weights(solution.training[0][fit.support], fit.beta[fit.support])
        return Weights(solution, list(pieces), np.fromiter(pieces.values(), float), kernel.piece_title)
    if phi := map_of(document):
        return Weights(solution, phi.names, w_of(phi, solution), "parts of φ")
    titles = column_titles(document)
    names = [titles[column] for column in document.input_columns]
    names = list(map(unscaled_name, names)) if document.scaling_kind else names
    return Weights(solution, names, tidy_coefficients(fit, solution.training[0])[0], "features")


def is_drawn(part: Substructure) -> bool:
    """Those of trees read better as words."""
    return not part.graph.is_tree and len(part.graph) <= _MAX_DRAWN


def with_substructures(weights: Weights) -> Weights:
    """The same weights, ready to be shown if they are those of a graph kernel."""
    solution = weights.solution
    if not isinstance(kernel := solution.document.kernel, WeisfeilerLehman):
        return weights
    pieces = {at: weights.names[at] for at in weights.largest(_MAX_SUBSTRUCTURES).tolist()}
    found = substructures(kernel, solution.training[0][solution.fit.support], pieces.values())
    for part in found.values():
        if is_drawn(part):
            layout(part.graph)  # it is remembered, so the window's thread need not wait for it
    return replace(weights, substructures={at: found[piece] for at, piece in pieces.items()})


def marked_spans(solution: Solution, text: str) -> list[tuple[int, int, int]]:
    """(start, end, ±1) of the stretches of a text that hold the pieces which push hardest each way.

    They are in order and do not overlap. There are none unless a text kernel is fitted.
    """
    kernel = solution.document.kernel
    if not (isinstance(kernel, TextKernel) and solution.fit.solved):
        return []
    strongest, pushes = _strongest(solution), np.zeros(len(text))
    for (start, end), piece in zip(kernel.spans(text), kernel.pieces(text), strict=True):
        if piece in strongest:
            pushes[start:end] += strongest[piece]
    spans, start = [], 0
    for sign, run in groupby(np.sign(pushes).astype(int).tolist()):
        end = start + len(list(run))
        if sign:
            spans.append((start, end, sign))
        start = end
    return spans


def _strongest(solution: Solution) -> dict[str, float]:
    if solution not in _remembered:
        weights = weights_of(solution)
        least = _MARKED_SHARE * np.abs(weights.values).max(initial=0)
        chosen = (at for at in weights.largest(2 * _MAX_MARKED) if abs(weights.values[at]) >= least)
        _remembered[solution] = {weights.names[at]: weights.values[at] for at in chosen}
    return _remembered[solution]
