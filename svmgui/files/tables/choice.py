"""From a table and a choice of columns and classes, to labelled points."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from svmgui.document import edits
from svmgui.document.model import DEFAULT_AXES, DEFAULT_CLASSES, LARGEST_COORDINATE, Document
from svmgui.files.tables import cells
from svmgui.files.tables.guess import data_columns, first_two_features, guess_label, sign_column
from svmgui.files.tables.table import Table
from svmgui.svm.analysis.tuning import stratified_sample
from svmgui.svm.arguments import MOST_POINTS
from svmgui.svm.arrays import Array
from svmgui.svm.methods.labels import default_positive, sorted_labels

REST = "the rest"


@dataclass(frozen=True)
class Choice:
    features: tuple[int, ...]
    label: int
    positive: str | None = None  # None: by the usual rule
    negative: str | None = None  # None: every other class
    standardize: bool = False
    sample: int | None = None


@dataclass(frozen=True, eq=False)
class Points:
    X: Array
    y: Array
    features: tuple[str, ...]
    label: str
    classes: dict[str, int]  # each label in the file, with its count of usable rows
    positive: str
    negative: str
    skipped: tuple[int, ...]  # line numbers
    notes: tuple[str, ...]  # what was assumed

    def document(self) -> Document:
        signs_only = (self.positive, self.negative) == ("1", "-1")
        return edits.new(
            self.X,
            self.y < 0,
            axes=DEFAULT_AXES if self.features == ("x1", "x2") else self.features,
            classes=DEFAULT_CLASSES if signs_only else (self.positive, self.negative),
        )

    def sampled(self, count: int) -> "Points":
        kept = stratified_sample(self.y, count)
        return replace(self, X=self.X[kept], y=self.y[kept])

    @property
    def remarks(self) -> str:
        """All that the user must be told; usually nothing."""
        return " ".join(
            [*([self._skipped_text()] if self.skipped else []), *(f"Note: {note}." for note in self.notes)]
        )

    def _skipped_text(self) -> str:
        count = len(self.skipped)
        lines = ", ".join(map(str, self.skipped[:20])) + (", …" if count > 20 else "")
        plural = "s" * (count > 1)
        return f"Skipped {count:,} row{plural} with a missing or unreadable value: line{plural} {lines}."


def guess_choice(table: Table, label: int | None = None, features: tuple[int, ...] = ()) -> Choice:
    """Guess whatever is not given."""
    label = guess_label(table, features) if label is None else label
    if label is None:
        raise ValueError(f"no column looks like a class label; the columns are {listed(table.names)}")
    features = features or first_two_features(table, label)
    if not features:
        raise ValueError(f'besides the label "{table.names[label]}", no column holds numbers')
    return Choice(features, label)


def listed(names: list[str]) -> str:
    return ", ".join(names[:12]) + (", …" if len(names) > 12 else "")


def find_column(table: Table, word: str) -> int:
    """By its name, or its number from 1."""
    word = word.strip()
    for names, wanted in ((table.names, word), ([name.lower() for name in table.names], word.lower())):
        if wanted in names:
            return names.index(wanted)
    if word.isdecimal() and 1 <= int(word) <= len(table.columns):
        return int(word) - 1
    raise ValueError(f'there is no column "{word}"; the columns are {listed(table.names)}')


def find_columns(table: Table, words: str) -> tuple[int, ...]:
    """From a list with commas, in which a name may itself hold commas."""
    found, parts = [], words.split(",")
    while parts:
        size = next((size for size in range(len(parts), 1, -1) if ",".join(parts[:size]) in table.names), 1)
        found.append(find_column(table, ",".join(parts[:size])))
        parts = parts[size:]
    return tuple(found)


def _labels(table: Table, label: int) -> tuple[Array, str | None]:
    """Each row's label, and the one that the file marks as +1."""
    column, signs = table.columns[label], sign_column(table)
    if signs != label + 1:
        return column.labels, None
    texts = [cells.unescaped(text) for text in column.texts] if column.texts else column.labels
    labels = np.array(texts, object)
    return labels, next(iter(labels[table.columns[label + 1].numbers > 0]), DEFAULT_CLASSES[0])


