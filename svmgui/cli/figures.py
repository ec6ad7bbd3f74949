"""The options of `export` for figures and recordings, and the painting of them."""

import argparse
import math
from argparse import Namespace
from dataclasses import replace

from svmgui.cli.model_options import number
from svmgui.document.solution import Solution
from svmgui.document.view import Lift, View
from svmgui.qt.startup.launch import start_without_display
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.captions import with_settings
from svmgui.scene.views.kind import Scene
from svmgui.scene.views.table import VIEWS
from svmgui.scene.views.tuning import film
from svmgui.scene.views.tuning.plan import Judged, Plan
from svmgui.svm.analysis.survey import Range
from svmgui.svm.analysis.validation import checked_folds, finished
from svmgui.svm.parameters import PARAMETERS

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


def _plan(solution: Solution, options: Namespace) -> Plan:
    document = solution.document
    if options.sweep:
        film.check_sweepable(options.sweep, document)
    plan = Plan(judged=Judged.TEST, swept=options.sweep or "")
    if options.cv is not None:
        plan = replace(plan, folds=checked_folds(options.cv), judged=Judged.VALIDATED)
    if options.range:
        plan = replace(plan, ranges=(Range(plan.curve_range(document).name, *options.range),))
    return plan


def painted(solution: Solution, view: View, ending: str, options: Namespace) -> bytes:
    document, kind = solution.document, VIEWS[options.view]
    if not kind.applies(document):
        views = ", ".join(name for name, each in VIEWS.items() if each.applies(document))
        raise ValueError(f"the view {kind.name} does not apply to this model and these points; try {views}")
    if ending == RECORDING and kind.name != "plane":
        raise ValueError(f"a GIF shows the plane, not the view {kind.name}")
    if options.sweep and ending != RECORDING and kind.name != "curve":
        raise ValueError("--sweep needs a name that ends in .gif, or --view curve")
    scene = Scene(solution, view, THEMES[options.theme], plan=_plan(solution, options))
    start_without_display()
    from svmgui.qt.render.export import figure_bytes
    from svmgui.qt.render.gif import gif_steps

    if ending == RECORDING:
        return bytes(finished(gif_steps(scene, film.sweep(document, scene.plan.curve_range(document)))))
    drawing = (with_settings(kind) if options.caption else kind).prepare(scene)
    return figure_bytes(drawing, scene.theme, ending, options.scale)
