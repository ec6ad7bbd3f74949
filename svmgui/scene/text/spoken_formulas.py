"""LaTeX in the words that a lecturer would say, for a screen reader."""

import re
import unicodedata
from xml.etree.ElementTree import Element, fromstring

_WORDS = {
    "=": "equals",
    "≠": "is not equal to",
    "≈": "is about",
    "<": "is less than",
    ">": "is greater than",
    "≤": "is at most",
    "≥": "is at least",
    "∈": "in",
    "+": "plus",
    "−": "minus",
    "-": "minus",
    "±": "plus or minus",
    "×": "times",
    "·": "dot",
    "⋅": "dot",
    "/": "over",
    "*": "star",
    "∗": "star",
    "′": "prime",
    "⊤": "transposed",
    "→": "goes to",
    "∞": "infinity",
    "∂": "partial",
    "∇": "gradient",
    "∑": "the sum",
    "∏": "the product",
    "min": "the minimum",
    "max": "the maximum",
    "(": "open bracket",
    ")": "close bracket",
    "[": "open bracket",
    "]": "close bracket",
    "⟨": "the inner product of",
    "⟩": ",",
    "…": "and so on",
    "⋯": "and so on",
}
_OVER_A_RANGE = {_WORDS[sign] for sign in ("∑", "∏", "min", "max")}
_POWERS = {"2": "squared", "3": "cubed", "star": "star", "prime": "prime", "transposed": "transposed"}
_ACCENTS = {"^": "hat", "ˆ": "hat", "¯": "bar", "―": "bar", "~": "tilde", "→": "vector"}
_GREEK = re.compile(r"GREEK (?:SMALL|(CAPITAL)) LETTER (\w+)")
# Phrases that span several symbols, in the order in which they are replaced.
_PHRASES = (
    (r"‖ (\S+) ‖", r"the norm of \1"),
    (r"‖ (.+?) ‖", r"the norm of \1 , end norm ,"),
    (r"\| (.+?) \|", r"the absolute value of \1 ,"),
    (r"\b(f|k|phi) open bracket ((?:(?!bracket| plus | minus ).)+) close bracket", r"\1 of \2"),
    (r"\b(the (?:sum|product|minimum|maximum)) (?!over |from )", r"\1 of "),
    (r"\b1 over 2\b(?![.\d])", "one half"),
    (r"(?: ,)+", ","),
)


def spoken(formula: str) -> str:
    """It reads the MathML that the formula is typeset from, so it takes what the typesetter takes."""
    from latex2mathml.converter import convert  # slow to import

    words = " ".join(_say(fromstring(convert(formula))).split())
    for pattern, phrase in _PHRASES:
        words = re.sub(pattern, phrase, words)
    return words.strip(", ")


def _symbol(text: str) -> str:
    if text in _WORDS:
        return _WORDS[text]
    text = unicodedata.normalize("NFKC", text)  # bold and variant letters become plain ones
    if len(text) == 1 and (greek := _GREEK.fullmatch(unicodedata.name(text, ""))):
        return f"{'capital ' if greek[1] else ''}{greek[2].lower().replace('lamda', 'lambda')}"
    return text.replace("∥", "‖")


def _say(element: Element) -> str:
    parts = [_say(child).strip() for child in element]
    match element.tag.rpartition("}")[2], parts:
        case "mspace", _:
            return "," if element.get("width") in ("1em", "2em") else ""
        case "mphantom", _:
            return ""
        case _, []:
            return _symbol(element.text or "")
        case "mfrac", [above, below]:
            simple = " " not in above + below
            return f"{above} over {below}" if simple else f"the fraction {above} , over {below} ,"
        case "msqrt", _:
            return f"the square root of {' '.join(parts)} ,"
        case "mroot", [base, degree]:
            return f"root {degree} of {base} ,"
        case "mover", [base, _] if element[1].text in _ACCENTS:
            return f"{base} {_ACCENTS[element[1].text]}"
        case "msub" | "munder", [base, below]:
            return f"{base} over {below} of" if base in _OVER_A_RANGE else f"{base} sub {below}"
        case "msup" | "mover", [base, above]:
            return f"{base} {_power(above)}"
        case "msubsup" | "munderover", [base, below, above]:
            if base in _OVER_A_RANGE:
                return f"{base} from {below} to {above} of"
            return f"{base} sub {below} {_power(above)}"
        case "mtable" | "mtr", _:
            return " , ".join(parts)
    return " ".join(parts)


def _power(exponent: str) -> str:
    return _POWERS.get(exponent) or f"to the power {exponent} ,"
