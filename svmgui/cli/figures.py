"""The options of `export` for figures and recordings, and the painting of them."""

import argparse
import math
from argparse import Namespace
from dataclasses import replace

from svmgui.cli.model_options import number
from svmgui.document.document import Document
from svmgui.document.evaluation import EvaluationSettings, ScoredSet
from svmgui.document.screen import Lift, Screen
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.files.writers.spreadsheet import dump_numbers
from svmgui.qt.startup.launch import start_without_display
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.evaluation import animation
from svmgui.scene.views.evaluation.ranges import curve_range
from svmgui.scene.views.registry import VIEWS
from svmgui.scene.views.view import Scene
from svmgui.svm.analysis.validation import checked_folds
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.progress import finished, last_of
from svmgui.svm.ranges import Range

RECORDING = ".gif"


def _positive(text: str) -> float:
    if not 0 < (value := number(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"must be greater than 0, not {text}")
    return value


def add_figure_options(parser: argparse.ArgumentParser) -> None:
    figure = parser.add_argument_group("figures")
    figure.add_argument("--view", choices=VIEWS, default="plane", help="which figure or page")
    figure.add_argument("--lift", choices=list(map(str, Lift)), help="the height in --view lift")
    figure.add_argument("--focus", type=int, metavar="N", help="which of several machines, from 1")
    figure.add_argument("--theme", choices=THEMES, default="light")
    figure.add_argument("--scale", type=_positive, default=2.0, help="a PNG's size, in units of 800 x 600")
    figure.add_argument("--caption", action="store_true", help="write the settings above the figure")
    figure.add_argument("--sweep", choices=PARAMETERS, help="the parameter of a GIF, or of --view curve")
    figure.add_argument("--range", type=number, nargs=2, metavar=("LOW", "HIGH"), help="of that parameter")
    figure.add_argument("--cv", metavar="N|loo", help="score by cross-validation with these folds")


def _evaluation(screen: Screen, document: Document, options: Namespace) -> EvaluationSettings:
    """The screen's, with the options laid over it. Where it has none of its own, test points are scored."""
    settings = screen.evaluation
    if settings == EvaluationSettings():
        settings = replace(settings, scored=ScoredSet.TEST)
    if options.sweep:
        animation.check_sweepable(options.sweep, document)
        settings = replace(settings, swept=options.sweep)
    if options.cv is not None:
        settings = replace(settings, folds=checked_folds(options.cv), scored=ScoredSet.VALIDATED)
    if options.range:
        settings = replace(settings, ranges=(Range(curve_range(settings, document).name, *options.range),))
    return settings


def tabulated(solution: Solution, screen: Screen, options: Namespace) -> bytes:
    """The numbers of a view, as CSV."""
    view, evaluation = VIEWS[options.view], _evaluation(screen, solution.document, options)
    scene = Scene(solution, replace(screen, evaluation=evaluation), THEMES[options.theme])
    return dump_numbers(view.numbers(last_of(view.compute(scene))))


def painted(solution: Solution, screen: Screen, ending: str, options: Namespace) -> bytes:
    document, view = solution.document, VIEWS[options.view]
    if not view.can_be_exported(document):
        views = ", ".join(name for name, each in VIEWS.items() if each.applies(document))
        raise UserError(f"the view {view.name} does not apply to this model and these points; try {views}")
    if ending == RECORDING and view.name != "plane":
        raise UserError(f"a GIF shows the plane, not the view {view.name}")
    if options.sweep and ending != RECORDING and view.name != "curve":
        raise UserError("--sweep needs a name that ends in .gif, or --view curve")
    evaluation = _evaluation(screen, document, options)
    scene = Scene(solution, replace(screen, evaluation=evaluation), THEMES[options.theme])
    start_without_display()
    from svmgui.qt.render.export import exporting
    from svmgui.qt.render.gif import gif_steps

    if ending == RECORDING:
        return finished(gif_steps(scene, animation.sweep(document, curve_range(evaluation, document))))
    return finished(exporting(view, scene, ending, options.scale, options.caption))
