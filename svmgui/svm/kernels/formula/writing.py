"""A formula's tree as plain text, as LaTeX, or as an expression in a script."""

import math

from svmgui.svm.kernels.formula.operations import ATOM, OPERATIONS, POWER, PRODUCT, SIGN
from svmgui.svm.kernels.formula.syntax import Node
from svmgui.svm.kernels.registry import KERNELS
from svmgui.svm.subscripts import SUBSCRIPTS

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SYMBOLS = {
    "text": {"gamma": "γ", "degree": "d", "coef0": "c₀", "pi": "π"},
    "latex": {"gamma": r"\gamma", "degree": "d", "coef0": "c_0", "pi": r"\pi"},
}
_BUILT_IN = {
    "text": "{name}({0}, {1})",
    "latex": r"\mathrm{{{name}}}({0}, {1})",
    "py": "{name}(rows({0}), rows({1}))[0]",
    "R": "{name}(t({0}), t({1}))[1]",
    "texts": "{name}(A, B)",
}


def written(node: Node, language: str, values: dict[str, float] | None = None, texts: bool = False) -> str:
    """`language` is "text", "latex", "py" or "R". Scripts get the parameters' `values` in their place.

    A script's expression is of one point x and of z; with `texts`, it is of the whole of A and B.
    """

    def write(node: Node, loosest: int = 0) -> str:
        if not node.arguments:
            return _leaf(node, language, values or {})
        if node.name in KERNELS:
            pair = map(write, sorted(node.arguments, key=lambda part: min(part.sides)))
            return _BUILT_IN["texts" if texts else language].format(*pair, name=node.name)
        operation = OPERATIONS[node.name]
        parts = list(map(write, node.arguments, _bindings(node, language)))
        form, binds = getattr(operation, language), operation.binds
        if language in _SYMBOLS:
            if node.name == "dot" and node.is_paired and not node.arguments[0].arguments:
                form, binds = "{}·{}" if language == "text" else r"{} \cdot {}", SIGN
            elif node.name == "*" and parts[1][0].isdigit():
                form = "{} × {}" if language == "text" else r"{} \times {}"
            elif node.name == "^" and language == "text" and parts[1].isascii() and parts[1].isdigit():
                form, parts[1] = "{}{}", parts[1].translate(_SUPERSCRIPTS)
        text = form.format(*parts)
        if binds >= loosest:
            return text
        return rf"\left({text}\right)" if language == "latex" else f"({text})"

    return write(node)


def _bindings(node: Node, language: str) -> tuple[int, ...]:
    """How tightly each argument must bind, to go without brackets."""
    binds = OPERATIONS[node.name].binds
    if node.name == "^":
        return ATOM, 0 if language == "latex" else ATOM
    if binds == ATOM:
        return 0, POWER if node.name == "dist" else 0
    if node.name == "negative":
        return (POWER if node.arguments[0].name == "negative" else PRODUCT,)
    return binds, POWER if node.arguments[1].name == "negative" else binds + 1


def _leaf(node: Node, language: str, values: dict[str, float]) -> str:
    if node.sides:
        index = int(node.value)
        forms = {
            "text": str(index).translate(SUBSCRIPTS),
            "latex": f"_{{{index}}}",
            "py": f"[{index - 1}]",
            "R": f"[{index}]",
        }
        return node.name + (forms[language] if index else "")
    if language not in _SYMBOLS:
        number = float(values.get(node.name, node.value))
        return repr(number) if math.copysign(1, number) > 0 else f"({number!r})"
    name = "pi" if node.value == math.pi else node.name
    return _SYMBOLS[language].get(name, f"{node.value:.15g}")
