"""Frame times of a drag in the real window, against a bare pyqtgraph plot: python -m tests.benchmarks.frames

With no display it draws offscreen. Run it under Xvfb, or on a desktop, to include the X server.
"""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.datasets import make_moons

import svmgui
from svmgui.document import edits
from svmgui.document.model import Document
from svmgui.document.settings import Settings
from svmgui.qt.shell.window import Window
from svmgui.qt.startup.app import application
from svmgui.qt.state.session import Session

CASES = (("linear", 200), ("linear", 2_000), ("linear", 20_000), ("rbf", 200), ("rbf", 2_000))
MODELS = {"linear": Settings(), "rbf": Settings(kernel="rbf", gamma=2.0, C=10.0)}
SIZE = (1280, 800)
FRAMES = 240
LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
EMPTY_WINDOW = "import pyqtgraph as pg; app = pg.mkQApp(); w = pg.PlotWidget(); w.resize(1280, 800); w.show()"
OUR_WINDOW = (
    "import svmgui.cli, svmgui.qt.startup.launch; "
    "from svmgui.qt.startup.app import *; context = application(); "
    "app = context.__enter__(); w = Window(); w.show(); w.workspace.fitter.worker.wait(None)"
)
UNTIL_PAINTED = (
    "; from PySide6.QtTest import QTest; QTest.qWaitForWindowExposed(w); app.processEvents(); w.repaint(); "
    "import os; os._exit(0)"
)


def send(view, kind, pixel, button):
    buttons = NO_BUTTON if kind == QEvent.Type.MouseButtonRelease else LEFT
    event = QMouseEvent(kind, pixel, view.mapToGlobal(pixel), button, buttons, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(view.viewport(), event)


def drag_ms(view, start, is_painted):
    """The median from each mouse event, 4 pixels along a circle, to the end of the frame that shows it."""
    send(view, QEvent.Type.MouseButtonPress, start, LEFT)
    times = []
    for angle in np.arange(2, FRAMES + 2) * 4 / 30:
        pixel = start + QPointF(30 * np.sin(angle), 30 - 30 * np.cos(angle))
        began = time.perf_counter()
        send(view, QEvent.Type.MouseMove, pixel, NO_BUTTON)
        while not is_painted():
            QApplication.processEvents()
        times.append((time.perf_counter() - began) * 1000)
    send(view, QEvent.Type.MouseButtonRelease, pixel, LEFT)
    return statistics.median(times)


class BarePlot(pg.PlotWidget):
    def __init__(self, fixed_range):
        super().__init__()
        self.point = pg.ScatterPlotItem([0], [0])
        self.addItem(self.point)
        if fixed_range:
            self.setRange(xRange=(-1, 1), yRange=(-1, 1))
        self.painted = False

    def mouseMoveEvent(self, event):
        place = self.plotItem.vb.mapSceneToView(event.position())
        self.point.setData([place.x()], [place.y()])
        self.painted = False

    def paintEvent(self, event):
        super().paintEvent(event)
        self.painted = True


def shown(window):
    window.resize(*SIZE)
    window.show()
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(400)
    return window


def bare_ms(fixed_range=True):
    """With a fixed range like ours, Qt repaints only the marker; with auto-range, the axes too."""
    plot = shown(BarePlot(fixed_range))
    try:
        return drag_ms(plot, QPointF(600, 400), lambda: plot.painted)
    finally:
        plot.hide()


def frame_ms(kernel, n):
    X, y = make_moons(n, noise=0.25, random_state=0)
    window = shown(
        Window(Session.of(edits.add_signed(Document(settings=MODELS[kernel]), X, 2 * y - 1), "moons"), False)
    )
    workspace, canvas = window.workspace, window.stage.canvas
    workspace.fitter.worker.wait(None)
    solution, painted, paint = workspace.solution, [None], canvas.paint_plot
    free = ((solution.alpha > 0) & ~solution.at_bound).nonzero()[0]

    def recording_paint(painter):
        paint(painter)
        painted[0] = workspace.solution.document

    canvas.paint_plot = recording_paint
    point = free[0] if len(free) else solution.fit.support[0]
    ms = drag_ms(canvas, canvas.pixel_of(X[point]), lambda: painted[0] is workspace.document)
    assert workspace.solution.fit.status == "optimal" and (workspace.document.X[point] != X[point]).any()
    window.close()
    return ms


def start_up_seconds():
    """Medians of whole processes, run in turn."""
    compileall.compile_dir(os.path.dirname(svmgui.__file__), quiet=2)  # as pip did for pyqtgraph
    times = {EMPTY_WINDOW: [], OUR_WINDOW: []}
    for _ in range(9):
        for code, seconds in times.items():
            began = time.perf_counter()
            subprocess.run([sys.executable, "-c", code + UNTIL_PAINTED], check=True)
            seconds.append(time.perf_counter() - began)
    return [statistics.median(seconds) for seconds in times.values()]


def main(as_json):
    with application():
        rows = [
            {"kernel": kernel, "n": n, "frame_ms": frame_ms(kernel, n), "bare_ms": bare_ms()}
            for kernel, n in CASES
        ]
        auto_range_ms = bare_ms(fixed_range=False)
    if as_json:
        print(json.dumps(rows))
        return
    print("| Kernel | Points | Frame, ms | Bare, ms | Ratio |\n|---|---|---|---|---|")
    for kernel, n, frame, bare in map(dict.values, rows):
        print(f"| {kernel} | {n:,} | {frame:.1f} | {bare:.1f} | {frame / bare:.1f}× |")
    print(f"\nThe bare plot with its default auto-range: {auto_range_ms:.1f} ms")
    empty, ours = start_up_seconds()
    print(f"Start-up: {ours:.2f} s, against {empty:.2f} s for an empty pyqtgraph window: {ours / empty:.2f}×")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:  # the user's own layout and recovery files stay out of it
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        main(parser.parse_args().json)
