"""Weka's ARFF, dense or sparse, and KEEL's dialect of it. The libraries read neither weights nor KEEL."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from svmgui.errors import UserError
from svmgui.files.tables import cells, names
from svmgui.files.tables.table import Column, Kind, Note, Role, Table, check_size, kept_indices
from svmgui.svm.arrays import Checkpoint

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[,{}]|[^\s,{}%]+""")
_PLAIN_ROW = re.compile(r"""[^\s'"{}%]*""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_KINDS = {"{": Kind.NOMINAL, "string": Kind.TEXT, "date": Kind.DATE}


class _Attribute(NamedTuple):
    name: str
    kind: Kind | None
    zero: str  # what a sparse row leaves out: 0, or the first value of a nominal attribute
    weighted: bool


def is_arff(lines: list[str]) -> bool:
    starts = (line.lstrip()[:11].lower() for line in lines if not line.startswith("%"))
    return any(re.match(r"@(relation|attribute)\s", start) for start in islice(starts, 1000))


def read_arff(lines: list[str], checkpoint: Checkpoint) -> Table:
    lines = [line.strip() for line in lines]
    start = next((at + 1 for at, line in enumerate(lines) if line[:5].lower() == "@data"), 0)
    head = [(tokens[0].lower(), tokens[1:]) for line in lines[:start] if (tokens := _tokens(line))]
    attributes = [_attribute(tokens) for word, tokens in head if word == "@attribute"]
    if not attributes:
        raise UserError("it is cut off or damaged: ARFF needs @attribute lines and then @data")
    rows: list[list[str] | dict[int, str]] = []
    weights, numbers = [], []
    for number, line in enumerate(lines[start:], start + 1):
        checkpoint()
        if line and not line.startswith("%"):
            row, weight = _row(line, len(attributes))
            if row is None:
                problem = f"line {number} does not hold {len(attributes)} values"
                raise UserError(f"it is cut off or damaged: {problem}")
            if isinstance(row, list):
                check_size(len(rows), len(row))
            rows.append(row)
            weights.append(weight)
            numbers.append(number)
    roles = _roles(head, attributes)
    used = {at for row in rows if isinstance(row, dict) for at in row} | set(roles)
    dense = any(isinstance(row, list) for row in rows)
    columns = []
    for at in kept_indices(len(rows), range(len(attributes)), range(len(attributes)) if dense else used):
        checkpoint()
        name, kind, zero, _ = attributes[at]
        texts = [row[at] if isinstance(row, list) else row.get(at, zero) for row in rows]
        columns.append(Column.of_text(name, texts, role=roles.get(at), kind=kind))
    if set(weights) - {"1"}:
        columns.append(Column.of_text(names.WEIGHT, weights, role=Role.WEIGHT))
    weighted = any(attribute.weighted for attribute in attributes)
    notes = (Note("the weights of attributes were left out"),) if weighted else ()
    return Table(tuple(columns), np.array(numbers), notes, bool(lines[-1]), sparse=not dense)


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if token[0] != "%"]


def _value(token: str) -> str:
    """Empty if it is missing."""
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return cells.escaped(re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1]))
    return "" if token in ("?", "<null>") else token


def _between_commas(tokens: list[str]) -> list[list[str]]:
    groups: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return groups


def _attribute(tokens: list[str]) -> _Attribute:
    if len(tokens) < 2:
        raise UserError("it is cut off or damaged: an @attribute needs a name and a type")
    name, word = cells.unescaped(_value(tokens[0])), tokens[1].lower()
    if word == "relational":
        raise UserError(f'the attribute "{name}" is relational, so its rows are not points')
    kind = _KINDS.get(word)
    zero = {Kind.NOMINAL: _value(tokens[2]) if tokens[2:] else "", None: "0"}.get(kind, "")
    return _Attribute(name, kind, zero, "{" in tokens[2:])


def _row(line: str, width: int) -> tuple[list[str] | dict[int, str] | None, str]:
    """The values, by position if the row is sparse, or None if it is damaged; and the row's weight."""
    if _PLAIN_ROW.fullmatch(line) and line.count(",") == width - 1:
        row = line.split(",")
        return list(map(_value, row)) if "?" in line or "<" in line else row, "1"
    tokens, weight = _tokens(line), "1"
    if len(tokens) > 3 and tokens[-3::2] == ["{", "}"]:
        tokens, weight = tokens[:-3], tokens[-2]
    is_sparse = tokens[:1] == ["{"]
    surplus = tokens.count(",") - (0 if is_sparse else width - 1)
    while surplus > 0 and tokens[-1] == ",":
        tokens.pop()
        surplus -= 1
    if not tokens:
        return None, weight
    if is_sparse and tokens[-1] == "}":
        return _sparse_row(tokens[1:-1], width), weight
    row = [" ".join(map(_value, group)) for group in _between_commas(tokens)]
    if len(row) != width:
        row = [_value(token) for token in tokens if token != ","]
    if len(row) != width or "{" in tokens:
        return None, weight
    return row, weight


def _sparse_row(tokens: list[str], width: int) -> dict[int, str] | None:
    """From the tokens between its braces. None if it is damaged."""
    entries = {}
    for pair in filter(None, _between_commas(tokens)):
        try:
            index = int(pair[0])
        except ValueError:
            return None
        if len(pair) != 2 or not 0 <= index < width:
            return None
        entries[index] = _value(pair[1])
    return entries


def _roles(head: list[tuple[str, list[str]]], attributes: list[_Attribute]) -> dict[int, Role]:
    """By KEEL's @inputs and @outputs, by MEKA's -C, or by Weka's rule that the label comes last."""
    places = {attribute.name: at for at, attribute in enumerate(attributes)}

    def listed_under(keyword: str) -> set[int]:
        groups = (
            group for word, tokens in head if word.startswith(keyword) for group in _between_commas(tokens)
        )
        return {places[name] for group in groups for name in map(_value, group) if name in places}

    inputs = listed_under("@input")
    labels = listed_under("@output")
    every = range(len(attributes))
    relation = " ".join(token for word, tokens in head if word == "@relation" for token in tokens)
    if meka := re.search(r": *-C (-?\d{1,9})", relation):
        labels = set(every[: int(meka[1])] if int(meka[1]) > 0 else every[int(meka[1]) :])
    if not labels and len(rest := set(every) - inputs) == 1:
        labels = rest
    nominal = [at for at in every if attributes[at].kind is Kind.NOMINAL]
    named_otherwise = any(names.LABEL.fullmatch(attribute.name) for attribute in attributes[:-1])
    last_will_do = attributes[-1].kind is Kind.NOMINAL or (attributes[-1].kind is None and len(nominal) > 1)
    if not labels and last_will_do and not named_otherwise:
        labels = {every[-1]}
    aside = set(every) - inputs if inputs else set()
    return dict.fromkeys(aside, Role.ASIDE) | dict.fromkeys(labels, Role.LABEL)
