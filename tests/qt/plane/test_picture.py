"""The painted window and the exports, read back pixel by pixel and held to f."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest

from svmgui.document import edits
from svmgui.document.datasets import generate, real_data
from svmgui.document.screen import DEFAULT_LAYERS, Layer, screen_of
from svmgui.document.settings import Settings
from svmgui.qt.render import items
from svmgui.scene.drawing.shapes import Markers
from svmgui.scene.drawing.theme import DEEP
from svmgui.scene.painters import classification
from svmgui.scene.views.plane import levels, point_marks
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION
from tests.qt.pixels import THEME, crossings, distances, of_export, of_window
from tests.samples import set_a

KERNELS = {
    "linear": Settings(),
    "poly": Settings(kernel="poly", C=0.5),
    "rbf": Settings(kernel="rbf", C=3.0, gamma=0.4),
    "sigmoid": Settings(kernel="sigmoid", gamma=0.15, coef0=-0.5, C=3.0),
    "formula": Settings(kernel="formula", formula="exp(-dist(x, z) / 3) + dot(x, z) / 9", C=3.0),
    "phi": Settings(kernel="phi", phi="x1, x2, x1^2", C=1.0),
}


def show(app, document, **screen):
    app.window.resize(1000, 600)
    app.load(document, replace(screen_of(document), layers=DEFAULT_LAYERS - {Layer.SLACK}, **screen))
    app.workspace.display.set_theme(THEME)
    app.settle()
    return app.workspace.solution


def moons(kernel):
    return replace(generate("moons", 20, 0.3), settings=KERNELS[kernel])


def f_of(solution):
    """From α and the kernel alone."""
    document, support = solution.document, solution.beta != 0
    centres, beta = document.inputs[support], solution.beta[support]
    return lambda X: document.kernel.weighted_sum(X, centres, beta) + solution.fit.b


def check(painted, solution, f, places):
    f, clear = painted.sample(f), painted.clear_of(places)
    painted.check_line(crossings(f > 0), THEME.ink, clear)
    for level, label in zip((1, -1), solution.sides, strict=True):
        painted.check_line(crossings(f > level), THEME.of_label(label), clear, least=0.5)
    painted.check_tints(f, clear, solution.sides)
    painted.check_rings(places, (solution.alpha > 0) & ~solution.at_bound, solution.at_bound)


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_window_and_the_exports_show_f(app, kernel):
    solution = show(app, moons(kernel))
    for painted in (of_window(app), *(of_export(app, ending) for ending in (".png", ".svg", ".pdf"))):
        check(painted, solution, f_of(solution), solution.document.X)


def shifted(function):
    return lambda stroke, viewport, theme: function(stroke, viewport, theme) + 4 * viewport.pixel


FAULTS = {
    "swapped tints": (
        levels.Heights,
        "beyond",
        lambda old: lambda self, level, side: old(self, -level, -side),
        "tint",
    ),
    "no step at the margins": (classification, "DEEP", lambda _: 1.0, "tint"),
    "shifted curves": (items, "segments_of", shifted, "line"),
    "margins at ±0.8": (
        levels.Heights,
        "lines",
        lambda old: lambda self, level: old(self, 0.8 * level),
        "line",
    ),
    "no rings": (point_marks, "rings", lambda _: lambda *_: [], "ring"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(app, monkeypatch, fault):
    owner, name, spoil, symptom = FAULTS[fault]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    solution = show(app, moons("rbf"))
    painted = of_window(app)
    with pytest.raises(AssertionError, match=f"^a .*{symptom}"):
        check(painted, solution, f_of(solution), solution.document.X)


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1), (0, 1e-9), (0, 1e40)])
def test_far_tiny_and_huge_data_are_drawn_as_truly(app, offset, unit):
    document = set_a()
    solution = show(app, edits.place(document, np.arange(6), document.X * unit + offset))
    check(of_window(app), solution, lambda X: ((X - offset) / unit) @ (0.5, 0.5) - 2, solution.document.X)


def test_pyqtgraph_items_hold_the_lines_and_rings_in_data_coordinates(app):
    app.canvas.grab()
    box, marked = app.canvas.getViewBox(), app.canvas.marked
    assert np.ravel(box.viewRange()) == pytest.approx(app.canvas.mapping.bounds)
    for curve, level in zip((*marked.margins, marked.boundary), (1, -1, 0), strict=True):
        assert isinstance(curve, pg.PlotCurveItem) and curve.getViewBox() is box
        assert np.sum(curve.getData(), axis=0) / 2 - 2 == pytest.approx(level, abs=1e-9)
    assert isinstance(marked.rings, pg.ScatterPlotItem) and marked.rings.getViewBox() is box
    assert np.transpose(marked.rings.getData()).tolist() == [[3, 3], [1, 1]]


@pytest.mark.parametrize("count", [1, 3, 5])
def test_rings_that_move_keep_their_look_however_many_they_become(app, count):
    rings, viewport = items.Rings("rings"), app.window.stage.canvas.mapping
    markers = Markers(np.zeros((3, 2)), "circle", 8, None, THEME.ink)
    rings.display(markers, viewport, THEME, 1.0)
    look = rings.data["sourceRect"][0].tolist()
    places = np.arange(2.0 * count).reshape(-1, 2)
    rings.display(replace(markers, places=places), viewport, THEME, 1.0)
    assert np.array_equal(np.column_stack(rings.getData()), places)
    assert rings.data["sourceRect"].tolist() == [look] * count


def test_lines_and_rings_keep_their_width_on_a_dense_screen(app, monkeypatch):
    def widths():
        app.canvas.grab()
        return np.array([item.opts["pen"].widthF() for item in (marked.boundary, marked.rings)])

    marked = app.canvas.marked
    usual = widths()
    monkeypatch.setattr(app.canvas, "devicePixelRatioF", lambda: 2.0)
    assert widths() == pytest.approx(2 * usual)


@pytest.mark.parametrize("name", ["linear", "rbf", "texts"])
def test_in_the_street_view_the_lines_are_straight_and_true(app, name):
    document = edits.sample(real_data("dna" if name == "texts" else "cancer-30"), 14)
    solution = show(
        app, document if name == "texts" else edits.configure(document, kernel=name, gamma=0.02, C=10.0)
    )
    places = app.workspace.display.projection.places
    assert places[:, 0] == pytest.approx(f_of(solution)(document.inputs) * solution.fit.margin)
    for painted in (of_window(app), of_export(app, ".svg")):
        check(painted, solution, lambda at: at[:, 0] / solution.fit.margin, places)


def test_a_slice_is_labelled_and_shows_f_with_the_other_columns_held(app):
    document = edits.configure(edits.sample(real_data("wine"), 24), kernel="rbf", gamma=0.05, C=10.0)
    document = edits.keep(document, document.labels < 2)
    solution = show(app, document, columns=(12, 0))
    assert not of_window(app).like(THEME.ground(0), 3).any() and "f = 0" not in app.labels
    app.key("Shift+S")
    through = app.workspace.screen.through
    assert app.canvas.figure.legend[-1][1] == f"slice through point {through + 1}; faint points lie off it"

    def f(places):
        rows = np.tile(document.X[through], (len(places), 1))
        rows[:, [12, 0]] = places
        return f_of(solution)(rows)

    painted = of_window(app)
    values, clear = painted.sample(f), painted.clear_of(document.X[:, [12, 0]])
    painted.check_tints(values, clear)
    painted.check_line(crossings(values > 0), THEME.ink, clear)


def test_the_number_line(app):
    document = edits.new(
        np.arange(-2.0, 3)[:, None], [0, 1, 1, 1, 0], settings=Settings(kernel="phi", hard=True)
    )
    solution = show(app, document)
    painted, places = of_window(app), app.workspace.display.projection.places
    f, clear = painted.sample(lambda at: (2 * at[:, 0] ** 2 - 5) / 3), painted.clear_of(places)
    clear &= np.abs(painted.sample(lambda at: at[:, 1])) > 0.02  # the line itself
    painted.check_tints(f, clear)
    painted.check_line(crossings(f > 0), THEME.ink, clear)
    painted.check_rings(places, solution.alpha > 0, solution.at_bound)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_tube_lies_epsilon_above_and_below_f(app, kernel):
    solution = show(app, edits.configure(generate("wave", 16), kernel=kernel, epsilon=0.4))
    app.key("E")  # the eraser has no handles on the tube
    for painted in (of_window(app), of_export(app, ".png"), of_export(app, ".svg")):
        above = painted.sample(lambda at: at[:, 1] - f_of(solution)(at[:, :1]))
        clear, edges = painted.clear_of(solution.document.X), crossings(np.abs(above) > 0.4)
        painted.check_line(crossings(above > 0), THEME.ink, clear)
        painted.check_line(edges, THEME.positive, clear, least=0.5)
        tinted = painted.like(THEME.ground(0, 1.2), 2)
        assert tinted[clear & (np.abs(above) < 0.4)].mean() > 0.75
        assert not tinted[clear & (np.abs(above) > 0.4) & (distances(edges) > 3)].any()


def test_one_class_is_tinted_inside_alone(app):
    solution = show(app, generate("clusters", 24))
    assert solution.document.task is OUTLIER_DETECTION
    painted = of_window(app)
    f, clear = painted.sample(f_of(solution)), painted.clear_of(solution.document.X)
    painted.check_line(crossings(f > 0), THEME.ink, clear)
    away = clear & (distances(crossings(f > 0)) > 3)
    assert painted.like(THEME.ground(0, DEEP), 1)[away & (f > 0)].mean() > 0.85
    assert np.ptp(painted.pixels[away & (f < 0)], axis=1).max() <= 2


@pytest.mark.parametrize(("kernel", "strategy"), [("linear", "ovo"), ("rbf", "ovo"), ("linear", "ovr")])
def test_regions_show_the_vote_and_ties_are_hatched(app, kernel, strategy):
    labels, rng = np.repeat(np.arange(5), 4), np.random.default_rng(3)
    X = 3 * rng.normal(size=(5, 2))[labels] + rng.normal(size=(20, 2))
    settings = Settings(kernel=kernel, gamma=0.1, multiclass=strategy)
    predictor = show(app, edits.new(X, labels, classes=tuple("ABCDE"), settings=settings)).predictor
    for painted in (of_window(app), of_export(app, ".svg")):
        winners, clear = painted.sample(predictor.predict), painted.clear_of(X)
        tied = painted.sample(lambda at: predictor.tied(predictor.values(at)))
        borders, focus = crossings(winners), crossings(painted.sample(app.workspace.solution.fit.sketch) > 0)
        painted.check_line(borders, THEME.ink, clear, others=focus | tied)
        away, plain = clear & (distances(borders) > 3), np.zeros_like(clear)
        for label in range(5):
            plain |= (
                tinted := painted.like(THEME.ground(label), 2) | painted.like(THEME.ground(label, DEEP), 1)
            )
            assert (winners[tinted & away] == label).all()
        assert plain[away & ~tied].mean() > 0.9
        if (kernel, strategy) == ("linear", "ovo"):
            assert (away & tied).sum() > 200 and 0.3 < plain[away & tied].mean() < 0.8


@pytest.mark.parametrize(
    ("X", "labels", "gamma"),
    [([(-3, -1), (3, 2)], [1, 0], 100.0), ([(2, 2), (-2, -2), (2, -2), (-2, 2)], [0, 0, 1, 1], 30.0)],
)
def test_where_the_sign_is_unknown_there_is_no_boundary_and_no_tint(app, X, labels, gamma):
    show(app, edits.new(X, labels, settings=Settings(kernel="rbf", gamma=gamma)))
    assert "too near 0" in app.notice
    for painted in (of_export(app, ".png"), of_window(app)):
        nearest = painted.sample(
            lambda at: np.array(labels)[np.square(at[:, None] - X).sum(axis=2).argmin(axis=1)]
        )
        clear = painted.clear_of(np.array(X, float))
        assert not (painted.like(THEME.ink, 90) & clear).any()
        for label in (0, 1):
            assert painted.like(THEME.ground(label), 1)[clear & (nearest == label)].any()
            tinted = painted.like(THEME.ground(label), 1) | painted.like(THEME.ground(label, DEEP), 1)
            assert not tinted[clear & (nearest != label)].any()


def test_islands_too_small_to_draw_are_counted_and_appear_on_zooming(app):
    document = edits.configure(real_data("breast-cancer"), kernel="rbf", gamma=1000.0)
    solution = show(app, document)
    assert "too small to draw" in app.notice
    x, y = document.X[0]
    app.workspace.display.show_bounds((x - 0.2, x + 0.2, y - 0.2, y + 0.2))
    app.settle()
    painted = of_window(app)
    clear = painted.clear_of(document.X[painted.viewport.holds(document.X)])
    painted.check_line(crossings(painted.sample(f_of(solution)) > 0), THEME.ink, clear)
    assert app.notice == ""


def test_tiny_islands_do_not_blot_out_their_points(app):
    solution = show(app, edits.configure(real_data("breast-cancer"), kernel="rbf", gamma=1000.0))
    painted = of_window(app)
    x, y = painted.viewport.to_pixels(solution.document.X).astype(int).T
    assert painted.like(THEME.ink)[y, x].mean() < 0.05


def test_narrow_contours_are_smooth_and_true(app):
    solution = show(app, edits.configure(generate("moons", 41, 0.3), kernel="rbf", gamma=150.0))
    app.canvas.grab()
    vertices = np.transpose(app.canvas.marked.boundary.getData())
    f, step = f_of(solution), np.abs(app.canvas.mapping.pixel)
    slopes = np.hypot(*(f(vertices + way / 2) - f(vertices - way / 2) for way in np.diag(step)))
    assert np.abs(f(vertices) / slopes).max() < 0.25  # pixels
    assert np.hypot(*((vertices[1::2] - vertices[::2]) / step).T).max() < 2.5


def test_a_vanished_boundary_gets_a_card(app):
    document = edits.configure(generate("moons", 41), kernel="rbf", C=0.001)
    show(app, document)
    assert app.notice.startswith("No boundary in sight") and "larger C" in app.notice
    app.key("H")
    assert app.notice == ""


@pytest.mark.parametrize("degrees", [0, 20, 90, 90.5, 135, 200, 270, 290])
def test_a_flat_shade_is_true_at_any_angle(app, degrees):
    way = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]).round(12)
    solution = show(app, edits.new([way, -way], [0, 1]), bounds=(-3, 2, -2, 2))
    check(of_window(app), solution, lambda at: at @ way, solution.document.X)
