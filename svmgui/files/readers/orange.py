"""Orange's headers: three rows of names, types and flags, or one row of flags#name."""

import re
from typing import NamedTuple

from svmgui.files.tables import cells
from svmgui.files.tables.table import Kind, Role

_ROLES = {"class": Role.LABEL, "weight": Role.WEIGHT, "meta": Role.ASIDE, "ignore": Role.ASIDE}
_ROLES |= {word[0]: role for word, role in _ROLES.items()}
_KINDS = {"continuous": Kind.CONTINUOUS, "discrete": Kind.NOMINAL, "string": Kind.TEXT, "time": Kind.DATE}
_KINDS |= {word[0]: kind for word, kind in _KINDS.items()}
_KINDS |= {"numeric": Kind.CONTINUOUS, "n": Kind.CONTINUOUS, "categorical": Kind.NOMINAL}
_KINDS |= {"text": Kind.TEXT, "basket": Kind.TEXT}
_FLAGGED = re.compile(r"([cimw][CDST]?|[CDST][cimw]?)#(.+)", re.DOTALL)


class Heading(NamedTuple):
    """A column's name, with its role and kind if the header states them."""

    name: str
    role: Role | None = None
    kind: Kind | None = None


def three_rows(rows: list[list[str]]) -> list[Heading] | None:
    """The first three rows as headings, if they are Orange's. The row of flags may be blank or short."""
    if len(rows) < 3:
        return None
    names, types, flag_cells = rows[:3]
    flags = [
        [flag for flag in re.split(r"(?<!\\) +", cell) if flag and "=" not in flag] for cell in flag_cells
    ]
    stated = any(kind in _KINDS for kind in types) or any("class" in cell for cell in flags)
    if (
        not (stated and all(names) and len(names) > 1)
        or not all(flag in _ROLES for cell in flags for flag in cell)
        or not all(
            kind in _KINDS or not kind or (" " in kind and not cells.is_number(kind)) for kind in types
        )
        or (all(len(cell) == 1 for cell in flag_cells) and all(len(name) == 1 for name in names))  # letters
    ):
        return None
    padded = zip(names, types + [""] * len(names), flags + [[]] * len(names), strict=False)
    return [
        Heading(name, _ROLES[flag[0]] if flag else None, _KINDS.get(kind, Kind.NOMINAL) if kind else None)
        for name, kind, flag in padded
    ]


def one_row(cell: str) -> Heading:
    if not (match := _FLAGGED.fullmatch(cell)):
        return Heading(cell)
    role = next((_ROLES[flag] for flag in match[1] if flag.islower()), None)
    return Heading(match[2], role, next((_KINDS[flag.lower()] for flag in match[1] if flag.isupper()), None))


def flagged(heading: Heading) -> str:
    """The cell that `one_row` reads as this heading."""
    role = next((word[0] for word, role in _ROLES.items() if role is heading.role), "")
    kind = next((word[0].upper() for word, kind in _KINDS.items() if kind is heading.kind), "")
    return f"{role}{kind}#{heading.name}" if role or kind else heading.name
