"""What would work on Linux and fail on Windows, where it can be seen in the code."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SUBPROCESS_FUNCTIONS = {"run", "check_output", "Popen"}


def uses_the_default_encoding(call):
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    if "encoding" in keywords:
        return False
    name = ast.unparse(call.func)
    method = name.rpartition(".")[2]
    if method in SUBPROCESS_FUNCTIONS:
        return "text" in keywords or "universal_newlines" in keywords
    if method in ("read_text", "write_text"):
        return len(call.args) == (method == "write_text")
    if name in ("open", "io.open", "os.fdopen"):
        mode = keywords.get("mode", call.args[1] if len(call.args) > 1 else ast.Constant("r"))
    elif method in ("open", "NamedTemporaryFile", "TemporaryFile"):
        # Dialogs have an `open()` too, so only what looks like a path counts.
        is_path = method == "open" and re.search(r"path|file| / ", name, re.IGNORECASE)
        mode = keywords.get("mode", call.args[0] if call.args else ast.Constant("r") if is_path else None)
    else:
        return False
    return isinstance(mode, ast.Constant) and set(str(mode.value)) <= set("rwxat+")


def lines_with_the_default_encoding(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call.lineno for call in calls if uses_the_default_encoding(call)]


@pytest.mark.parametrize(
    ("source", "is_found"),
    [
        ("(folder / 'a').read_text()", True),
        ("path.write_text(text)", True),
        ("open(path)", True),
        ("target.open('w')", True),
        ("path.open()", True),
        ("dialog.open()", False),
        ("subprocess.run(command, text=True)", True),
        ("path.write_text(text, 'utf-8')", False),
        ("open(path, 'rb')", False),
        ("Image.open('a.png')", False),
        ("subprocess.run(command, encoding='utf-8')", False),
    ],
)
def test_a_missing_encoding_is_found(source, is_found):
    assert bool(lines_with_the_default_encoding(source)) == is_found


def test_all_text_is_read_and_written_with_an_encoding():
    """The default is UTF-8 on Linux, but the language's code page on Windows."""
    assert not [
        f"{path.relative_to(ROOT)}:{line}"
        for folder in ("svmgui", "tests", "resources")
        for path in (ROOT / folder).rglob("*.py")
        for line in lines_with_the_default_encoding(path.read_text(encoding="utf-8"))
    ]
