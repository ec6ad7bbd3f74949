"""The symbols by which formulas, axes and headings name a document's columns."""

import re
import unicodedata

from svmgui.document.document import DEFAULT_COLUMN_NAMES, Document
from svmgui.document.scaling import unscaled_name
from svmgui.scene.text.words import shortened, subscript

_MAX_LETTERS = 14  # of a column's name within a formula


def feature_symbols(document: Document) -> list[str]:
    """One for each input column: x, or x₁, x₂, …, unless that would be the name of another column.

    Then a column called x3 is x₃ wherever it stands, and any other column is its name in brackets.
    """
    inputs, own = document.input_columns, _own_symbols(document)
    usual = usual_symbols(len(inputs))
    others = {symbol for column, symbol in enumerate(own) if column not in inputs}
    # A lone feature called x1 may be x, and a feature called x may be x₁.
    misnamed = any(
        re.fullmatch("x[₀-₉]+", own[column]) and own[column] != f"x{subscript(position)}"
        for position, column in enumerate(inputs, 1)
    )
    if not misnamed and others.isdisjoint(usual):
        return usual
    symbols = [own[column] for column in inputs]
    if len(set(symbols)) < len(symbols):
        return [f"(column {column + 1})" for column in inputs]
    return symbols


def target_symbol(document: Document) -> str:
    """Of the column to predict: y, unless another column has that name."""
    target, own = document.target_column, _own_symbols(document)
    if target is None or "(y)" not in own or own[target] == "(y)":
        return "y"
    return own[target]


def column_titles(document: Document) -> tuple[str, ...]:
    """The columns' names; but drawn points with a column to predict have x and y, as in formulas."""
    names, target = document.column_names, document.target_column
    if target != 1 or len(names) != 2 or tuple(map(unscaled_name, names)) != DEFAULT_COLUMN_NAMES:
        return names
    return tuple(map(str.replace, names, DEFAULT_COLUMN_NAMES, ("x", "y")))


def usual_symbols(count: int) -> list[str]:
    """Of so many features, by their position alone."""
    return ["x"] if count == 1 else [f"x{subscript(position)}" for position in range(1, count + 1)]


def renamed(formulas: list[str], document: Document) -> list[str]:
    """Formulas that number the features by position, with the `feature_symbols` in their place."""
    symbols = feature_symbols(document)
    if symbols == usual_symbols(len(symbols)):
        return formulas
    by_index = {subscript(position): symbol for position, symbol in enumerate(symbols, 1)}
    if len(symbols) == 1:
        by_index[""] = symbols[0]

    def rename(match: re.Match[str]) -> str:
        head, index = match.groups()
        if index not in by_index:
            return match[0]
        symbol = by_index[index]
        if head == "x":
            return symbol
        if not index:
            return head
        # One entry of a vector, as in (x²)₁.
        return head + (symbol[1:] if re.fullmatch("x[₀-₉]+", symbol) else f"[{symbol}]")

    return [re.sub(r"((?<![a-z])x(?![a-z])|\))([₀-₉]*)", rename, formula) for formula in formulas]


def _own_symbols(document: Document) -> list[str]:
    """Of every column, from its name alone."""
    symbols = []
    for name in document.column_names:
        name = unscaled_name(name)
        plain = unicodedata.normalize("NFKC", name).strip().lower()  # x₂ becomes x2
        if numbered := re.fullmatch("x[_ ]?([0-9]{1,6})", plain):
            symbols.append(f"x{subscript(int(numbered[1]))}")
        elif plain == "x":
            symbols.append("x")
        else:
            symbols.append(f"({shortened(name, _MAX_LETTERS)})")
    return symbols
