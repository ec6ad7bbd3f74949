"""Pegasos: stochastic subgradient descent on the SVM with no bias.

With λ = 1/(nC) and η = 1/(λt), step t is w ← (1 − ηλ) w, plus η s y φ(x) if y·f < 1. There is no projection.
So after t steps, w is η times the sum of the added terms s y φ(x).
"""

from collections.abc import Iterator

from svmgui.svm.learners.learner import Training
from svmgui.svm.learners.losses import HINGE
from svmgui.svm.learners.stepping import State, Step, SteppingLearner, passes


class Pegasos(SteppingLearner):
    """It never has a bias, and always runs to the limit of passes."""

    name = "pegasos"
    title = "Pegasos"
    tip = "Approaches the SVM with no bias by small steps, one point at a time"
    loss = HINGE

    def _steps(self, training: Training, state: State) -> Iterator[Step]:
        y, amounts = training.y.tolist(), (training.y * training.weights).tolist()
        t = 0
        for rows in passes(training):
            for row in rows:
                value = state.scale * state.dot(row)
                if inside := y[row] * value < 1:
                    state.add(row, amounts[row])
                t += 1
                state.scale = len(rows) * training.C / t
                yield row, value, inside, state.scale
        state.note = f"It has no bias, and stopped at its limit of {t:,} steps."
