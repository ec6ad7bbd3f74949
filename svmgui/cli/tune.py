"""`svmgui tune`."""

import argparse
import json
import math
import sys
from dataclasses import replace
from pathlib import Path

from svmgui.cli.data_options import add_data_options, load
from svmgui.cli.model_options import NOT_CERTIFIED, add_model_options, configured, exit_status, solved
from svmgui.cli.progress import INTERRUPTED, with_progress_bar
from svmgui.document.caveats import held_out_caveats, selection_caveats
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.files.disk import blaming, write_atomically
from svmgui.files.endings import DOCUMENT
from svmgui.files.saved import dump_saved
from svmgui.scene.text.results import error_text
from svmgui.scene.views.evaluation.grid import map_search
from svmgui.scene.views.evaluation.labels import search_caption
from svmgui.scene.views.evaluation.ranges import map_parameters, with_values
from svmgui.scene.views.notices import notice_of
from svmgui.svm.analysis.scoring import score
from svmgui.svm.analysis.validation import checked_folds


def parser() -> argparse.ArgumentParser:
    tune = argparse.ArgumentParser(
        prog="svmgui tune", description="Find the parameters with the least cross-validated error."
    )
    tune.add_argument(
        "-o", "--output", type=Path, metavar=f"BEST{DOCUMENT.ending}", help="save the best model's document"
    )
    tune.add_argument("--json", action="store_true", help="print the result as JSON")
    tune.add_argument("--cv", metavar="N|loo", help="N folds or leave-one-out; default: 5")
    add_model_options(tune)
    add_data_options(tune)
    return tune


def run(options: argparse.Namespace) -> int:
    try:
        with blaming(options.file):
            return _tune(options)
    except KeyboardInterrupt:
        print("svmgui: the search was stopped", file=sys.stderr)
        return INTERRUPTED


def _tune(options: argparse.Namespace) -> int:
    loaded, out = load(options), options.output
    if out:
        _check_output(out, [options.test, options.file if loaded.is_table else None])
    document, evaluation = configured(loaded.document, options), loaded.screen.evaluation
    if options.cv is not None:
        evaluation = replace(evaluation, folds=checked_folds(options.cv))
    if not document.task.can_be_tuned:
        raise UserError(f"without labels no setting is best, so the task {document.task} cannot be tuned")
    if document.settings.penalizes:
        raise UserError("tune does not go with --penalize-bias")
    if not (first := solved(document)).keys and (notice := notice_of(first)):
        raise UserError(notice.text)
    for name in map_parameters(evaluation, document.model):
        if getattr(options, name) is not None and name != "nu":  # --nu also chooses the method
            print(f"svmgui: {name} is searched, so its given value is not used", file=sys.stderr)
    tuning = with_progress_bar("Searching", map_search(document, evaluation), lambda step: step.done)
    if tuning.winner is None:
        print(f"svmgui: no setting has a certified fit. {search_caption(tuning, 'Causes')}", file=sys.stderr)
        return NOT_CERTIFIED
    settings, cv_error = tuning.winner
    best = solved(with_values(document, settings))
    if out:
        write_atomically(out, dump_saved(best.document, replace(loaded.screen, evaluation=evaluation)))
    has_tests = bool(document.held_out.any())
    caveats = selection_caveats(document) + held_out_caveats(document)
    if options.json:
        test_error = best.test_error if has_tests and math.isfinite(best.test_error) else None
        found = {"cv_error": cv_error, "test_error": test_error, "at_edge": bool(tuning.at_edge)}
        told = {"caveats": caveats} if caveats else {}
        print(json.dumps(settings | found | {"status": best.status} | loaded.about | told))
    else:
        print(loaded.summary)
        print(search_caption(tuning, "Settings left out").replace("\xa0", " "))
        if has_tests and best.solved:
            print(_test_line(best))
        for caveat in caveats:
            print(caveat)
    return exit_status(best)


def _check_output(out: Path, imported: list[Path | None]) -> None:
    """Before the search, whose time would otherwise be lost."""
    if not DOCUMENT.matches(out):
        raise UserError(f"the best model is saved as a document, so {out} must end in {DOCUMENT.listed}")
    if not out.parent.is_dir():
        raise UserError(f"there is no folder {out.parent}")
    if out.exists() and any(path and out.samefile(path) for path in imported):
        raise UserError("this is the imported file, which is never overwritten; choose another name after -o")


def _test_line(best: Solution) -> str:
    document, held = best.document, best.document.held_out
    line = f"Test {document.task.error_name}: {error_text(document.task, best.test_error)}"
    if best.predictor and document.class_names:
        scores = score(best.predictor, best.scores[held], document.targets[held])
        line += f" ({len(scores) - scores.errors:,} of {len(scores):,} right)"
    return f"{line}."
