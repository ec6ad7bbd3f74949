"""Read a painted plot back, and hold it to a function f."""

from dataclasses import dataclass

import numpy as np
import pypdfium2
from PySide6.QtCore import QByteArray, QRect
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from scipy.ndimage import distance_transform_edt

from svmgui.qt.render.export import HEIGHT, WIDTH, printout_bytes
from svmgui.scene.drawing.marks import marker_radius
from svmgui.scene.drawing.shapes import Label, Stroke
from svmgui.scene.drawing.theme import DEEP, THEMES, channels
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.views.plane.views import plane_drawing
from svmgui.scene.views.printing import Printout
from svmgui.scene.views.view import Scene

THEME = THEMES["light"]


def _array(image, box):
    image = image.copy(box).convertToFormat(QImage.Format.Format_RGBX8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(np.int16)


def of_window(app):
    canvas = app.canvas
    return Painted(
        _array(canvas.viewport().grab().toImage(), canvas.plot_rect), canvas.mapping, canvas.figure
    )


def _svg_image(data):
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(QByteArray(data)).render(painter)
    return image


def _pdf_image(data):
    """Drawn large and averaged, since PDFium widens rectangles to whole pixels."""
    with pypdfium2.PdfDocument(data) as pages:
        page = pages[0].render(scale=3 * 96 / 72).to_pil().convert("RGB").reduce(3)
    return QImage(page.tobytes(), *page.size, 3 * page.width, QImage.Format.Format_RGB888).copy()


READERS = {".png": QImage.fromData, ".svg": _svg_image, ".pdf": _pdf_image}


def of_export(app, ending):
    drawing, drawn = plane_drawing(Scene(app.workspace.solution, app.workspace.screen, THEME)), []

    def recorded(size):
        drawn.append((size, drawing(size)))
        return drawn[-1][1]

    data = printout_bytes(Printout(drawings=(recorded,)), THEME, ending, 1)
    image = READERS[ending](data)
    (width, height), figure = drawn[-1]
    # The frame is the last long line each way.
    marked = _array(image, image.rect()).min(axis=2) < 200
    right, bottom = (np.flatnonzero(marked.mean(axis=side) > 0.7)[-1] for side in (0, 1))
    box = QRect(round(right - width), round(bottom - height), round(width), round(height))
    return Painted(_array(image, box), Viewport(figure.bounds, width, height), figure)


def rulers_of(figure):
    """The two ends of the margin's ruler, if there is one."""
    strokes = (shape for shape in figure.shapes if isinstance(shape, Stroke))
    return [each.lines[0] for each in strokes if each.width == 1.1 and len(each.lines) == 3]


def crossings(values):
    """The pixels beside which the values change."""
    found = np.zeros(values.shape, bool)
    found[1:] |= values[1:] != values[:-1]
    found[:, 1:] |= values[:, 1:] != values[:, :-1]
    return found


def distances(flags):
    return distance_transform_edt(~flags) if flags.any() else np.full(flags.shape, np.inf)


@dataclass
class Painted:
    pixels: np.ndarray
    viewport: Viewport
    figure: object

    def sample(self, function):
        """At the middle of every pixel."""
        rows, columns = np.indices(self.pixels.shape[:2]).reshape(2, -1) + 0.5
        return function(self.viewport.to_data(np.column_stack((columns, rows)))).reshape(
            self.pixels.shape[:2]
        )

    def like(self, color, within=45):
        return np.abs(self.pixels - np.array(channels(color), np.int16)).max(axis=2) <= within

    def clear_of(self, places):
        """The pixels that no marker, ring, label or edge can cover."""
        clear = np.zeros(self.pixels.shape[:2], bool)
        clear[4:-4, 4:-4] = True
        labels = [
            (shape.place, max(42, 5 * len(shape.text)), 13)
            for shape in self.figure.shapes
            if isinstance(shape, Label)
        ]
        for ruler in rulers_of(self.figure):
            labels += [(place, 7, 7) for place in np.linspace(*ruler, 100)]
        for place, wide, high in [*labels, *((place, 20, 20) for place in places)]:
            x, y = self.viewport.to_pixels(place).astype(int)
            clear[max(y - high, 0) : max(y + high, 0), max(x - wide, 0) : max(x + wide, 0)] = False
        return clear

    def check_tints(self, f, clear, sides=(0, 1)):
        """Each side is pale within the street and deep beyond it, but for the grid's lines."""
        zones = np.digitize(f, (-1, 0, 1))
        away = clear & (distances(crossings(zones)) > 3)
        for zone, look in enumerate(((sides[1], DEEP), (sides[1], 1), (sides[0], 1), (sides[0], DEEP))):
            tinted, inside = self.like(THEME.ground(*look), 1)[away], zones[away] == zone
            assert tinted[inside].sum() >= 0.85 * inside.sum() and not tinted[~inside].any(), "a wrong tint"

    def check_line(self, true, color, clear, least=0.98, others=None):
        """The colour is along the true line, and nowhere else but along the others."""
        painted = self.like(color, 70) & clear
        assert (true & clear).sum() > 20, "no line to judge"
        assert (distances(painted)[true & clear] <= 1.5).mean() > least, "a missing line"
        assert distances(true if others is None else true | others)[painted].max() <= 3, "a false line"

    def check_rings(self, places, free, at_bound):
        radius, darkness = marker_radius(len(places), self.viewport), 255 - self.pixels.max(axis=2)
        spots, turns = self.viewport.to_pixels(places), np.exp(1j * (np.arange(12) + 0.5) * np.pi / 6)
        ring = 2.1 * radius * np.column_stack((turns.real, turns.imag))
        square = 1.75 * radius * ring / np.abs(ring).max(axis=1, keepdims=True)
        apart = np.hypot(*(spots[:, None] - spots).T) + 99 * np.eye(len(spots))
        alone = (apart.min(axis=1) > 24) & self.viewport.holds(places)
        marked = []
        for outline in (ring, square):
            x, y = (spots[alone, None] + outline).astype(int).T
            nearby = np.max(
                [darkness[y + up, x + right] for up in (-1, 0, 1) for right in (-1, 0, 1)], axis=0
            )
            marked.append((nearby > 45).mean(axis=0) > 0.9)
        support = free | at_bound
        assert support[alone].any() and ((marked[0] | marked[1]) == support[alone]).all(), "a wrong ring"
        assert marked[0][free[alone]].all() and marked[1][at_bound[alone]].all(), "a wrong ring"
