"""The options that say how FILE is read, which `fit` and `export` share."""

import argparse
import sys
from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path

from svmgui.document import edits
from svmgui.document.document import MAX_CLASSES, Document
from svmgui.document.scaling import rescale, scaled_name, standardize
from svmgui.document.screen import Screen, screen_of
from svmgui.errors import UserError
from svmgui.files.disk import blaming
from svmgui.files.readers.reading import read_file
from svmgui.files.saved import Saved
from svmgui.files.tables.choice import Choice, find_column, find_columns, guess_choice
from svmgui.files.tables.matching import add_test_set
from svmgui.files.tables.points import Points, extract, sampled, skipped_text
from svmgui.files.tables.stated import account_of, table_of
from svmgui.files.tables.table import Layout, Note, Table
from svmgui.svm.kernels.from_text import KERNELS
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.scaling import MIN_MAX, STANDARD
from svmgui.svm.tasks.registry import TASKS, task_named

_ABOUT = ("features", "label", "classes", "positive", "negative", "unused", "skipped")


@dataclass(frozen=True)
class Loaded:
    """FILE, as the options say to read it."""

    document: Document  # with the file's own settings, and the task that was given or guessed
    screen: Screen
    summary: str  # one line: what was taken from the file
    about: dict[str, object]  # the JSON report's keys that describe the data
    is_table: bool
    source: tuple[Table, Choice] | None = None  # the table, and how it was read


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 2:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 2, not {text}")
    return int(text)


def add_data_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a saved document or a table")
    add = parser.add_argument_group("data (a column is a name, or a number from 1)").add_argument
    add("--task", choices=list(TASKS), help="default: guessed from the table")
    add("--features", metavar="A,B", help="any columns, or 'all' those of numbers; default: the first two")
    add("--label", metavar="COLUMN", help="the class column, or the target of a regression")
    add("--positive", metavar="LABEL", help="the class that is +1")
    add("--negative", metavar="LABEL", help="the class that is -1; default: all the others")
    add("--multiclass", choices=("ovo", "ovr"), help="keep all classes: one against one, or against the rest")
    add("--weights", metavar="COLUMN", help="each point's weight")
    add("--test", type=Path, metavar="FILE", help="test points, with the same columns")
    add("--standardize", action="store_true", help="scale features to mean 0, deviation 1")
    add("--min-max", action="store_true", help="scale features to run from -1 to 1")
    add("--sample", type=_count, metavar="N", help="use a seeded random sample of N points")
    add("--transpose", action="store_true", help="each column of the file is a sample")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row holds names")
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1250; default: guessed")


def load(options: Namespace) -> Loaded:
    """What the user must be told goes to the standard error."""
    if options.standardize and options.min_max:
        raise UserError("--standardize does not go with --min-max; choose one")
    layout = Layout(options.encoding, options.transpose, options.header)
    content = read_file(options.file, layout=layout)
    source = None
    if isinstance(content, Table):
        source = content, _choice(options, content, Choice())
        points = extract(*source)
        screen = screen_of(points.document)
    else:
        points, screen = _from_saved(options, content)
    if (
        options.multiclass
        and len(points.classes) > MAX_CLASSES
        and not (options.positive or options.negative)
    ):
        raise UserError(f"--multiclass takes up to {MAX_CLASSES} classes, and it has {len(points.classes):,}")
    if options.multiclass:
        points = replace(points, document=edits.configure(points.document, multiclass=options.multiclass))
    if options.min_max:
        points = _with_min_max(points)
        screen = replace(screen, bounds=screen_of(points.document).bounds)
    if options.test:
        points = _with_test_set(points, options.test, layout, source)
    if remarks := points.told(notes := list(map(str, points.notes))):
        print(f"svmgui: {options.file}: {remarks}", file=sys.stderr)
    about = {name: getattr(points, name) for name in _ABOUT} | {"notes": notes}
    return Loaded(points.document, screen, points.summary, about, source is not None, source)


def _with_min_max(points: Points) -> Points:
    if points.document.reads is not Reads.NUMBERS:
        raise UserError("--min-max needs features that are numbers")
    features = tuple(scaled_name(name, MIN_MAX) for name in points.features)
    return replace(points, document=rescale(points.document, MIN_MAX), features=features)


def _choice(options: Namespace, table: Table, usual: Choice) -> Choice:
    """The options, then what is `usual` for the file, then guesses."""
    label, weights = (
        None if word is None else find_column(table, word) for word in (options.label, options.weights)
    )
    features = tuple(at for at in usual.features if at not in (label, weights))
    if options.features:
        features = () if options.features == "all" else find_columns(table, options.features)
    for_texts = options.kernel in KERNELS and KERNELS[options.kernel]().reads is Reads.TEXTS
    task = usual.task if label is None else None
    reads = None if options.features else usual.reads
    given = Choice(
        task=task_named(options.task) if options.task else task,
        label=label,
        features=features,
        reads=Reads.TEXTS if for_texts else reads,
        weights=weights,
        positive=options.positive,
        negative=options.negative,
        several=usual.several or bool(options.multiclass),
        scaling=STANDARD if options.standardize else None,
        sample=options.sample,
    )
    return guess_choice(table, given, every=options.features == "all")


def _from_saved(options: Namespace, saved: Saved) -> tuple[Points, Screen]:
    document, screen = saved.document, saved.screen
    if options.transpose:
        raise UserError("a saved document cannot be transposed")
    if any((options.features, options.label, options.positive, options.negative, options.weights)):
        table, usual = table_of(document)
        points = extract(table, _choice(options, table, usual))
        made, settings = points.document, document.settings
        settings = replace(
            settings,
            task=made.task,
            class_weights=tuple(_class_weight(document, name) for name in made.classes)
            if settings.class_weights
            else (),
        )
        made = replace(made, features_selected=document.features_selected and not options.features)
        made = replace(made, settings=settings) if made.reads is document.reads else made
        return replace(points, document=replace(made, credit=document.credit)), screen_of(made)
    document = edits.configure(document, task=task_named(options.task or document.task))
    if options.standardize:
        document = standardize(document)
        screen = replace(screen, bounds=screen_of(document).bounds)
    taken = sampled(document, options.sample) if options.sample else document
    return replace(account_of(document), document=taken), screen


def _class_weight(document: Document, name: str) -> float:
    return dict(zip(document.classes, document.settings.class_weights, strict=False)).get(name, 1.0)


def _with_test_set(points: Points, path: Path, layout: Layout, source: tuple[Table, Choice] | None) -> Points:
    document = points.document
    notes = []
    if document.held_out.any():
        notes.append(Note(f"its own test points gave way to those of {path.name}"))
    with blaming(path):
        added = add_test_set(
            edits.keep(document, document.training_points),
            read_file(path, layout=replace(layout, header=None)),
            source,
        )
    if added.skipped:
        notes.append(Note(f"in {path.name}, skipped {skipped_text(added.skipped)}"))
    notes += [Note(f"in {path.name}, {text}", option) for text, option in added.notes]
    return replace(points, document=added.document, notes=(*points.notes, *notes))
