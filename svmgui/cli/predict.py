"""`svmgui predict`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from svmgui.cli.data_options import add_data_options, load
from svmgui.cli.model_options import NOT_CERTIFIED, add_model_options, configured, exit_status, solved
from svmgui.errors import UserError
from svmgui.files.disk import blaming, same_file, write_atomically
from svmgui.files.readers.reading import read_file
from svmgui.files.tables.new_rows import as_table, layout_for, match_rows
from svmgui.files.writers.predictions import dump_predictions, predict_rows


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmgui predict", description="Fit FILE, and predict NEW's rows.")
    add_model_options(parser)
    add_data_options(parser)
    parser.add_argument("new", type=Path, metavar="NEW", help="a table with the columns that the model reads")
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.csv", help="default: the standard output")
    return parser


def run(options: argparse.Namespace) -> int:
    output = options.output
    if output and any(path and same_file(output, path) for path in (options.file, options.new, options.test)):
        raise UserError(f"{output} is one of the files to read, so it is not overwritten")
    with blaming(options.file):
        loaded = load(options)
        document = configured(loaded.document, options)
    with blaming(options.new):
        layout = replace(layout_for(document), encoding=options.encoding, transposed=options.transpose)
        table = as_table(read_file(options.new, layout=layout))
        rows = match_rows(document, table, loaded.source)
    with blaming(options.file):
        solution = solved(document).with_bias_penalized()
    try:
        predictions = predict_rows(solution, rows)
    except UserError as refusal:
        print(f"svmgui: {options.file}: {refusal}", file=sys.stderr)
        return NOT_CERTIFIED
    data = dump_predictions(predictions)
    if output:
        write_atomically(output, data)
    else:
        print(data.decode("utf-8-sig").replace("\r\n", "\n"), end="")
    print(f"svmgui: {options.file}: {loaded.summary}", file=sys.stderr)
    print(f"svmgui: {options.new}: {predictions.summary} {predictions.warning}".rstrip(), file=sys.stderr)
    return exit_status(solution)
