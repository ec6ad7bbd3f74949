"""`svmgui fit`."""

import argparse
import math
import sys

from svmgui.cli.data_options import add_data_options, load
from svmgui.cli.model_options import NOT_CERTIFIED, add_model_options, configured, exit_status, solved
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.files.disk import blaming
from svmgui.files.writers import report
from svmgui.svm.learners.registry import LEARNERS


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmgui fit", description="Print the solution.")
    add_model_options(parser)
    add_data_options(parser)
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    parser.add_argument("--cv", metavar="N|loo", help="also cross-validate, with N folds or leave-one-out")
    parser.add_argument("--against", choices=LEARNERS, help="also train another learner on the same points")
    return parser


def run(options: argparse.Namespace) -> int:
    with blaming(options.file):
        loaded = load(options)
        solution = solved(configured(loaded.document, options))
        cv_error, caveats = (None, []) if options.cv is None else _cross_validated(solution, options.cv)
        against = report.Against.of(solution, LEARNERS[options.against]) if options.against else None
    solution = solution.with_bias_penalized()
    print(
        report.json_report(solution, loaded.about, cv_error, caveats, against)
        if options.json
        else report.text_report(solution, loaded.summary, cv_error, caveats, against)
    )
    return NOT_CERTIFIED if cv_error is not None and math.isnan(cv_error) else exit_status(solution)


def _cross_validated(solution: Solution, folds: str) -> tuple[float, list[str]]:
    """The error, and what must be said beside it."""
    from svmgui.document.caveats import validation_caveats
    from svmgui.svm.analysis.validation import checked_folds, validate

    if solution.document.settings.penalizes:
        raise UserError("--cv does not go with --penalize-bias")
    assert solution.predictor
    document = solution.document
    validation = validate(
        solution.predictor,
        *document.problem[1:],
        checked_folds(folds),
        scaling=document.scaling_kind,
        divisors=document.divisors,
    )
    if not validation.solved:
        print(f"svmgui: cross-validation: {validation.explanation}", file=sys.stderr)
    return validation.error, validation_caveats(solution.document, validation)
