"""From a table and a choice, to a document and an account of how it was read."""

import math
from collections import Counter
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from svmgui.document import edits
from svmgui.document.document import DEFAULT_CLASSES, MAX_CLASSES, Document
from svmgui.document.scaling import rescale, scaled_name, unscaled_name
from svmgui.document.settings import Settings
from svmgui.errors import UserError
from svmgui.files.tables import cells, classes, features
from svmgui.files.tables.choice import Choice
from svmgui.files.tables.classes import REST, SIGNS
from svmgui.files.tables.columns import Use, columns_for, holds_graphs, naming_columns
from svmgui.files.tables.names import PIXEL
from svmgui.files.tables.table import Note, Role, Table, listed
from svmgui.files.tables.targets import Sides, target_format
from svmgui.svm.analysis.sampling import stratified_sample
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.methods.labels import sorted_labels
from svmgui.svm.scaling import SCALINGS

_HELD_OUT = ("1", "true", "yes", "test")
_FEW_ROWS = 10  # fewer rows of one class are the start of a table with two


@dataclass(frozen=True, eq=False)
class Points:
    """A document that was read from a table, with an account of what was taken and what was left out."""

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
        document = self.document
        tests = int(document.held_out.sum())
        size = f"{len(document) - tests:,} points"
        if tests:
            size += f" and {tests:,} test points"
        if document.weights is not None:
            size += ", with weights"
        sides = Sides(self.positive, self.negative)
        parts = [
            size,
            self._inputs_text,
            target_format(document.task).summary(self.label, self.classes, sides),
        ]
        if self.unused:
            parts.append(f"not used: {listed(self.unused)}")
        return "; ".join(parts)

    @property
    def _inputs_text(self) -> str:
        if self.document.reads is Reads.MATRIX:
            return "a kernel matrix"
        if self.document.reads is Reads.TEXTS:
            return f"{'graphs' if self.document.kernel.reads_graphs else 'texts'} in {listed(self.features)}"
        for kind, scaling in SCALINGS.items():
            if all(name == scaled_name(name, kind) for name in self.features):
                return f"{scaling.adjective} features {listed(list(map(unscaled_name, self.features)))}"
        return f"features {listed(self.features)}"

    @property
    def remarks(self) -> str:
        """All that the user must be told; usually nothing."""
        return self.told([note.text for note in self.notes])

    def told(self, notes: list[str]) -> str:
        """The skipped rows and these notes, as sentences."""
        skipped = [f"Skipped {skipped_text(self.skipped)}."] if self.skipped else []
        return " ".join(skipped + [f"Note: {note}." for note in notes])


def skipped_text(skipped: tuple[int, ...]) -> str:
    lines = ", ".join(map(str, skipped[:20]))
    if len(skipped) > 20:
        lines += " and others"
    plural = "s" if len(skipped) > 1 else ""
    return f"{len(skipped):,} row{plural} with a missing or unreadable value: line{plural} {lines}"


