"""The formulas in a text, and the limits that keep any text quick to show."""

import re
from itertools import accumulate

from svmgui.errors import UserError

FORMULA = re.compile(
    r"(?P<code>`[^`]*`)"
    r"|(?<!\\)\$\$(?P<display>[^$]{1,1000}?)\$\$"
    r"|(?<!\\)\$(?=\S)(?P<inline>[^$]{1,500}?)(?<=\S)\$(?!\d)"
)
_IMAGE = re.compile(r"(?<!\\)!\[[^\]]{0,500}\][(\[]")
MAX_CHARACTERS = 20_000  # several pages
MAX_FORMULAS = 200
_MAX_LINES, _MAX_CELLS = 400, 1_000  # the time to lay out a list or a table grows with their square
_MAX_UNBROKEN = 3_000  # and so does the time to paint a word whose letters run both ways
_MAX_DEPTH = 7  # each level doubles the time to typeset
_MAX_LENGTH = 100  # in any unit; a bracket around a length is built from pieces of a fixed size
_BRACKETS = re.compile(r"(?P<opens>\{|\\left\b|\\begin\b)|(?P<closes>\}|\\right\b|\\end\b)|\\.")
_LENGTHS = re.compile(
    r"\\(?:rule|[hm]space|m?kern|[hm]skip|raise|lower|move|above|genfrac|\\)[a-z*]*"
    r"((?:\{[^{}]*\}|\[[^\]]*\])+|[-+.\de_]+)"
)
_NUMBER = re.compile(r"\.?\d[\d_.]*(?:e[-+]?\d+)?|inf", re.IGNORECASE)
_MACRO = re.compile(r"\\(?:def|newcommand|newenvironment)\b")


def formula_in(match: re.Match[str]) -> str:
    """Of a match of FORMULA; empty for code."""
    return rf"\displaystyle {match['display'].strip()}" if match["display"] else match["inline"] or ""


def formulas_of(text: str) -> list[str]:
    return list(filter(None, map(formula_in, FORMULA.finditer(text))))


def has_markdown_image(text: str) -> bool:
    return bool(_IMAGE.search(FORMULA.sub("", text)))


def excess_of(formula: str) -> str:
    """The limit that it is past, in words, if there is one."""
    levels = (bool(found["opens"]) - bool(found["closes"]) for found in _BRACKETS.finditer(formula))
    if max(accumulate(levels), default=0) > _MAX_DEPTH:
        return f"is nested deeper than the limit of {_MAX_DEPTH} levels"
    lengths = " ".join(_LENGTHS.findall("".join(formula.split())))
    if any(_is_too_long(length) for length in _NUMBER.findall(lengths)):
        return f"has a length above the limit of {_MAX_LENGTH} units"
    if (uses := len(_MACRO.findall(formula))) > 1:
        return f"defines {uses} macros, but the limit is one"
    return ""


def _is_too_long(length: str) -> bool:
    try:
        return float(length) > _MAX_LENGTH  # as the typesetter reads it
    except ValueError:
        return False


def check_text(text: str, what: str) -> None:
    def require(count: int, limit: int, things: str) -> None:
        if count > limit:
            raise UserError(f"{what} has {count:,} {things}, but the limit is {limit:,}")

    require(len(text), MAX_CHARACTERS, "characters")
    require(len(text.splitlines()), _MAX_LINES, "lines")
    require(FORMULA.sub("", text).count("|"), _MAX_CELLS, "table cells")
    require(max(map(len, text.split()), default=0), _MAX_UNBROKEN, "characters without a space")
    require(len(formulas := formulas_of(text)), MAX_FORMULAS, "formulas")
    for number, formula in enumerate(formulas, 1):
        if excess := excess_of(formula):
            raise UserError(f"formula {number} of {what} {excess}")
