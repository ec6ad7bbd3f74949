"""The training points in feature space: all that the solvers know of a kernel."""

import copy

from svmgui.svm.arguments import MAX_MATRIX_POINTS
from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.kernels.anchored import Anchored
from svmgui.svm.kernels.protocol import Kernel, Reads
from svmgui.svm.solver.matching import Match
from svmgui.svm.solver.spaces.explicit import ExplicitSpace, omitted_constant
from svmgui.svm.solver.spaces.gaussian import GaussianSpace
from svmgui.svm.solver.spaces.general import MAX_RANK, Scorer, Space

__all__ = ["MAX_RANK", "ExplicitSpace", "Scorer", "Space", "has_few_features", "space_of"]


def space_of(
    X: Array,
    kernel: Kernel,
    checkpoint: Checkpoint,
    may_centre: bool = True,
    old: Space | None = None,
    match: Match | None = None,
    with_bias: bool = True,
) -> Space:
    """X is as the kernel reads it. What still holds of an `old` space, by `match`, is kept.

    `may_centre` says that Σβ = 0. The origin of feature space may then move, which makes some
    indefinite kernels definite. Features may leave a constant out of k only `with_bias`, which absorbs it.
    """
    unchanged = old.kernel if old and match and match.identical else None
    if may_centre and isinstance(unchanged, Anchored) and unchanged.plain == kernel:
        kernel = unchanged
    explicit = has_few_features(kernel, X) and (with_bias or not abs(omitted_constant(kernel, X)) > 0)
    space = _space(X, kernel, checkpoint, may_centre, explicit, old, match)
    if space.definite or not may_centre or kernel.definite is False:
        return space
    anchored = _space(X, Anchored.of(kernel, X), checkpoint, may_centre, False, old, match)
    return anchored if anchored.definite else space


def _space(
    X: Array,
    kernel: Kernel,
    checkpoint: Checkpoint,
    may_centre: bool,
    explicit: bool,
    old: Space | None,
    match: Match | None,
) -> Space:
    if old is None or match is None or old.kernel != kernel or isinstance(old, ExplicitSpace) != explicit:
        old = match = None
    elif match.identical and old.centred == (may_centre and kernel.linear):
        space = copy.copy(old)
        space.checkpoint = checkpoint
        return space
    if explicit:
        space = ExplicitSpace(X, kernel, checkpoint, may_centre)
    elif kernel.gaussian_gamma is not None:
        space = GaussianSpace(X, kernel, checkpoint, kernel.gaussian_gamma)
    else:
        space = Space(X, kernel, checkpoint)
    if space.costly and len(X) <= MAX_MATRIX_POINTS:
        space.hold_matrix(old, match)
    if not kernel.definite:
        space.examine(old, match)
    return space


def has_few_features(kernel: Kernel, X: Array) -> bool:
    return kernel.reads is Reads.NUMBERS and kernel.has_few_features(X.shape[1])
