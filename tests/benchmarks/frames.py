"""Frame times in the real window, against a plain pyqtgraph plot: python -m tests.benchmarks.frames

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
from svmgui.document import datasets, edits
from svmgui.document.settings import Settings
from svmgui.qt.shell.window import Window
from svmgui.qt.startup.app import application
from svmgui.qt.state.session import Session
from tests.benchmarks import first_picture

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
clock = time.perf_counter


def plain_ms(n):
    """The median frame of a like picture from stock items, with no solver and no panels."""
    plot, shade = pg.PlotWidget(background="w"), pg.ImageItem()
    plot.setRange(xRange=(-3, 3), yRange=(-2.4, 2.4))
    plot.showGrid(True, True, 0.15)
    X, x = np.random.default_rng(0).normal(size=(n, 2)), np.linspace(-3, 3, 200)
    styles = (Qt.PenStyle.DashLine, Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine)
    curves = [pg.PlotCurveItem(pen=pg.mkPen("k", width=2, style=style), antialias=True) for style in styles]
    moving, resting = (
        pg.ScatterPlotItem(size=9, pen=None, brush=color, symbol=symbol)
        for color, symbol in (("b", "o"), ("r", "t1"))
    )
    rings = pg.ScatterPlotItem(size=18, pen="k", brush=None)
    for item in (shade, *curves, moving, resting, rings):
        plot.addItem(item)
    resting.setData(pos=X[1::2])
    plot.resize(860, 690)
    plot.show()
    QTest.qWaitForWindowExposed(plot)
    times = []
    for step in range(FRAMES // 3):
        field = np.sin(x[::2, None] + step / 20) - x[::2]
        X[0] += 0.01
        began = clock()
        shade.setImage(field, levels=(-9, 3), rect=(-3, -3, 6, 6))
        for level, curve in zip((-0.5, 0, 0.5), curves, strict=True):
            curve.setData(x, np.sin(x + step / 20) + level)
        moving.setData(pos=X[::2])
        rings.setData(pos=X[: min(n // 5, 400)])
        plot.viewport().repaint()
        times.append(1000 * (clock() - began))
        QApplication.processEvents()
    plot.hide()
    return statistics.median(times)


def send(widget, kind, pixel, button):
    buttons = NO_BUTTON if kind == QEvent.Type.MouseButtonRelease else LEFT
    event = QMouseEvent(
        kind, pixel, widget.mapToGlobal(pixel), button, buttons, Qt.KeyboardModifier.NoModifier
    )
    QApplication.sendEvent(widget, event)


def drag(window, widget, pixels):
    """From each mouse event to the end of the frame that shows its fit, in ms."""
    workspace, canvas = window.workspace, window.stage.canvas
    painted, paint, times = [None], canvas.paint_plot, []

    def recording_paint(painter):
        paint(painter)
        painted[0] = workspace.solution.document

    canvas.paint_plot = recording_paint
    send(widget, QEvent.Type.MouseButtonPress, pixels[0], LEFT)
    for pixel in pixels[1:]:
        before, began = workspace.document, clock()
        send(widget, QEvent.Type.MouseMove, pixel, NO_BUTTON)
        if workspace.document is not before:
            QApplication.processEvents()
            while painted[0] is not workspace.document:
                workspace.fitter.worker.wait(0.01)
                QApplication.processEvents()
            times.append((clock() - began) * 1000)
    send(widget, QEvent.Type.MouseButtonRelease, pixel, LEFT)
    assert workspace.solution.status == "optimal" and len(times) > FRAMES / 2
    window.close()
    return {"frame_ms": statistics.median(times), "p95_ms": float(np.percentile(times, 95))}


def shown(document):
    window = Window(Session.of(document, "Benchmark"), False)
    window.resize(*SIZE)
    window.show()
    QTest.qWaitForWindowExposed(window)
    QTest.qWait(400)
    window.workspace.fitter.worker.wait(None)
    return window


def point_drag(kernel, n):
    """A free support vector, 4 pixels at a time along a circle."""
    X, y = make_moons(n, noise=0.25, random_state=0)
    window = shown(edits.new(X, 1 - y, settings=MODELS[kernel]))
    solution, canvas = window.workspace.solution, window.stage.canvas
    start = canvas.pixel_of(X[np.argmax((solution.alpha > 0) * (2 - solution.at_bound))])
    circle = [
        start + QPointF(30 * np.sin(angle), 30 - 30 * np.cos(angle)) for angle in np.arange(FRAMES) * 4 / 30
    ]
    return {"kernel": kernel, "n": n, **drag(window, canvas.viewport(), circle), "bare_ms": plain_ms(n)}


def slider_drag():
    """C, 2 pixels at a time to and fro from about 0.001 to 10, in the street view."""
    window = shown(document := datasets.real_data("cancer-30"))
    slider = window.stage.sidebar.controls.parameters["C"].slider
    middle = slider.width() * (slider.value() - slider.minimum()) / (slider.maximum() - slider.minimum())
    middle, reach = middle + 4, middle - 8
    steps = reach - abs((2 * np.arange(FRAMES) + reach) % (4 * reach) - 2 * reach)
    pixels = [QPointF(middle + step, slider.height() / 2) for step in steps]
    return {
        "kernel": "linear",
        "n": len(document),
        **drag(window, slider, pixels),
        "bare_ms": plain_ms(len(document)),
    }


def middle_round(measure, *case):
    """Of three, by the ratio to the plain plot, since a machine's speed drifts."""
    return sorted((measure(*case) for _ in range(3)), key=lambda row: row["frame_ms"] / row["bare_ms"])[1]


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
    wide = "" if as_json else first_picture.table()  # first, since a child inherits its parent's peak memory
    with application():
        rows = [middle_round(point_drag, *case) for case in CASES]
        if as_json:
            print(json.dumps(rows))
            return
        slider = middle_round(slider_drag)
    print("| Drag | Points | Median, ms | 95th percentile, ms | Plain plot, ms | Ratios |")
    print("|---|---|---|---|---|---|")
    for row in (*rows, slider):
        kernel, n, median, slow, plain = row.values()
        ratios = f"{median / plain:.2f}, {slow / plain:.2f}"
        name = "C slider, 30 features" if row is slider else f"Point, {kernel.replace('rbf', 'RBF')}"
        print(f"| {name} | {n:,} | {median:.1f} | {slow:.1f} | {plain:.1f} | {ratios} |")
    print(f"\n{wide}")
    empty, ours = start_up_seconds()
    print(
        f"\nStart-up: {ours:.2f} s, against {empty:.2f} s for an empty pyqtgraph window: {ours / empty:.2f}×"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="only the five drags of a point")
    parser.add_argument(
        "--cpu", action="store_true", help="time frames by the processor's clock, on a busy machine"
    )
    options = parser.parse_args()
    clock = time.process_time if options.cpu else clock
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:  # the user's own layout and recovery files stay out of it
        os.environ.update(XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
        main(options.json)
