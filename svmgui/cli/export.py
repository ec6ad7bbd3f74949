"""`svmgui export`."""

import argparse
import math
import sys
from dataclasses import replace
from pathlib import Path

from svmgui.cli.data_options import add_data_options, load
from svmgui.cli.model_options import DONE, add_model_options, configured, exit_status, number, solved
from svmgui.document.view import Lift
from svmgui.files.disk import blaming, write_atomically
from svmgui.files.writers import exports, report
from svmgui.files.writers.libsvm import libsvm_remarks
from svmgui.files.writers.scripts import LIBRARIES
from svmgui.qt.startup.launch import export_figure
from svmgui.scene.drawing.theme import THEMES
from svmgui.scene.views.table import VIEWS


def _positive(text: str) -> float:
    if not 0 < (value := number(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"must be greater than 0, not {text}")
    return value


def parser() -> argparse.ArgumentParser:
    export = argparse.ArgumentParser(prog="svmgui export", description="Write a figure or data.")
    add_model_options(export)
    add_data_options(export)
    endings = ".png .svg .pdf .json .csv .libsvm .py .R"
    export.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=f"ends in {endings}")
    export.add_argument("--view", choices=VIEWS, default="plane", help="which figure")
    export.add_argument("--lift", choices=list(map(str, Lift)), help="the height in --view lift")
    export.add_argument("--theme", choices=THEMES, default="light")
    export.add_argument("--scale", type=_positive, default=2.0, help="a PNG's size, in units of 800 x 600")
    export.add_argument("--results", action="store_true", help="add alpha, xi, f(x) and role to a CSV")
    export.add_argument("--script", choices=LIBRARIES, default="quadprog", help="what a .py script calls")
    return export


def run(options: argparse.Namespace) -> int:
    with blaming(options.file):
        return _export(options)


def _export(options: argparse.Namespace) -> int:
    out, ending = options.output, options.output.suffix.lower()
    if ending not in (known := exports.FIGURE_ENDINGS + exports.DATA_ENDINGS):
        raise ValueError(f"cannot tell which format {out} is to have: end it with one of {' '.join(known)}")
    loaded = load(options)
    if loaded.is_table and out.exists() and out.samefile(options.file):
        raise ValueError(
            "this is the imported file, which is never overwritten; choose another name after -o"
        )
    if loaded.is_table:
        print(loaded.summary)
    document = configured(loaded.document, options)
    view = replace(loaded.view, lift=Lift(options.lift or loaded.view.lift))
    if ending in exports.LIBSVM_ENDINGS and (remarks := libsvm_remarks(document)):
        print(f"svmgui: {out}: {remarks}", file=sys.stderr)
    is_figure = ending in exports.FIGURE_ENDINGS
    if not (is_figure or options.results or ending in exports.SCRIPT_ENDINGS):
        write_atomically(out, exports.dump_data(ending, document, view))
        return DONE
    if is_figure and not VIEWS[options.view].applies(document):
        views = ", ".join(name for name, kind in VIEWS.items() if kind.applies(document))
        raise ValueError(
            f"the view {options.view} does not apply to this model and these points; try {views}"
        )
    solution = solved(document).focused(view.focus)
    if is_figure:
        data = export_figure(options.view, solution, view, options.theme, ending, options.scale)
    else:
        data = exports.dump_data(ending, document, view, solution, options.script)
    write_atomically(out, data)
    if status := exit_status(solution):
        print(f"svmgui: {options.file}: {report.verdict(solution)}", file=sys.stderr)
    return status
