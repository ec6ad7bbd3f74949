"""Exported scripts of models with no bias."""

import re
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.solution import solve
from svmgui.errors import UserError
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


@pytest.mark.parametrize(
    ("shape", "settings"),
    [
        ("overlap", {}),
        ("overlap", {"loss": "squared", "class_weights": (3, 1)}),
        ("blobs", {"hard": True}),
        ("wave", {}),
        ("wave", {"loss": "squared"}),
        ("wave", {"loss": "squared", "epsilon": 0, "kernel": "rbf", "C": 3}),
    ],
)
def test_scikit_learn_finds_the_same_function(shape, settings, tmp_path):
    settings = {"hard": False, "kernel": "linear", "fit_intercept": False} | settings
    document = edits.configure(generate(shape, 30), **settings)
    document = replace(document, weights=1.0 + np.arange(30) % 3, held_out=np.arange(30) % 7 == 0)
    (path := tmp_path / "script.py").write_bytes(dump_script(document, "py", "sklearn"))
    names = runpy.run_path(str(path))
    model, X = names["model"], names["X"]
    f = getattr(model, "decision_function", model.predict)(names["k"](X, X) if "k" in names else X)
    assert f == pytest.approx(solve(document).fit.values, abs=1e-5)


def test_scikit_learn_has_no_other_kernel_model():
    document = edits.configure(generate("overlap", 30), hard=False, kernel="rbf", fit_intercept=False)
    with pytest.raises(UserError, match="use a quadprog script"):
        dump_script(document, "py", "sklearn")


def test_scikit_learn_fits_each_class_against_the_rest(tmp_path):
    document = edits.new(X=generate("overlap", 30).X, labels=np.arange(30) % 3, classes=("a", "b", "c"))
    document = edits.configure(
        document, hard=False, kernel="linear", fit_intercept=False, multiclass="ovr", class_weights=(3, 1, 2)
    )
    (path := tmp_path / "script.py").write_bytes(dump_script(document, "py", "sklearn"))
    expected = np.array([fit.w for fit in solve(document).predictor.machines.values()])
    assert runpy.run_path(str(path))["model"].coef_ == pytest.approx(expected, abs=1e-5)
