"""Exported scripts of models with no bias."""

import re
import shutil
import subprocess
import sys

import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.solution import solve
from svmgui.files.writers.scripts import dump_script

CASES = [("overlap", "linear", "hinge"), ("overlap", "poly", "squared"), ("wave", "rbf", "hinge")]


@pytest.mark.parametrize("language", ["py", "R"])
@pytest.mark.parametrize(("shape", "kernel", "loss"), [*CASES, ("wave", "linear", "squared")])
def test_a_script_finds_the_same_margin(shape, kernel, loss, language, tmp_path):
    if not (program := sys.executable if language == "py" else shutil.which("Rscript")):
        pytest.skip("R is not installed")
    document = edits.shift(generate(shape, 30), range(30), (1, 2))
    document = edits.configure(document, hard=False, kernel=kernel, loss=loss, fit_intercept=False)
    (path := tmp_path / f"script.{language}").write_bytes(dump_script(document, language))
    text = subprocess.run([program, path], capture_output=True, check=True, encoding="utf-8").stdout
    printed = dict(re.findall(r"^(b|margin) = (\S+)", text, re.MULTILINE))
    assert float(printed["b"]) == 0 and "Not converged" not in text and "Other values" not in text
    assert float(printed["margin"]) == pytest.approx(solve(document).fit.margin, rel=1e-6)
