"""Renews the pictures of the README and the manual: python -m tests.pictures [NAME ...]

Each function sets the real window up for the picture of its name. import.png is not made here,
since its table is not part of the project.
"""

import gc
import io
import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QBuffer, QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton
from scipy.spatial import KDTree

from svmgui.document import datasets, edits
from svmgui.lessons.library import load_lesson
from svmgui.locate import resource
from svmgui.qt.shell.window import Window
from svmgui.qt.state.session import Session
from svmgui.qt.storage import autosave
from svmgui.qt.widgets.worker import Worker
from tests.qt.driver import LEFT, MOVE, PRESS, RELEASE, Driver
from tests.samples import set_a

SIZE = (1180, 660)
MAX_BYTES = 60_000  # of a still picture


def show(app, data, page=None, **settings):
    """`data` is a document, or the name of a ready-made one."""
    document = datasets.ready_made(data)[0] if isinstance(data, str) else data
    app.load(edits.configure(document, **settings))
    if page:
        app.stage.open_page(page)
        app.settle()


def window(app):
    show(app, datasets.first_example())


def soft_margin(app):
    show(app, datasets.generate("overlap", 40), C=0.1)


def kernel(app):
    show(app, "moons")


def math(app):
    show(app, datasets.first_example(), "dual")


def line(app):
    show(app, replace(set_a(), line=((2.0, 0.5), (2.0, 3.0))), "perceptron")
    app.press(next(each for each in app.window.findChildren(QPushButton) if each.text() == "Run 10"))
    app.panel("By hand", "Your line")


def gram(app):
    show(app, "moons", "gram")
    app.key("N")


def lift(app):
    show(app, "rings", "lift", kernel="poly", degree=2)


def weights(app):
    show(app, "dna", "weights")


def errors(app):
    show(app, "cancer-30", "errors")


def tune(app):
    show(app, datasets.generate("moons", noise=0.7), "curve")


def present(app):
    app.stage.player.start(load_lesson("slack"))
    app.key("F5")
    app.window.showNormal()  # the size of the offscreen platform's screen is not a projector's
    app.window.resize(1366, 768)


def drag(app):
    """Yields how many milliseconds each frame of the animation lasts."""
    show(app, datasets.first_example())
    yield 900
    start = np.array([0.9, -0.4])
    app.mouse(PRESS, start, LEFT)
    for place in np.linspace(start, (-2.6, -1.9), 10)[1:]:
        app.mouse(MOVE, place)
        yield 140
    app.mouse(RELEASE, place, LEFT)
    yield 900
    for name in ("moons", "pinwheel", "wave", "clusters", "digits"):
        show(app, name)
        yield 1500


STILLS = (window, soft_margin, kernel, math, line, gram, lift, weights, errors, tune, present)


def grab(app):
    QTest.qWait(30)
    app.settle()
    buffer = QBuffer()
    app.window.grab().save(buffer, "PNG")
    return Image.open(io.BytesIO(buffer.data().data())).convert("RGB")


def with_palette(image, colors):
    """A colour counts by the root of its area, so that small marks keep theirs and shades get no bands."""
    counts, used = map(np.array, zip(*image.getcolors(image.width * image.height), strict=True))
    sample = used.repeat(np.sqrt(counts).astype(int), axis=0).astype(np.uint8)
    palette = Image.fromarray(sample[None]).quantize(colors).getpalette()
    nearest = np.zeros((256, 256, 256), np.uint8)
    nearest[*used.T] = KDTree(np.reshape(palette, (-1, 3))).query(used)[1]
    result = Image.fromarray(nearest[*np.moveaxis(np.asarray(image), 2, 0)])
    result.putpalette(palette)
    return result


def save_still(app, scene, path):
    scene(app)
    image = grab(app)
    for colors in (256, 160, 96, 64):
        with_palette(image, colors).save(path, optimize=True)
        if path.stat().st_size <= MAX_BYTES:
            break


def save_animation(app, scene, path):
    frames, durations = zip(*((with_palette(grab(app), 96), each) for each in scene(app)), strict=True)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def main(names):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication(["svmgui"])
    gc.disable()  # a worker thread must not free Qt objects
    with tempfile.TemporaryDirectory() as home:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, home)
        autosave.recovery_root = lambda: Path(home, "recovery")
        for scene in (*STILLS, drag):
            if names and scene.__name__ not in names:
                continue
            app = Driver(Window(Session.of(set_a(), "Example")))
            app.window.resize(*SIZE)
            app.window.show()
            application.processEvents()
            save, ending = (save_still, "png") if scene in STILLS else (save_animation, "gif")
            path = resource("docs", "images", f"{scene.__name__}.{ending}")
            save(app, scene, path)
            print(f"{path.name}: {path.stat().st_size / 1000:.0f} KB")
            app.finish()
            app.window.autosave.close()
            app.window.hide()
        Worker.finish_all()


if __name__ == "__main__":
    main(sys.argv[1:])
