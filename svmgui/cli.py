"""The command line's arguments. Qt is imported only for the window and for figures."""

import argparse
import io
import math
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import svmgui
from svmgui.document.model import Lift
from svmgui.scene.drawing.theme import THEMES
from svmgui.svm.kernels.table import KERNELS

BAD_INPUT = 2
VIEWS = ("plane", "lift", "gram", "path", "map")
_COMMANDS = """\
commands:
  svmgui fit FILE [OPTIONS] [--json]     print the solution
  svmgui export FILE -o OUT [OPTIONS]    write a figure, the points or a script
  svmgui lessons [FILE]                  list the lessons, or check one

Each has its own --help. Exit status: 0 done, 1 no certified solution, 2 bad input."""


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmgui",
        description="Click in points and watch a support vector machine follow.",
        epilog=_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a saved document or a table")
    parser.add_argument("--lesson", metavar="NAME|FILE", help="start a lesson")
    parser.add_argument("--present", action="store_true", help="start in presentation mode")
    parser.add_argument("--version", action="version", version=f"svmgui {svmgui.__version__}")
    return parser


def _positive(text: str) -> float:
    if not 0 < (value := float(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"must be greater than 0, not {text}")
    return value


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 2:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 2, not {text}")
    return int(text)


def _problem_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("file", type=Path, metavar="FILE", help="a saved document or a table")
    model = parser.add_argument_group("model (overrides a saved document's settings)")
    model.add_argument("--kernel", choices=KERNELS, help="default: linear")
    margin = model.add_mutually_exclusive_group()
    margin.add_argument("-C", type=float, help="the price of slack; default: 1")
    margin.add_argument("--hard", action="store_true", help="the hard margin")
    model.add_argument("--gamma", type=float, help="default: 1")
    model.add_argument("--degree", type=int, help="default: 3")
    model.add_argument("--coef0", type=float, help="default: 1")
    model.add_argument("--penalize-bias", action="store_true", help="add b^2/2 to the linear hard margin")
    data = parser.add_argument_group("data (a column is a name, or a number from 1)")
    data.add_argument(
        "--features", metavar="A,B", help="the feature columns; `fit` also takes more, or 'all'"
    )
    data.add_argument("--label", metavar="COLUMN", help="the class column")
    data.add_argument("--positive", metavar="LABEL", help="the class that is +1")
    data.add_argument("--negative", metavar="LABEL", help="the class that is -1; default: all the others")
    data.add_argument("--standardize", action="store_true", help="scale features to mean 0, deviation 1")
    data.add_argument("--sample", type=_count, metavar="N", help="use a seeded random sample of N points")
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmgui")
    commands = parser.add_subparsers(dest="command")
    fit = commands.add_parser("fit", parents=[_problem_parser()], description="Print the solution.")
    fit.add_argument("--json", action="store_true", help="print it as JSON")
    export = commands.add_parser("export", parents=[_problem_parser()], description="Write a figure or data.")
    endings = ".png .svg .pdf .json .csv .libsvm .py .R"
    export.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=f"ends in {endings}")
    export.add_argument("--view", choices=VIEWS, default="plane", help="which figure")
    export.add_argument("--lift", choices=list(map(str, Lift)), help="the height in --view lift")
    export.add_argument("--theme", choices=THEMES, default="light")
    export.add_argument("--scale", type=_positive, default=2.0, help="a PNG's size, in units of 800 x 600")
    export.add_argument("--results", action="store_true", help="add alpha, xi, f(x) and role to a CSV")
    lessons = commands.add_parser("lessons", description="List the lessons, or check one.")
    lessons.add_argument("file", nargs="?", metavar="FILE")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    is_command = arguments[:1] in (["fit"], ["export"], ["lessons"])
    options = (_command_parser() if is_command else _window_parser()).parse_args(arguments)
    try:
        if is_command:
            from svmgui import commands

            return commands.run(options)
        from svmgui.qt.startup.launch import run_window

        return run_window(options.file, options.lesson, options.present)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ValueError, OSError) as error:
        print(f"svmgui: {error}", file=sys.stderr)
        return BAD_INPUT
