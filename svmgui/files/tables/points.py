"""From a table and a choice, to a document and an account of how it was read."""

import math
from collections import Counter
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from svmgui.document import edits
from svmgui.document.document import DEFAULT_CLASSES, MAX_CLASSES, Document
from svmgui.document.scaling import standardize, standardized_name
from svmgui.document.settings import Settings
from svmgui.errors import UserError
from svmgui.files.tables import cells, classes, features
from svmgui.files.tables.choice import Choice
from svmgui.files.tables.classes import REST, SIGNS
from svmgui.files.tables.columns import Use, columns_for
from svmgui.files.tables.names import PIXEL
from svmgui.files.tables.table import Note, Role, Table, listed
from svmgui.svm.analysis.sampling import stratified_sample
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.labels import sorted_labels
from svmgui.svm.methods.model import Task

_HELD_OUT = ("1", "true", "yes", "test")
_FEW_ROWS = 10  # fewer rows of one class are the start of a table with two
_Made = dict[int, list[tuple[str, Array]]]  # for columns of the table, the names and numbers that they become


@dataclass(frozen=True, eq=False)
class Points:
    document: Document
    features: tuple[str, ...] = ()
    label: str | None = None
    classes: dict[str, int] = field(default_factory=dict)  # each label in the file, with its training rows
    positive: str | None = None  # None unless there are two sides
    negative: str | None = None
    unused: tuple[str, ...] = ()  # the columns that the model does not read
    skipped: tuple[int, ...] = ()  # line numbers
    notes: tuple[Note, ...] = ()

    @property
    def summary(self) -> str:
        """What was taken, and as what."""
        document, tests = self.document, int(self.document.held_out.sum())
        if document.reads is Reads.NUMBERS:
            suffix = standardized_name("")
            scaled = all(name.endswith(suffix) for name in self.features)
            plain = [name.removesuffix(suffix) for name in self.features] if scaled else self.features
            taken = "standardized " * scaled + f"features {listed(plain)}"
        else:
            taken = (
                "a kernel matrix" if document.reads is Reads.MATRIX else f"texts in {listed(self.features)}"
            )
        counts = [f"{name} ({count:,})" for name, count in self.classes.items() if name != self.positive]
        if document.task is not Task.CLASSES:
            task = (
                f"regression of {self.label}"
                if document.task is Task.REGRESSION
                else "outliers, with no label"
            )
        elif self.positive is None:
            task = f"label {self.label}: classes {listed(counts)}"
        else:
            rest = f": {listed(counts)}" * (self.negative == REST)
            task = f"label {self.label}: +1 is {self.positive}, -1 is {self.negative}{rest}"
        size = f"{len(document) - tests:,} points" + f" and {tests:,} test points" * bool(tests)
        parts = [
            size + ", with weights" * (document.weights is not None),
            taken,
            task,
        ]
        return "; ".join(parts + [f"not used: {listed(self.unused)}"] * bool(self.unused))

    @property
    def remarks(self) -> str:
        """All that the user must be told; usually nothing."""
        return self.told([note.text for note in self.notes])

    def told(self, notes: list[str]) -> str:
        skipped = [f"Skipped {skipped_text(self.skipped)}."] * bool(self.skipped)
        return " ".join(skipped + [f"Note: {note}." for note in notes])


def skipped_text(skipped: tuple[int, ...]) -> str:
    lines = ", ".join(map(str, skipped[:20])) + " and others" * (len(skipped) > 20)
    plural = "s" * (len(skipped) > 1)
    return f"{len(skipped):,} row{plural} with a missing or unreadable value: line{plural} {lines}"


