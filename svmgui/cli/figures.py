"""The options of `export` for figures and recordings, and the painting of them."""

import argparse
import math
from argparse import Namespace
from dataclasses import replace

from svmgui.cli.model_options import number
from svmgui.document.screen import Lift, Screen
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.qt.startup.launch import start_without_display
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.captions import with_settings
from svmgui.scene.views.evaluation import animation
from svmgui.scene.views.evaluation.settings import EvaluationSettings, ScoredSet
from svmgui.scene.views.kind import Scene
from svmgui.scene.views.registry import VIEWS
from svmgui.svm.analysis.validation import checked_folds, finished
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.ranges import Range

RECORDING = ".gif"


def _positive(text: str) -> float:
    if not 0 < (value := number(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"must be greater than 0, not {text}")
    return value


def add_figure_options(parser: argparse.ArgumentParser) -> None:
    figure = parser.add_argument_group("figures")
    figure.add_argument("--view", choices=VIEWS, default="plane", help="which figure")
    figure.add_argument("--lift", choices=list(map(str, Lift)), help="the height in --view lift")
    figure.add_argument("--focus", type=int, metavar="N", help="which of several machines, from 1")
    figure.add_argument("--theme", choices=THEMES, default="light")
    figure.add_argument("--scale", type=_positive, default=2.0, help="a PNG's size, in units of 800 x 600")
    figure.add_argument("--caption", action="store_true", help="write the settings above the figure")
    figure.add_argument("--sweep", choices=PARAMETERS, help="the parameter of a GIF, or of --view curve")
    figure.add_argument("--range", type=number, nargs=2, metavar=("LOW", "HIGH"), help="of that parameter")
    figure.add_argument("--cv", metavar="N|loo", help="judge by cross-validation with these folds")


def _plan(solution: Solution, options: Namespace) -> EvaluationSettings:
    document = solution.document
    if options.sweep:
        animation.check_sweepable(options.sweep, document)
    evaluation = EvaluationSettings(scored=ScoredSet.TEST, swept=options.sweep or "")
    if options.cv is not None:
        evaluation = replace(evaluation, folds=checked_folds(options.cv), scored=ScoredSet.VALIDATED)
    if options.range:
        evaluation = replace(
            evaluation, ranges=(Range(evaluation.curve_range(document).name, *options.range),)
        )
    return evaluation


def painted(solution: Solution, screen: Screen, ending: str, options: Namespace) -> bytes:
    document, kind = solution.document, VIEWS[options.view]
    if not kind.applies(document):
        views = ", ".join(name for name, each in VIEWS.items() if each.applies(document))
        raise UserError(f"the view {kind.name} does not apply to this model and these points; try {views}")
    if ending == RECORDING and kind.name != "plane":
        raise UserError(f"a GIF shows the plane, not the view {kind.name}")
    if options.sweep and ending != RECORDING and kind.name != "curve":
        raise UserError("--sweep needs a name that ends in .gif, or --view curve")
    scene = Scene(solution, screen, THEMES[options.theme], evaluation=_plan(solution, options))
    start_without_display()
    from svmgui.qt.render.export import figure_bytes
    from svmgui.qt.render.gif import gif_steps

    if ending == RECORDING:
        return bytes(
            finished(gif_steps(scene, animation.sweep(document, scene.evaluation.curve_range(document))))
        )
    drawing = (with_settings(kind) if options.caption else kind).prepare(scene)
    return figure_bytes(drawing, scene.theme, ending, options.scale)
