"""When rounding β to doubles is itself what breaks the conditions: Babai's nearest-plane rounding.

The largest β has the coarsest last bit. It is rounded first and then held, the others make up for
its error, and so on down to the smallest.
"""

import numpy as np

from svmgui.svm.arrays import smallest
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.working_set import improve

_MAX_FREE = 150  # each costs a round of the working set
_SPARE = 8  # variables at 0 and at their level can take up an error with bits as fine as need be


def round_in_turn(solved: Dual) -> Dual:
    """`solved` has scores in extended precision. The result is the best β met on the way."""
    if len(solved.free()) > _MAX_FREE:
        return solved
    best, dual = solved, solved.copy()
    held = dual.problem.upper == 0
    for _ in range(len(solved.free())):
        kkt, free, reduced_gradient = dual.kkt, dual.free(), dual.reduced_gradient
        free = free[~held[free]]
        idle = ((dual.beta == 0) & ~held & (np.abs(reduced_gradient) <= 10 * kkt.max_violation)).nonzero()[0]
        idle = idle[smallest(-(reduced_gradient * dual.problem.sides)[idle], _SPARE + len(solved.free()))]
        if not len(free) or best.kkt.max_violation < dual.problem.unit * 1e-7:
            break
        chosen = np.concatenate((free, idle))
        improve(dual, chosen, reduced_gradient[chosen], careful=True)
        dual.even_out()
        held[free[np.abs(dual.beta[free]).argmax()]] = True
        if dual.kkt.max_violation < best.kkt.max_violation:
            best = dual.copy()
    best.rescore()
    return best
