"""The displayed formulas as numbers: a reader of the little LaTeX that the methods write.

A value with the index i is a column, and one with the index j a row. An unknown symbol is a KeyError.
"""

import re

import numpy as np

_SYMBOLS = {
    r"\tfrac12": " half ",
    r"\Vert w \Vert^2": " square ",
    r"w \cdot x_i": " wx ",
    "f(x_i)": " f ",
    "k(x_i, x_j)": " K ",
    r"\sum_{i,j}": " SUMS ",
    r"\sum_i": " SUM ",
    r"\alpha_i^*": " star ",
    r"\frac": " FRAC ",
}
_SPACE = re.compile(r"\\[,;]|\\qquad|\\(min|max)_\{[^}]*\}|\\text\{(subject to|with )\}")
_TOKEN = re.compile(r"[A-Za-z]+(?:_[ij])?|\d+|\S")
_CLOSING = {"(": ")", "{": "}", "|": "|"}


def value(latex, names):
    for symbol, name in _SYMBOLS.items():
        latex = latex.replace(symbol, name)
    tokens = _TOKEN.findall(_SPACE.sub(" ", latex).replace("\\", " "))
    result = _sum(tokens, names, None)
    assert not tokens, f"left over in {latex}: {tokens}"
    return result


def relations(latex):
    """Each (left, sign, right) in a list of equations and inequalities."""
    for statement in re.split(r"[,;]? *\\quad|,$", _SPACE.sub(" ", latex)):
        parts = re.split(r"(=|\\leq|\\geq)", statement)
        yield from zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True)


def breach(latex, names):
    """How far the worst of its relations is from holding."""
    breaches = []
    for left, sign, right in relations(latex):
        difference = value(left, names) - value(right, names)
        breaches.append(np.max({"=": abs(difference), r"\leq": difference, r"\geq": -difference}[sign]))
    return max(breaches)


def _sum(tokens, names, closing):
    total = 0
    while tokens and tokens[0] != closing:
        sign = tokens.pop(0) if tokens[0] in ("+", "-") else "+"
        term = _product(tokens, names, closing)
        total = total + term if sign == "+" else total - term
    return total


def _product(tokens, names, closing):
    product = 1
    while tokens and tokens[0] not in ("+", "-", closing):
        product = product * _factor(tokens, names, closing)
    return product


def _factor(tokens, names, closing):
    token = tokens.pop(0)
    if token == "SUM":
        return _product(tokens, names, closing).sum(axis=0)
    if token == "SUMS":
        return _product(tokens, names, closing).sum()
    if token == "FRAC":
        return _factor(tokens, names, closing) / _factor(tokens, names, closing)
    if token in _CLOSING:
        factor = _sum(tokens, names, _CLOSING[token])
        tokens.pop(0)
        factor = abs(factor) if token == "|" else factor
    else:
        factor = int(token) if token.isdigit() else names[token]
    if tokens[:1] == ["^"]:
        tokens.pop(0)
        factor = factor ** int(tokens.pop(0))
    return factor
