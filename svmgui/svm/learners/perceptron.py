"""Rosenblatt's perceptron: from w = 0 and b = 0, add y φ(x) to w and y to b wherever y·f ≤ 0."""

from collections.abc import Iterator

from svmgui.svm.learners.learner import Training
from svmgui.svm.learners.losses import Loss
from svmgui.svm.learners.stepping import State, Step, SteppingLearner, passes


class Perceptron(SteppingLearner):
    """It stops after a pass with no mistake, or at the limit of passes. Weights scale the updates."""

    name = "perceptron"
    title = "the perceptron"
    tip = "Corrects one mistake at a time, and stops at the first boundary that separates the classes"
    loss = Loss("mistakes", lambda m: 1.0 * (m <= 0))
    uses_C = False

    def _steps(self, training: Training, state: State) -> Iterator[Step]:
        y, amounts = training.y.tolist(), (training.y * training.weights).tolist()
        updates = pass_count = 0
        for rows in passes(training):
            updates_before, pass_count = updates, pass_count + 1
            for row in rows:
                value = state.dot(row) + state.b
                if mistake := not y[row] * value > 0:
                    state.add(row, amounts[row])
                    state.b += amounts[row] if training.bias else 0.0
                    updates += 1
                yield row, value, mistake, 1.0
            if updates == updates_before:
                state.finished = True
                state.note = f"It separated the classes after {updates:,} update{'s' if updates > 1 else ''}."
                return
        state.note = (
            f"It stopped at its limit of {pass_count:,} passes. "
            "The classes overlap, or the gap between them is too narrow."
        )