def extract(table: Table, choice: Choice) -> Points:
    """`choice` has been through `guess_choice`."""
    assert choice.task
    label, count = choice.label, len(table.lines)
    if shared := [at for at in choice.features if at in (label, choice.weights)]:
        role = "the label" if label in shared else "the weights"
        raise UserError(f'"{table.names[min(shared)]}" cannot be both a feature and {role}')
    made = {
        at: features.feature_columns(table, at) for at in choice.features if choice.reads is Reads.NUMBERS
    }
    if choice.task is Task.REGRESSION and label is not None:
        if (target := features.amounts(table, label)) is None:
            raise UserError(f'regression needs numbers to predict, and "{table.names[label]}" holds none')
        made[label] = [(table.names[label], target)]
    parts = per_point(table, choice)
    usable = is_usable([numbers for columns in made.values() for _, numbers in columns], parts, count)
    points, labels = _with_classes(table, choice, usable, parts["held_out"])
    kept = labels >= 0
    spare = {at: features.feature_columns(table, at) for at in _unused_numbers(table, choice)}
    spare = {at: found for at, found in spare.items() if np.isfinite(found[0][1][kept]).all()}
    document = _with_columns(choice, made, spare, kept)
    parts = {name: part if name == "matrix" else part[kept] for name, part in parts.items()}
    document = replace(document, labels=labels[kept], classes=points.document.classes, **parts)
    document = standardize(document) if choice.standardize else document
    document = sampled(document, choice.sample) if choice.sample else document
    document = edits.new(**{part.name: getattr(document, part.name) for part in fields(document)})
    if document.texts is not None and any(" " in text for text in document.texts[:100]):
        document = edits.configure(document, kernel="words")
    names = [name for at in choice.features for name, _ in made.get(at, [(table.names[at], None)])]
    used = {*choice.features, label, choice.weights}
    lost = [table.names[at] for at in _unused_numbers(table, choice) if at not in spare]
    gaps = [Note(f"these unused columns have gaps, so the document does not keep them: {listed(lost)}")]
    return replace(
        points,
        document=document,
        features=tuple(map(standardized_name, names) if choice.standardize and made else names),
        unused=tuple(
            column.name
            for at, column in enumerate(table.columns)
            if at not in used and column.role in (None, Role.ASIDE, Role.LABEL)
        ),
        notes=tuple(dict.fromkeys((*table.notes, *choice.doubts, *points.notes, *gaps * bool(lost)))),
    )


def per_point(table: Table, choice: Choice) -> dict[str, Any]:
    """The document's parts that have an entry for each row, but not X or the labels; and any matrix."""
    count = len(table.lines)
    parts: dict[str, Any] = {"held_out": np.zeros(count, bool)}
    for at in table.having(Role.TEST):
        parts["held_out"] = np.array([mark.lower() in _HELD_OUT for mark in table.columns[at].written])
    if choice.weights is not None:
        column = table.columns[choice.weights]
        if not column.numeric or (column.numbers < 0).any():
            raise UserError(f'the weights in "{column.name}" must be numbers of at least 0')
        parts["weights"] = np.where(parts["held_out"] & np.isnan(column.numbers), 1, column.numbers)
    naming = columns_for(table, Use.NAMES, without=(*choice.features, choice.label)) * choice.whole
    for at in (table.having(Role.NAME) + naming)[:1]:
        parts["names"] = features.texts_in(table, (at,))
    if choice.reads is Reads.TEXTS:
        parts["texts"] = features.texts_in(table, choice.features)
    if choice.reads is Reads.MATRIX:
        parts["matrix"] = features.kernel_matrix(
            np.column_stack([table.columns[at].numbers for at in choice.features])
        )
        parts["rows"] = np.arange(count)[:, None]
    return parts


def is_usable(columns: list[Array], parts: dict[str, Any], count: int) -> Array:
    usable = np.ones(count, bool) if "texts" not in parts else parts["texts"] != ""
    for numbers in (*columns, parts.get("weights", 0)):
        usable &= np.isfinite(numbers)
    return usable