def _other_spellings(labels: Array) -> dict[str, str]:
    """Each label that is only another spelling of a commoner one, unless that leaves a single class."""
    distinct = [label for label, _ in Counter(labels).most_common()]
    usual = {cells.gist(label): label for label in reversed(distinct)}
    return {
        label: usual[key] for label in distinct if usual[key := cells.gist(label)] != label and len(usual) > 1
    }


def _find_class(word: str, ordered: list[str]) -> str:
    for label in (word, cells.label_of(cells.number(word))):
        if label in ordered:
            return label
    raise ValueError(f'there is no class "{word}"; the classes are {listed(ordered)}')


def _sides(choice: Choice, ordered: list[str], marked: str | None) -> tuple[str, str | None]:
    negative = None if choice.negative is None else _find_class(choice.negative, ordered)
    if choice.positive is not None:
        positive = _find_class(choice.positive, ordered)
    elif marked is not None and marked != negative:
        positive = marked
    elif ordered in (["0"], ["-1"], [negative]):
        positive = "1"
    else:
        usual = default_positive(ordered)
        positive = usual if usual != negative else next(label for label in ordered if label != negative)
    if positive == negative:
        raise ValueError(f'"{positive}" cannot be both classes')
    return positive, negative


def extract(table: Table, choice: Choice) -> Points:
    columns = [table.columns[at] for at in choice.features]
    for at, column in zip(choice.features, columns, strict=True):
        if at == choice.label:
            raise ValueError(f'"{column.name}" cannot be both a feature and the label')
        if not column.numeric:
            raise ValueError(f'the column "{column.name}" does not hold numbers')
    X = np.column_stack([column.numbers for column in columns])
    labels, marked = _labels(table, choice.label)
    usable = (np.abs(X) <= LARGEST_COORDINATE).all(axis=1) & (labels != "")
    merged = {} if marked else _other_spellings(labels[usable])
    labels = np.array([merged.get(label, label) for label in labels], object) if merged else labels
    counts = Counter(labels[usable])
    if not counts:
        raise ValueError("no row has a value in every chosen column")
    last = labels[-1]
    if (
        table.unfinished
        and counts[last] == 1
        and not cells.is_number(last)
        and choice.label == len(table.columns) - 1
    ):
        for label in counts:
            if len(counts) > 2 and label != last and label.startswith(last):
                raise ValueError(f'it is cut off: line {table.lines[-1]} ends in the middle of "{label}"')
    ordered = sorted_labels(counts)
    positive, negative = _sides(choice, ordered, marked)
    used = usable if negative is None else usable & ((labels == positive) | (labels == negative))
    X, y = X[used], np.where(labels[used] == positive, 1, -1)
    names = tuple(column.name for column in columns)
    if choice.standardize:
        X, names = edits.standard_scores(X, X), tuple(map(edits.standardized_name, names))
    others = [label for label in ordered if label != positive] or ["-1"]
    negative = negative or (others[0] if len(others) == 1 else REST)
    classes = {label: counts[label] for label in ordered}
    skipped = tuple(table.lines[~usable].tolist())
    notes = (
        *table.notes,
        *(f"the label {odd!r} was read as {usual!r}" for odd, usual in list(merged.items())[:5]),
    )
    points = Points(X, y, names, table.names[choice.label], classes, positive, negative, skipped, notes)
    return points.sampled(choice.sample) if choice.sample else points


def is_plain(table: Table, points: Points) -> bool:
    """Whether there is nothing to choose: two features, two classes and no other column."""
    return len(data_columns(table)) == 3 and len(points.classes) <= 2 and len(points.y) <= MOST_POINTS
