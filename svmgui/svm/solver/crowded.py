"""The round's problem of `subproblem`, when hundreds of points are about to change sides.

Active-set methods settle such points one at a time. Mehrotra's interior-point method settles them
all in a dozen factorizations, though only roughly; later rounds make the result exact.
"""

import numpy as np

from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.solver.subproblem import Subproblem

_MAX_STEPS = 30  # twice what it usually takes
_SIDES = np.array([[1.0], [-1.0]])  # how a step changes the room above the lower bound, and below the upper


def interior_step(part: Subproblem, checkpoint: Checkpoint) -> Array:
    """The bounds must be finite. Row 0 of each pair of rows is for the lower bound."""
    from scipy.linalg import cho_factor, cho_solve  # slow to import, and seldom needed

    K, r, low, high, sums = part
    width = float((high - low).max())
    step = (low + high) / 2 * 0.05  # just inside the box, so as to keep most of the warm start
    room = np.array([step - low, high - step])
    force = 0.01 * float(np.abs(r).max()) * width / room
    first_gap, level = float((room * force).mean()), np.zeros(len(sums))
    for _ in range(_MAX_STEPS):
        checkpoint()
        gap = float((room * force).mean())
        if gap < 1e-8 * first_gap:  # each variable's side is plain by then
            break
        ratio, system = force / room, K.copy()
        system.flat[:: len(K) + 1] += ratio.sum(axis=0) + 1e-12 * K.diagonal()
        try:
            factor = cho_factor(system.T, overwrite_a=True, check_finite=False)
        except np.linalg.LinAlgError:
            break
        reduced_gradient, per_level = (
            r - K @ step - level @ sums,
            cho_solve(factor, sums.T, check_finite=False),
        )
        centring = np.zeros_like(room)
        for _ in ("predictor", "corrector"):
            change = cho_solve(factor, reduced_gradient + centring[0] - centring[1], check_finite=False)
            shift = np.linalg.solve(sums @ per_level, sums @ (change + step))
            change -= per_level @ shift
            room_change = _SIDES * change
            force_change = centring - force - ratio * room_change
            length = 1 / max(1.0, -min((room_change / room).min(), (force_change / force).min()) / 0.99)
            reached = float(((room + length * room_change) * (force + length * force_change)).mean())
            centring = ((reached / gap) ** 3 * gap - room_change * force_change) / room
        step, level = step + length * change, level + length * shift
        room, force = room + length * room_change, force + length * force_change
    held = force * 1e2 > room * K.diagonal()  # a wrongly freed variable costs more than a wrongly held one
    step = np.where(held[0], low, np.where(held[1], high, step))
    spare = np.minimum(step - low, high - step)
    return step - spare * (sums @ step / np.maximum(sums @ spare, 1e-300) @ sums)