def _with_classes(table: Table, choice: Choice, usable: Array, held_out: Array) -> tuple[Points, Array]:
    """An account of the rows and classes; and each row's class, or −1 to leave it out."""
    label, sided = choice.label, (choice.positive, choice.negative) != (None, None)
    if choice.task is Task.REGRESSION and sided:
        raise UserError("regression has no classes, so none can be positive or negative")
    notes: list[Note] = []
    names = np.full(len(usable), SIGNS[0], object)
    if label is not None and choice.task is not Task.REGRESSION:
        written, notes = classes.labels_in(table, label, (choice.positive, choice.negative))
        # Outliers need no label, so no row is lost for want of one.
        names = written if choice.task is Task.CLASSES or sided or all(written) else names
    if not (usable := usable & (names != "")).any():
        raise UserError("no row has a value in every chosen column")
    ordered, counts = sorted_labels(names[usable]), Counter(names[usable & ~held_out])
    marked = None if label is None else classes.marked_positive(table, label, names)
    if choice.several and not sided and len(ordered) > MAX_CLASSES and choice.task is Task.CLASSES:
        too_many = f"{len(ordered):,} classes are more than the limit of {MAX_CLASSES}"
        notes.append(Note(f"{too_many}, so one stands against the rest", "--positive LABEL"))
    if choice.task is Task.CLASSES and len(ordered) == 1 and len(names) >= _FEW_ROWS:
        notes.append(
            Note("all rows have one label, so it could be read to find outliers", "--task one-class")
        )
    if choice.several and not sided and 2 < len(ordered) <= MAX_CLASSES:
        kept, places = tuple(ordered), {name: at for at, name in enumerate(ordered)}
    else:
        positive, negative = classes.sides(ordered, choice.positive, choice.negative, marked)
        others = [negative] if negative else [name for name in ordered if name != positive]
        kept = (positive, REST if len(others) > 1 else (others or SIGNS[1:])[0])
        alone = choice.task is Task.ONE_CLASS and choice.positive is not None
        places = dict.fromkeys(() if alone else others, 1) | {positive: 0}
    about = Points(
        Document(classes=DEFAULT_CLASSES if kept == SIGNS else kept),
        label=None if label is None else table.names[label],
        skipped=tuple(table.lines[~usable].tolist()),
        notes=tuple(notes),
    )
    if choice.task is Task.CLASSES and label is not None:
        _check_ending(table, label, Counter(names[usable]), names[-1])
        about = replace(about, classes={name: counts[name] for name in ordered})
        about = replace(about, positive=kept[0], negative=kept[1]) if len(kept) == 2 else about
    return about, np.where(usable, [places.get(name, -1) for name in names], -1)


def _check_ending(table: Table, label: int, counts: Counter[str], last: str) -> None:
    if (
        table.unfinished
        and label == len(table.columns) - 1
        and counts[last] == 1
        and not cells.is_number(last)
    ):
        for name in counts:
            if len(counts) > 2 and name != last and name.startswith(last):
                raise UserError(f'it is cut off: line {table.lines[-1]} ends in the middle of "{name}"')


def _unused_numbers(table: Table, choice: Choice) -> list[int]:
    """The columns that a whole document would keep beside those in use."""
    if not choice.whole or choice.reads is not Reads.NUMBERS:
        return []
    return columns_for(
        table, Use.NUMBERS, Use.CONSTANT, without={*choice.features, choice.label, choice.weights}
    )


def _with_columns(choice: Choice, made: _Made, spare: _Made, kept: Array) -> Document:
    """X and its names, with the target last."""
    order = [at for at in choice.features if at in made]
    order = sorted([*order, *spare]) if order == sorted(order) else [*order, *spare]
    order += [at for at in made if at == choice.label]
    columns = [(at in made, name, numbers) for at in order for name, numbers in made.get(at) or spare[at]]
    column_names = tuple(name for _, name, _ in columns)
    numbered = column_names == tuple(f"x{number}" for number in range(1, len(column_names) + 1))
    side = math.isqrt(len(column_names))
    chosen = tuple(place for place, (used, _, _) in enumerate(columns) if used)
    return Document(
        np.array([numbers[kept] for _, _, numbers in columns]).reshape(len(columns), kept.sum()).T.copy(),
        settings=Settings(task=choice.task or Task.CLASSES),
        column_names=edits.default_column_names(len(column_names)) if numbered else column_names,
        features=chosen if spare else None,
        image=(side, side)
        if side > 2 and side**2 == len(column_names) and all(map(PIXEL.fullmatch, column_names))
        else None,
    )


def sampled(document: Document, count: int) -> Document:
    """A seeded sample of the training points, with the classes in proportion; and as many test points."""
    strata = -document.labels * (document.task is Task.CLASSES)
    groups = document.training_points, document.held_out.nonzero()[0]
    return edits.keep(
        document,
        np.sort(np.concatenate([points[stratified_sample(strata[points], count)] for points in groups])),
    )
