"""The options that say how FILE is read, which `fit` and `export` share."""

import argparse
import sys
from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from svmgui.document import edits
from svmgui.document.model import Document
from svmgui.document.view import View, view_of
from svmgui.files.readers.reading import read_file
from svmgui.files.saved import Saved
from svmgui.files.tables.choice import (
    Choice,
    Points,
    extract,
    find_column,
    find_columns,
    guess_choice,
    listed,
)
from svmgui.files.tables.guess import feature_columns
from svmgui.files.tables.table import Table
from svmgui.files.writers.spreadsheet import table_of


@dataclass(frozen=True)
class Loaded:
    document: Document  # with the file's own settings, and the task that was given or guessed
    view: View
    summary: str  # one line: what was taken from the file
    about: dict[str, Any]  # the JSON report's keys that describe the data
    is_table: bool


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 2:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 2, not {text}")
    return int(text)


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a saved document or a table")
    data = parser.add_argument_group("data (a column is a name, or a number from 1)")
    data.add_argument(
        "--features", metavar="A,B", help="the feature columns; `fit` also takes more, or 'all'"
    )
    data.add_argument("--label", metavar="COLUMN", help="the class column")
    data.add_argument("--positive", metavar="LABEL", help="the class that is +1")
    data.add_argument("--negative", metavar="LABEL", help="the class that is -1; default: all the others")
    data.add_argument("--standardize", action="store_true", help="scale features to mean 0, deviation 1")
    data.add_argument("--sample", type=_count, metavar="N", help="use a seeded random sample of N points")


def _points(options: Namespace, content: Saved | Table) -> Points:
    table = table_of(content.document) if isinstance(content, Saved) else content
    label = None if options.label is None else find_column(table, options.label)
    named = find_columns(table, options.features) if options.features not in (None, "all") else ()
    guess = guess_choice(table, label, named)
    features = tuple(feature_columns(table, guess.label)) if options.features == "all" else guess.features
    choice = Choice(
        features, guess.label, options.positive, options.negative, options.standardize, options.sample
    )
    points = extract(table, choice)
    if points.remarks:
        print(f"svmgui: {options.file}: {points.remarks}", file=sys.stderr)
    return points


def columns_taken(points: Points) -> str:
    others = [f"{label} ({count:,})" for label, count in points.classes.items() if label != points.positive]
    negative = (
        points.negative if points.negative in points.classes else f"{points.negative}: {listed(others)}"
    )
    return (
        f"{len(points.y):,} points; features {', '.join(points.features)}; "
        f"label {points.label}: +1 is {points.positive}, -1 is {negative}"
    )


def load(options: Namespace) -> Loaded:
    """What the user must be told goes to the standard error."""
    content = read_file(options.file)
    points = _points(options, content)
    about = {
        name: getattr(points, name)
        for name in ("features", "label", "classes", "positive", "negative", "skipped")
    }
    document = points.document()
    view = view_of(document)
    if isinstance(content, Saved):
        document = replace(document, settings=content.document.settings)
        if not any((options.features, options.label, options.positive, options.negative)):
            document, view = content.document, content.view
            document = edits.sample(document, options.sample) if options.sample else document
            if options.standardize:
                document = edits.standardize(document)
                view = replace(view, bounds=view_of(document).bounds)
    return Loaded(document, view, columns_taken(points), about, isinstance(content, Table))
