import gc
import os
from pathlib import Path

import pytest

from svmgui.document.screen import Screen
from svmgui.document.solution import solve
from svmgui.files.saved import dump_saved
from svmgui.files.writers.spreadsheet import dump_csv
from tests.qt.monkey import Monkey
from tests.samples import set_a

ACTIONS = int(os.environ.get("SVMGUI_ACTIONS", 300))
SEED = int(os.environ.get("SVMGUI_SEED", 0))


def resident_megabytes():
    statm = Path("/proc/self/statm")
    return int(statm.read_text(encoding="utf-8").split()[1]) * 4096 / 2**20 if statm.exists() else 0


def check_fit_and_history(app):
    workspace = app.workspace
    workspace.editor.end_gesture()
    app.settle(slow_panels=False)
    shown, last = workspace.solution, workspace.document
    fresh = solve(last).focused(shown.focus)
    assert shown.document is last and app.canvas.figure.shapes is workspace.fitter.figure.shapes
    if fresh.fit.status not in ("inexact", "stationary"):  # those depend on where the solver began
        assert shown.fit.status == fresh.fit.status
        assert shown.fit.dual == pytest.approx(fresh.fit.dual, rel=1e-5, nan_ok=True)
    stack = workspace.editor.session.history.stack
    steps = stack.index()
    for at in reversed(range(steps)):
        assert workspace.document is stack.command(at).change.after
        workspace.editor.undo()
    assert workspace.document is workspace.editor.session.saved
    for _ in range(steps):
        workspace.editor.redo()
    assert workspace.document is last


def test_monkey(app, tmp_path):
    files = [tmp_path / "a.json", tmp_path / "a.csv"]
    files[0].write_bytes(dump_saved(set_a(), Screen()))
    files[1].write_bytes(dump_csv(set_a()))
    monkey, memory = Monkey(app, SEED, files), []
    failures = []
    app.workspace.fitter.failed.connect(failures.append)
    for action in range(1, ACTIONS + 1):
        monkey.act()
        assert not failures
        if action % 100 == 0:
            check_fit_and_history(app)
            gc.collect()
            memory.append(round(resident_megabytes()))
    print("Resident MB after each tenth:", memory[len(memory) // 10 - 1 :: max(len(memory) // 10, 1)])
    if ACTIONS >= 5_000:
        assert max(memory[len(memory) // 2 :]) < 1.15 * max(memory[: len(memory) // 2])
