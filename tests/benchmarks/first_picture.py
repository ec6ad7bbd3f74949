"""From opening many features to their first picture, each case in a process of its own. `frames` runs it."""

import json
import subprocess
import sys
import time

import numpy as np

CASES = (("linear", 5_000, 100), ("rbf", 5_000, 100), ("linear", 100, 20_000), ("rbf", 100, 20_000))


def data(n, m):
    """Two Gaussian clouds, whose means are 4 deviations apart."""
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=n)
    return rng.normal(size=(n, m)) + y[:, None] * 4 / np.sqrt(m), y


def measure(kernel, n, m):
    import resource

    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtTest import QTest

    from svmgui.document import edits
    from svmgui.document.settings import Settings
    from svmgui.qt.shell.window import Window
    from svmgui.qt.startup.app import application
    from svmgui.qt.state.session import Session

    document = edits.new(*data(n, m), settings=Settings(kernel=kernel, gamma=1 / m))
    with application():
        window = Window(asks_on_close=False)
        window.resize(1280, 800)
        window.show()
        QTest.qWait(500)
        workspace, loop, beats = window.workspace, QEventLoop(), [time.perf_counter()]

        def beat():
            if done := workspace.solution.document is document:
                window.stage.canvas.viewport().repaint()
            beats.append(time.perf_counter())
            if done:
                loop.quit()

        workspace.editor.open(Session.of(document, "Wide"))
        timer = QTimer(interval=10, timeout=beat)
        timer.start()
        loop.exec()
        timer.stop()
        assert workspace.solution.status == "optimal"
        window.close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return beats[-1] - beats[0], 1000 * np.diff(beats).max(), peak


def table():
    from sklearn.svm import SVC

    lines = ["| Points × features | Kernel | First picture, s | Allowed, s | Longest pause, ms | Peak, MB |"]
    lines.append("|---|---|---|---|---|---|")
    for kernel, n, m in CASES:
        command = [sys.executable, "-m", __spec__.name, kernel, str(n), str(m)]
        seconds, pause, peak = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        points, began = data(n, m), time.perf_counter()
        SVC(kernel=kernel, gamma=1 / m).fit(*points)
        allowed = 3 * (time.perf_counter() - began) + 1
        lines.append(
            f"| {n:,} × {m:,} | {kernel} | {seconds:.2f} | {allowed:.2f} | {pause:.0f} | {peak:.0f} |"
        )
    return "\n".join(lines)


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], *map(int, sys.argv[2:]))))