def extract(table: Table, choice: Choice) -> Points:
    """`choice` has been through `guess_choice`."""
    label, count = choice.label, len(table.lines)
    if shared := [at for at in choice.features if at in (label, choice.weights)]:
        role = "the label" if label in shared else "the weights"
        raise UserError(f'"{table.names[min(shared)]}" cannot be both a feature and {role}')
    made = {
        at: features.feature_columns(table, at) for at in choice.features if choice.reads is Reads.NUMBERS
    }
    if label is not None:
        made |= choice.target.number_columns(table, label)
    parts = per_point(table, choice)
    parts["test_set"] = parts["held_out"]
    usable = is_usable([numbers for columns in made.values() for _, numbers in columns], parts, count)
    points, labels = _with_classes(table, choice, usable, parts["held_out"])
    kept = labels >= 0
    spare = {at: features.feature_columns(table, at) for at in _unused_numbers(table, choice)}
    spare = {at: found for at, found in spare.items() if np.isfinite(found[0][1][kept]).all()}
    document = _with_columns(choice, made, spare, kept)
    parts = {name: part if name == "matrix" else part[kept] for name, part in parts.items()}
    document = replace(document, labels=labels[kept], classes=points.document.classes, **parts)
    document = rescale(document, choice.scaling) if choice.scaling else document
    document = sampled(document, choice.sample) if choice.sample else document
    document = edits.new(**{part.name: getattr(document, part.name) for part in fields(document)})
    if document.texts is not None and [holds_graphs(table.columns[at]) for at in choice.features] == [True]:
        document = edits.configure(document, kernel="graph")
    elif document.texts is not None and any(" " in text for text in document.texts[:100]):
        document = edits.configure(document, kernel="words")
    names = [name for at in choice.features for name, _ in made.get(at, [(table.names[at], None)])]
    used = {*choice.features, label, choice.weights}
    lost = [table.names[at] for at in _unused_numbers(table, choice) if at not in spare]
    notes = [*table.notes, *choice.doubts, *points.notes]
    if lost:
        notes.append(
            Note(f"these unused columns have gaps, so the document does not keep them: {listed(lost)}")
        )
    return replace(
        points,
        document=document,
        features=tuple(
            scaled_name(name, choice.scaling) if choice.scaling and made else name for name in names
        ),
        unused=tuple(
            column.name
            for at, column in enumerate(table.columns)
            if at not in used and column.role in (None, Role.ASIDE, Role.LABEL)
        ),
        notes=tuple(dict.fromkeys(notes)),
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
    naming = table.having(Role.NAME)
    if choice.whole:
        naming += naming_columns(table, without=(*choice.features, choice.label))
    if naming:
        parts["names"] = features.texts_in(table, (naming[0],))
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
    assert choice.task
    label = choice.label
    names, notes = choice.target.row_labels(table, label, choice.sides)
    if not (usable := usable & (names != "")).any():
        raise UserError("no row has a value in every chosen column")
    ordered, counts = sorted_labels(names[usable]), Counter(names[usable & ~held_out])
    marked = None if label is None else classes.marked_positive(table, label, names)
    class_names = choice.task.class_names(ordered)
    keeps_all = choice.several and not choice.sides.are_named
    if keeps_all and len(class_names) > MAX_CLASSES:
        too_many = f"{len(ordered):,} classes are more than the limit of {MAX_CLASSES}"
        notes.append(Note(f"{too_many}, so one stands against the rest", "--positive LABEL"))
    if len(class_names) == 1 and len(names) >= _FEW_ROWS:
        notes.append(
            Note("all rows have one label, so it could be read to find outliers", "--task one-class")
        )
    if keeps_all and 2 < len(ordered) <= MAX_CLASSES:
        kept, places = tuple(ordered), {name: at for at, name in enumerate(ordered)}
    else:
        positive, negative = classes.sides(ordered, choice.positive, choice.negative, marked)
        others = [negative] if negative else [name for name in ordered if name != positive]
        kept = (positive, REST if len(others) > 1 else (others or SIGNS[1:])[0])
        if choice.positive is not None and not class_names:  # nothing stands against it, so it picks the rows
            others = []
        places = dict.fromkeys(others, 1) | {positive: 0}
    about = Points(
        Document(classes=DEFAULT_CLASSES if kept == SIGNS else kept),
        label=None if label is None else table.names[label],
        skipped=tuple(table.lines[~usable].tolist()),
        notes=tuple(notes),
    )
    if class_names and label is not None:
        _check_ending(table, label, Counter(names[usable]), names[-1])
        about = replace(about, classes={name: counts[name] for name in class_names})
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


def _with_columns(choice: Choice, made: features.Columns, spare: features.Columns, kept: Array) -> Document:
    """X and its names, with the target last."""
    assert choice.task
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
        settings=Settings(task=choice.task),
        column_names=edits.default_column_names(len(column_names)) if numbered else column_names,
        features=chosen if spare else None,
        image=(side, side)
        if side > 2 and side**2 == len(column_names) and all(map(PIXEL.fullmatch, column_names))
        else None,
    )


def sampled(document: Document, count: int) -> Document:
    """A seeded sample of the training points, with the classes in proportion; and as many test points."""
    strata = -document.strata
    groups = document.training_points, document.held_out.nonzero()[0]
    return edits.keep(
        document,
        np.sort(np.concatenate([points[stratified_sample(strata[points], count)] for points in groups])),
    )
