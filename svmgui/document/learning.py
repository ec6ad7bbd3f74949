"""Another learner on the points of a solution's machine, with the same kernel, C and weights."""

import math
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from svmgui.document.document import Document
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.svm.analysis.scoring import score
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.learners.learner import Learner, Trained
from svmgui.svm.methods.result import Fit
from svmgui.svm.solver.certificate import misclassified

# By the machine, and then by the learner's name and C, so that pages and exports share one training.
_TRAINED: WeakKeyDictionary[Fit, dict[tuple[str, float], Trained]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class LearnerResult:
    """A learner beside the machine in focus. Its errors are shares of the points that this machine sees."""

    learner: Learner
    solution: Solution
    trained: Trained | None  # None if it was refused
    error: float = math.nan
    test_error: float = math.nan  # NaN if there are no test points
    refusal: UserError | None = None


def takes_learners(document: Document) -> bool:
    return bool(document.class_names)


def learner_C(solution: Solution) -> float:
    """The machine's C. A hard margin has none, so there it is the soft margin's."""
    return solution.fit.C if math.isfinite(solution.fit.C) else solution.document.settings.C


def train_beside(solution: Solution, learner: Learner, checkpoint: Checkpoint = never_cancel) -> Trained:
    """For the machine in focus, with the rows in order. A `UserError` says why there is no result."""
    predictor = solution.predictor
    if not (predictor and solution.keys and takes_learners(solution.document)):
        raise solution.refusal or UserError(f"{learner.title} needs training points of two classes or more")
    C, known = learner_C(solution), _TRAINED.setdefault(solution.fit, {})
    if (learner.name, C) not in known:
        weights = predictor.weights[predictor.members[solution.key]]
        known[learner.name, C] = learner.train(
            predictor.model.kernel,
            *solution.training,
            C,
            weights,
            None,
            checkpoint,
            bias=predictor.model.method.fit_intercept,
        )
    return known[learner.name, C]


def learner_result(
    solution: Solution, learner: Learner, checkpoint: Checkpoint = never_cancel
) -> LearnerResult:
    try:
        trained = train_beside(solution, learner, checkpoint)
    except UserError as refusal:
        return LearnerResult(learner, solution, None, refusal=refusal)
    document, y = solution.document, solution.y
    error, test_error = _share(misclassified(y[solution.members], trained.training_values)), math.nan
    if (tests := document.held_out & (y != 0)).any():
        test_error = _share(misclassified(y[tests], trained.values(document.inputs[tests], checkpoint)))
    return LearnerResult(learner, solution, trained, error, test_error)


def voted_errors(
    solution: Solution, learner: Learner, checkpoint: Checkpoint = never_cancel
) -> tuple[float, float]:
    """The training error and the test error, when the learner takes the place of every machine."""
    trained = [train_beside(each, learner, checkpoint) for each in solution.machines or [solution]]
    assert solution.predictor
    document = solution.document
    values = np.column_stack([each.values(document.inputs, checkpoint) for each in trained])
    wrong = score(solution.predictor, values, document.targets).wrong
    return _share(wrong[~document.held_out]), _share(wrong[document.held_out])


def _share(wrong: Array) -> float:
    return float(wrong.mean()) if len(wrong) else math.nan
