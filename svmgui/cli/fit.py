"""`svmgui fit`."""

import argparse

from svmgui.cli.data_options import add_data_options, load
from svmgui.cli.model_options import add_model_options, configured, exit_status, solved
from svmgui.files.disk import blaming
from svmgui.files.writers import report


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmgui fit", description="Print the solution.")
    add_model_options(parser)
    add_data_options(parser)
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    return parser


def run(options: argparse.Namespace) -> int:
    with blaming(options.file):
        loaded = load(options)
        solution = solved(configured(loaded.document, options)).with_bias_penalized()
    print(
        report.json_report(solution, loaded.about)
        if options.json
        else report.text_report(solution, loaded.summary)
    )
    return exit_status(solution)
