"""`svmgui trials`."""

import argparse
import json
import math
import sys
from dataclasses import replace
from pathlib import Path

from svmgui.cli.data_options import add_data_options, load
from svmgui.cli.model_options import DONE, NOT_CERTIFIED, add_model_options, configured, number
from svmgui.cli.progress import INTERRUPTED, with_progress_bar
from svmgui.document import edits
from svmgui.document.caveats import trial_caveats
from svmgui.document.datasets import generate
from svmgui.document.document import Document
from svmgui.document.evaluation import TrialSettings
from svmgui.document.samples import samples_for
from svmgui.document.scaling import rescale
from svmgui.document.shapes import SHAPES
from svmgui.document.trials import Trials, learning_curve, repeated
from svmgui.errors import UserError
from svmgui.files.disk import blaming, write_atomically
from svmgui.files.writers.spreadsheet import dump_numbers
from svmgui.scene.text.results import bayes_error_text, error_text
from svmgui.scene.views.evaluation.trial_views import LearningCurveView, TrialsView
from svmgui.scene.views.evaluation.trial_words import learner_name, trial_sentences
from svmgui.svm.learners.registry import LEARNERS
from svmgui.svm.scaling import MIN_MAX, STANDARD

_FOR_FILES = (
    "task",
    "features",
    "label",
    "positive",
    "negative",
    "weights",
    "sample",
    "transpose",
    "encoding",
)
_MAX_NOISE = 1e6


def parser() -> argparse.ArgumentParser:
    trials = argparse.ArgumentParser(
        prog="svmgui trials",
        description="Fit the model to fresh samples of a shape, or to random splits of a table.",
        epilog=f"In place of FILE, name a shape: {', '.join(SHAPES)}.",
    )
    add = trials.add_argument
    add("--size", type=int, metavar="N", help="training points; default: 100 of a shape, 70%% of a table")
    add("--repeat", type=int, metavar="T", help=f"the number of trials; default: {TrialSettings.repeat}")
    add("--against", choices=LEARNERS, help="another learner, trained on the same points")
    add("--seed", type=int, metavar="S", help="default: 0")
    add("--noise", type=number, help="of a shape; default: its usual noise")
    add("--curve", action="store_true", help="the learning curve: T trials at each of some sizes up to N")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="OUT.csv",
        help="write the numbers of each trial, or of the curve",
    )
    add("--json", action="store_true", help="print the result as JSON")
    add_model_options(trials)
    add_data_options(trials)
    return trials


def run(options: argparse.Namespace) -> int:
    try:
        return _run(options)
    except KeyboardInterrupt:
        print("svmgui: the trials were stopped", file=sys.stderr)
        return INTERRUPTED


def _run(options: argparse.Namespace) -> int:
    if options.output:
        _check_output(options.output, options.file)
    if options.test:
        raise UserError("trials draw their own test points, so --test does not apply")
    document, settings = _shape(options) if str(options.file) in SHAPES else _file(options)
    document = configured(document, options)
    if options.against and not document.class_names:
        raise UserError(f"--against is for classes, and the task is {document.task}")
    given = {name: getattr(options, name) for name in ("repeat", "against", "seed")}
    given["curve_end" if options.curve else "size"] = options.size
    settings = replace(settings, **{name: value for name, value in given.items() if value is not None})
    work, view = (learning_curve, LearningCurveView()) if options.curve else (repeated, TrialsView())
    trials = with_progress_bar("Trials", work(samples_for(document), settings), view.progress)
    if options.output:
        write_atomically(options.output, dump_numbers(view.numbers(trials)))
    print(json.dumps(_report(trials, settings, options.curve)) if options.json else _text(trials))
    return DONE if trials.certified else NOT_CERTIFIED


def _check_output(out: Path, source: Path) -> None:
    if out.suffix.lower() != ".csv":
        raise UserError(f"the numbers are written as CSV, so {out} must end in .csv")
    if not out.parent.is_dir():
        raise UserError(f"there is no folder {out.parent}")
    if out.exists() and source.exists() and out.samefile(source):
        raise UserError("this is the imported file, which is never overwritten; choose another name after -o")


def _shape(options: argparse.Namespace) -> tuple[Document, TrialSettings]:
    if given := [name for name in _FOR_FILES if getattr(options, name)]:
        raise UserError(f"--{given[0]} is for a file, and {options.file} is a shape")
    if options.noise is not None and not 0 <= options.noise <= _MAX_NOISE:
        raise UserError(f"--noise must be from 0 to {_MAX_NOISE:,.0f}")
    if options.standardize and options.min_max:
        raise UserError("--standardize does not go with --min-max; choose one")
    document = generate(str(options.file), noise=options.noise)
    if options.multiclass:
        document = edits.configure(document, multiclass=options.multiclass)
    scaling = STANDARD if options.standardize else MIN_MAX if options.min_max else None
    return rescale(document, scaling), TrialSettings()


def _file(options: argparse.Namespace) -> tuple[Document, TrialSettings]:
    if not options.file.exists():
        raise UserError(f"{options.file} is no file and no shape; the shapes are {', '.join(SHAPES)}")
    if options.noise is not None:
        raise UserError("--noise is for a shape, not for a file")
    with blaming(options.file):
        loaded = load(options)
    if not options.json:
        print(loaded.summary)
    return loaded.document, loaded.screen.evaluation.trials


def _means(trials: Trials) -> dict[str, object]:
    """Of trials of one size."""
    means = {name: trials.mean(name) for name in ("error", "test_error", "against_error", "support_vectors")}
    means |= {"wins": trials.wins, "ties": trials.ties}
    known = {name: value if math.isfinite(value) else None for name, value in means.items()}
    return {"size": trials.sizes[0], **known, "certified": len(trials.certified), "left_out": trials.failures}


def _report(trials: Trials, settings: TrialSettings, with_curve: bool) -> dict[str, object]:
    curve = list(map(_means, trials.by_size.values()))
    report = curve[-1] | {"bayes_error": trials.bayes_error, "repeat": trials.repeat, "seed": settings.seed}
    if with_curve:
        report["curve"] = curve
    if caveats := trial_caveats(trials.samples.document):
        report["caveats"] = caveats
    return report


def _text(trials: Trials) -> str:
    task, lines = trials.samples.document.task, trial_sentences(trials)
    for size, group in trials.by_size.items():
        if group.certified:
            errors = {"training": "error", "test": "test_error"}
            errors |= {learner_name(trials): "against_error"} if trials.against else {}
            told = ", ".join(
                f"{title} {error_text(task, group.mean(name))}" for title, name in errors.items()
            )
            lines.append(
                f"Means at {size:,} points: {told}; {group.mean('support_vectors'):.1f} support vectors."
            )
    if trials.bayes_error is not None:
        lines.append(f"Bayes {task.error_name}: {bayes_error_text(task, trials.bayes_error)}.")
    return "\n".join(lines)
