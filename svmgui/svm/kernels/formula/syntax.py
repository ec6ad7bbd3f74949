"""From the text of a formula to its tree, or to a mistake and its place."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import NamedTuple

from svmgui.svm.kernels.formula.error import FormulaError
from svmgui.svm.kernels.formula.operations import FUNCTIONS, OPERATIONS, OPERATORS, SIGN, SUM
from svmgui.svm.kernels.registry import KERNELS

MAX_LENGTH = 500
MAX_DEPTH = 50
PARAMETER_NAMES = ("gamma", "degree", "coef0")
NAMES_HINT = "the points are x and z, with coordinates x1, z1, x2, …"
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[A-Za-z_][A-Za-z_0-9]*|\*\*|\S")
_POINT = re.compile(r"([xz])([1-9][0-9]{0,8})?")
_SPELLINGS = {"**": "^", "−": "-", "×": "*", "γ": "gamma", "π": "pi"}


@dataclass(frozen=True)
class Node:
    """A node of a formula's tree.

    `name` is "number", "x", "z", a parameter, a built-in kernel or a key of `OPERATIONS`.
    """

    name: str
    arguments: tuple["Node", ...] = ()
    value: float = 0  # a number's; or which coordinate of x or z, from 1, and 0 for them all
    span: tuple[int, int] = field(default=(0, 0), compare=False)

    def walk(self) -> Iterator["Node"]:
        for argument in self.arguments:
            yield from argument.walk()
        yield self

    @cached_property
    def depth(self) -> int:
        return 1 + max((argument.depth for argument in self.arguments), default=0)

    @cached_property
    def sides(self) -> frozenset[str]:
        """Which of x and z it depends on."""
        return frozenset({"x", "z"} & {self.name}).union(*(argument.sides for argument in self.arguments))

    @cached_property
    def is_vector(self) -> bool:
        """Whether it has a value for each coordinate."""
        if self.name in OPERATIONS:
            return not OPERATIONS[self.name].finish and any(argument.is_vector for argument in self.arguments)
        return self.name in ("x", "z") and not self.value

    @cached_property
    def mirror(self) -> "Node":
        """With x and z exchanged."""
        name = {"x": "z", "z": "x"}.get(self.name, self.name)
        return replace(self, name=name, arguments=tuple(argument.mirror for argument in self.arguments))

    @cached_property
    def is_paired(self) -> bool:
        """Whether its two arguments are g(x) and g(z) for one g, in either order."""
        if len(self.arguments) != 2:
            return False
        first, second = self.arguments
        return len(first.sides) == 1 and first.mirror == second

    @cached_property
    def is_squared_distance(self) -> bool:
        """Whether it is dist(g(x), g(z))^2."""
        if self.name != "^":
            return False
        base, exponent = self.arguments
        return base.name == "dist" and base.is_paired and exponent == Node("number", value=2)


class _Token(NamedTuple):
    text: str  # empty at the end of the formula
    start: int
    end: int


@lru_cache(maxsize=64)
def parse(source: str, several: bool = False) -> tuple[Node, ...]:
    """One tree; or with `several`, a list with commas, which may stand in brackets."""
    if len(source) > MAX_LENGTH:
        raise FormulaError(f"it is longer than {MAX_LENGTH} characters", MAX_LENGTH, len(source))
    parser = _Parser(source)
    bracketed = several and parser.is_bracketed_list()
    if bracketed:
        parser.take()
    parts = parser.list(0) if several else (parser.expression(0),)
    if bracketed:
        parser.close(parser.tokens[0])
    if parser.next.text:
        raise parser.unexpected()
    return parts


class _Parser:
    def __init__(self, source: str) -> None:
        found = _TOKEN.finditer(source)
        self.tokens = [_Token(_SPELLINGS.get(match[0], match[0]), *match.span()) for match in found]
        self.tokens.append(_Token("", len(source), len(source)))
        self.at = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.at]

    def take(self) -> _Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def is_bracketed_list(self) -> bool:
        depth = 0
        for token in self.tokens:
            depth += (token.text == "(") - (token.text == ")")
            if depth == 0 or (depth == 1 and token.text == ","):
                break
        return depth == 1 and token.text == ","

    def list(self, depth: int) -> tuple[Node, ...]:
        parts = [self.expression(depth)]
        while self.next.text == ",":
            self.take()
            parts.append(self.expression(depth))
        return tuple(parts)

    def expression(self, depth: int, loosest: int = SUM) -> Node:
        start = self.next.start
        if depth > MAX_DEPTH:
            raise _too_deep(self.next)
        node = self.operand(depth + 1)
        while len(self.next.text) == 1 and (operator := OPERATORS.get(self.next.text)):
            if operator.binds < loosest:
                break
            token = self.take()
            # A power groups to the right, and its exponent may have a sign.
            right = self.expression(depth + 1, min(operator.binds + 1, SIGN))
            node = self.node(token, (node, right), start)
        return node

    def operand(self, depth: int) -> Node:
        text = self.next.text
        if not (text in ("(", "-", "+") or _is_word(text)):
            raise self.unexpected(wanted="a number, a name or “(”")
        token = self.take()
        if text == "(":
            inner = self.expression(depth)
            self.close(token)
            return inner
        if text in ("-", "+"):
            inner = self.expression(depth, SIGN)
            return self.node(token._replace(text="negative"), (inner,), token.start) if text == "-" else inner
        if text in FUNCTIONS or text in KERNELS:
            return self.call(token, depth)
        return _leaf(token)

    def call(self, token: _Token, depth: int) -> Node:
        name, span = token.text, token[1:]
        count = FUNCTIONS[name].arguments if name in FUNCTIONS else 2
        usage = f"{name}({'x, z' if count == 2 else '…'})"
        if self.next.text != "(":
            if name in KERNELS:
                return Node(name, (Node("x", span=span), Node("z", span=span)), span=span)
            raise FormulaError(f"{name} needs brackets, as in {usage}", *span)
        bracket = self.take()
        arguments = self.list(depth)
        self.close(bracket)
        node = self.node(token, arguments, token.start)
        if len(arguments) != count:
            takes = "one argument" if count == 1 else "two arguments"
            raise FormulaError(f"{name} takes {takes}, as in {usage}", *node.span)
        if name in KERNELS and not node.is_paired:
            raise FormulaError(f"{name} compares like with like, as in {usage} or {name}(x1, z1)", *node.span)
        return node

    def node(self, token: _Token, arguments: tuple[Node, ...], start: int) -> Node:
        node = Node(token.text, arguments, span=(start, self.tokens[self.at - 1].end))
        if node.depth > MAX_DEPTH:
            raise _too_deep(token)
        return node

    def close(self, bracket: _Token) -> None:
        if not self.next.text:
            raise FormulaError("this bracket is never closed", *bracket[1:])
        if self.next.text != ")":
            raise self.unexpected()
        self.take()

    def unexpected(self, wanted: str = "") -> FormulaError:
        text, start, end = self.next
        if not text:
            problem = f"{wanted} must follow" if self.at else "it is empty"
        elif not (_is_word(text) or text in OPERATORS or text in "(),"):
            problem = f"“{repr(text)[1:-1]}” cannot be used; the operators are + - * / ^"
        elif wanted:
            problem = f"{wanted} must come before “{text}”"
        elif text == ")":
            problem = "this bracket was never opened"
        elif text == ",":
            problem = "a comma belongs between a function's arguments; decimals take a point"
        else:
            problem = f"an operator such as * must come before “{text}”"
        return FormulaError(problem, start, end)


def _is_word(text: str) -> bool:
    """Whether the token is a number or a name."""
    return text.isascii() and text != "." and (text[:1].isalnum() or text[:1] in (".", "_"))


def _too_deep(token: _Token) -> FormulaError:
    return FormulaError(f"it is nested more than {MAX_DEPTH} deep", *token[1:])


def _leaf(token: _Token) -> Node:
    text, span = token.text, token[1:]
    if text[0] in ".0123456789" or text == "pi":
        if math.isinf(value := math.pi if text == "pi" else float(text)):
            raise FormulaError("this number is too large", *span)
        return Node("number", value=value, span=span)
    if point := _POINT.fullmatch(text):
        return Node(point[1], value=int(point[2] or 0), span=span)
    if text in PARAMETER_NAMES:
        return Node(text, span=span)
    close = get_close_matches(text.lower(), [*FUNCTIONS, *KERNELS, *PARAMETER_NAMES], 1, 0.7)
    hint = f"did you mean {close[0]}?" if close else NAMES_HINT
    raise FormulaError(f"“{text:.30}” is unknown; {hint}", *span)
