"""`svmgui` with no command: the window."""

import argparse
from pathlib import Path

from svmgui.version import VERSION

_COMMANDS = """\
commands:
  svmgui fit FILE [OPTIONS] [--json]     print the solution
  svmgui predict FILE NEW -o OUT.csv     write the predictions for new rows
  svmgui tune FILE [-o BEST.svmgui]      find the best C and gamma
  svmgui trials SHAPE|FILE [--repeat T]  repeat the fit on other samples
  svmgui export FILE -o OUT [OPTIONS]    write a figure, the points or a script
  svmgui lessons [FILE]                  list the lessons, or check one
  svmgui export LESSON -o OUT.pdf        write a handout
  svmgui mark LESSON FILE...             mark handed-in files, as CSV

Each has its own --help. Exit status: 0 done, 1 no certified solution, 2 bad input."""


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmgui",
        description="Click in points and watch a support vector machine follow.",
        epilog=_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a document, a lesson, a table or hand-ins"
    )
    parser.add_argument("--lesson", metavar="NAME|FILE", help="start a lesson")
    parser.add_argument("--present", action="store_true", help="start in presentation mode")
    parser.add_argument("--version", action="version", version=f"svmgui {VERSION}")
    return parser


def run(options: argparse.Namespace) -> int:
    from svmgui.qt.startup.launch import run_window  # not for --help and --version

    return run_window(options.file, options.lesson, options.present)
