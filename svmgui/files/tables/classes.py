"""From a column of labels to classes: which spellings are one, and which class is +1."""

import re
from collections import Counter

import numpy as np

from svmgui.document.document import DEFAULT_CLASSES, Document
from svmgui.errors import UserError
from svmgui.files.tables import cells
from svmgui.files.tables.table import Kind, Note, Role, Table, listed
from svmgui.svm.arrays import Array
from svmgui.svm.methods.labels import default_positive

REST = "the rest"
SIGNS = ("1", "-1")  # how files write the default classes
_STATED_SIGN = {
    1: re.compile(r"\+.*|.*\+|(pos(itive)?|plus|yes|true)", re.IGNORECASE),
    -1: re.compile(r"[-−–].*|.*[-−–]|(neg(ative)?|minus|no|false)", re.IGNORECASE),
}


def class_labels(document: Document) -> tuple[str, ...]:
    return SIGNS if document.classes == DEFAULT_CLASSES else document.classes


def labels_in(table: Table, label: int, wanted: tuple[str | None, ...] = ()) -> tuple[Array, list[Note]]:
    """(rows,) each row's label, or "". A mark such as NA is a class if it is `wanted`."""
    column = table.columns[label]
    if table.having(Role.SIGN) == [label + 1]:
        return np.array([column.text(row) for row in range(len(table.lines))], object), []
    blanks = column.blanks - set(wanted)
    counts = Counter(column.written)
    distinct = [name for name, _ in counts.most_common() if name and name not in blanks]
    usual = {cells.gist(name): name for name in reversed(distinct)}
    # Spelling may be all that tells two classes apart; where the file declares names, only a slip is merged.
    exact = column.kind is Kind.NOMINAL
    twins = ((name, usual[cells.gist(name)]) for name in distinct if len(usual) > 1)
    merged = {
        odd: name for odd, name in twins if odd != name and not (exact and 5 * counts[odd] > counts[name])
    }
    notes = [Note(f"the label {odd!r} was read as {name!r}") for odd, name in list(merged.items())[:5]]
    for mark in sorted(blanks):
        if (
            mark.isalpha()
            and not column.numeric
            and 10 * counts[mark] > len(table.lines)
            and counts[mark] > 1
        ):
            notes.append(
                Note(f'the label "{mark}" was read as missing, but could be a class', f"--positive {mark}")
            )
    if "NA" in distinct and len(distinct) > 2 and not exact and "NA" not in wanted:
        notes.append(Note('the label "NA" was read as a class, but could mean that it is missing'))
    changes = merged | dict.fromkeys(blanks, "")
    return np.array([changes.get(name, name) for name in column.written], object), notes


def marked_positive(table: Table, label: int, labels: Array) -> str | None:
    """The class that our own CSV marks as +1."""
    if table.having(Role.SIGN) != [label + 1]:
        return None
    return next(iter(labels[table.columns[label + 1].numbers > 0]), DEFAULT_CLASSES[0])


def find_class(word: str, ordered: list[str]) -> str:
    for label in (word, cells.label_of(cells.number(word))):
        if label in ordered:
            return label
    raise UserError(f'there is no class "{word}"; the classes are {listed(ordered)}')


def usual_positive(ordered: list[str]) -> str:
    """Of two labels that state their signs, such as + and -, the one that says +."""
    if len(ordered) == 2 and not all(map(cells.is_number, ordered)):
        signs = [sum(sign for sign, form in _STATED_SIGN.items() if form.fullmatch(name)) for name in ordered]
        if signs[0] > signs[1] and (
            0 not in signs or ordered[0].startswith(ordered[1]) or ordered[1].startswith(ordered[0])
        ):
            return ordered[0]
    return default_positive(ordered)


def sides(
    ordered: list[str], positive: str | None, negative: str | None, marked: str | None
) -> tuple[str, str | None]:
    """The label that is +1, and the one that is −1 if not all the others are."""
    negative = None if negative is None else find_class(negative, ordered)
    if positive is not None:
        positive = find_class(positive, ordered)
    elif marked is not None and marked != negative:
        positive = marked
    elif ordered in (["0"], ["-1"], [negative]):
        positive = SIGNS[0]
    else:
        usual = usual_positive(ordered)
        positive = usual if usual != negative else next(label for label in ordered if label != negative)
    if positive == negative:
        raise UserError(f'"{positive}" cannot be both classes')
    return positive, negative
