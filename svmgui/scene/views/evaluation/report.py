"""A solution's three errors: on its training points, on its test points, and by cross-validation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from svmgui.document.document import Document
from svmgui.document.evaluation import EvaluationSettings, ScoredSet
from svmgui.document.solution import Solution
from svmgui.scene.views.evaluation.assessment import Assessment
from svmgui.scene.views.evaluation.labels import failure, scored_title
from svmgui.svm.analysis.sampling import Folds
from svmgui.svm.analysis.validation import Validation, possible_folds, validating
from svmgui.svm.arrays import Checkpoint
from svmgui.svm.methods.predictor import Predictor
from svmgui.svm.progress import Work

# The last one of each predictor. A new name or another machine in focus does not change it.
_VALIDATIONS: WeakKeyDictionary[Predictor, tuple[Folds, Validation]] = WeakKeyDictionary()


def scored_set(settings: EvaluationSettings, document: Document) -> ScoredSet:
    """The one that the user has chosen, or the training points if that is a test set with no points."""
    if settings.scored is ScoredSet.TEST and not document.held_out.any():
        return ScoredSet.TRAINING
    return settings.scored


@dataclass(frozen=True, eq=False)
class ErrorReport:
    """The assessments of one solution, as far as they have got."""

    solution: Solution
    folds: Folds
    assessments: dict[ScoredSet, Assessment | None]  # None where there are no such predictions
    validation: Validation | None = None
    done: float = 0.0

    def chosen(self, settings: EvaluationSettings) -> Assessment | None:
        return self.assessments[scored_set(settings, self.solution.document)]

    def title(self, scored: ScoredSet) -> str:
        folds = possible_folds(self.folds, len(self.solution.document.training_points))
        return scored_title(scored, folds).capitalize()

    def summary(self, scored: ScoredSet) -> str:
        """The error, or why there is none."""
        validation = self.validation if scored is ScoredSet.VALIDATED else None
        if validation is not None and (cause := failure(validation.status)):
            return cause
        if assessment := self.assessments[scored]:
            return assessment.summary
        return "no test points" if scored is ScoredSet.TEST else "…"

    def headline(self, scored: ScoredSet) -> tuple[str, str]:
        """The summary in two parts: a number, and what it counts or why there is none."""
        assessment, summary = self.assessments[scored], self.summary(scored)
        if assessment and summary == assessment.summary:
            return assessment.headline
        return ("…", "") if summary == "…" else ("–", summary)


def error_reports(solution: Solution, folds: Folds, checkpoint: Checkpoint) -> Iterator[ErrorReport]:
    """The report as it grows. Only the last has the cross-validation, which is slow."""
    report = ErrorReport(solution, folds, {each: Assessment.of(solution, each, None) for each in ScoredSet})
    yield report
    work = _validating(solution, folds, checkpoint)
    while True:
        try:
            share = next(work)
        except StopIteration as end:
            validation = end.value
            break
        yield replace(report, done=0.99 * share)
    validated = {ScoredSet.VALIDATED: Assessment.of(solution, ScoredSet.VALIDATED, validation)}
    yield ErrorReport(solution, folds, report.assessments | validated, validation, 1.0)


def _validating(solution: Solution, folds: Folds, checkpoint: Checkpoint) -> Work[Validation]:
    predictor = solution.predictor
    assert predictor
    known = _VALIDATIONS.get(predictor)
    if known and known[0] == folds:
        return known[1]
    document = solution.document
    _, target, weights = document.problem
    validation = yield from validating(
        predictor,
        target,
        weights,
        folds,
        checkpoint,
        scaling=document.scaling_kind,
        divisors=document.divisors,
    )
    _VALIDATIONS[predictor] = (folds, validation)
    return validation
