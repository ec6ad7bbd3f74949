"""The screen: all that the window shows of a document, as one value."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from svmgui.document.document import Document
from svmgui.document.evaluation import EvaluationSettings
from svmgui.document.lagrange import LagrangeSettings
from svmgui.errors import UserError
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads

Bounds = tuple[float, float, float, float]  # left, right, bottom, top


class Layer(StrEnum):
    """A part of the main picture that can be shown or hidden."""

    SOLUTION = "solution"  # off hides all that would give the answer away
    MARGINS = "margins"
    REGIONS = "regions"
    SUPPORT = "support"
    SLACK = "slack"
    NORMAL = "w"
    ALPHA = "alpha"
    GHOST = "ghost"
    HULLS = "hulls"
    BAYES = "bayes"  # the best possible boundary for a ready-made shape
    FORCES = "forces"
    NAMES = "names"
    FRACTIONS = "fractions"  # numbers as exact fractions, where they are


class Lift(StrEnum):
    """The third coordinate with which the points are raised into feature space."""

    AUTO = "auto"  # whichever suits the data
    RADIUS = "radius"
    PRODUCT = "product"
    SURFACE = "surface"
    MAP = "map"  # the user's own φ


DEFAULT_LAYERS = frozenset({Layer.SOLUTION, Layer.MARGINS, Layer.REGIONS, Layer.SUPPORT, Layer.SLACK})


NO_PAGE = "none"
PIN_LETTERS = "ABCD"  # more boundaries than these cannot be told apart


@dataclass(frozen=True)
class Multiplier:
    """A multiplier that the user has typed."""

    machine: int  # a position among the solution's machines
    point: int
    value: float


class Start(StrEnum):
    """How an algorithm's run begins."""

    ZERO = "zero"  # and a learner takes the rows in order
    RANDOM = "random"  # from zero, with the rows in a seeded random order
    TYPED = "typed"  # from the user's multipliers


@dataclass(frozen=True)
class Playback:
    """How an algorithm is run, and how much of the run is shown."""

    name: str  # of the algorithm's view
    steps: int = 0
    start: Start = Start.ZERO
    seed: int = 1  # of the random order
    runs: int = 0  # so many other runs, with the seeds 1, 2, …, show where they end


@dataclass(frozen=True, eq=False)
class Pin:
    """A document that is kept as it was, to compare its model with later ones."""

    letter: str
    document: Document
    screen: "Screen"  # how its plane was shown; it holds no pins of its own
    name: str = ""


@dataclass(frozen=True)
class Screen:
    """All that the window shows besides the document: the plane's view, the open page, and work on pages.

    Saving, autosave, a lesson's step and every export read this one value, and widgets only show it.
    A change of it is not an undo step.
    """

    # The plane.
    bounds: Bounds = (-6.0, 6.0, -5.0, 5.0)  # of the model's own columns
    equal_scales: bool = True
    layers: frozenset[Layer] = DEFAULT_LAYERS
    lift: Lift = Lift.AUTO
    focus: int = 0  # which machine shows its street, when there are several
    street: bool = False  # the street view, although the plane could show the features themselves
    columns: tuple[int, int] | None = None  # two columns in place of the street view
    through: int | None = None  # the point through which those columns slice the boundary
    zoom: Bounds | None = None  # of the street view or those columns; None follows the points
    selected: tuple[int, ...] = ()  # points, in rising order

    # The panel.
    page: str = NO_PAGE  # the name of a registered view
    enlarged: bool = False  # the page takes the main area
    camera: tuple[float, float] = (-0.5, 0.36)  # the lift's turn and tilt, in radians
    unfolded: tuple[int, ...] = (1,)  # the open steps of the derivation
    weights_column: bool = False  # the table shows the points' weights, although all are 1
    notations: bool = False  # the primal's page shows how other books write it
    dual_matrices: bool = False  # the QP page shows the dual

    # Work on the pages.
    probe: tuple[float, ...] | str | None = None  # an input as the kernel reads it
    multipliers: tuple[Multiplier, ...] = ()
    algorithms: tuple[Playback, ...] = ()  # those that the user has touched
    learners: tuple[str, ...] = ()  # by name, those that are drawn beside the SVM
    evaluation: EvaluationSettings = field(default_factory=EvaluationSettings)
    pins: tuple[Pin, ...] = ()
    lagrange: LagrangeSettings = field(default_factory=LagrangeSettings)

    def __post_init__(self) -> None:
        if self.zoom and not (max(map(abs, self.zoom)) < 1e150 and (np.diff(self.zoom)[::2] > 0).all()):
            raise UserError('"zoom" must be [left, right, bottom, top], with left < right and bottom < top')

    @property
    def revealed(self) -> bool:
        """Whether the solution may be shown."""
        return Layer.SOLUTION in self.layers

    @property
    def probe_input(self) -> Array | None:
        """The probe as one input, so that `probe_input[None]` is a set of one point."""
        if self.probe is None:
            return None
        return np.array(self.probe, object if isinstance(self.probe, str) else float)

    def playback(self, name: str) -> Playback:
        return next((each for each in self.algorithms if each.name == name), Playback(name))

    def algorithms_with(self, *playbacks: Playback) -> tuple[Playback, ...]:
        """A value for `algorithms`, in which these replace those of the same names."""
        by_name = {each.name: each for each in (*self.algorithms, *playbacks)}
        return tuple(each for name, each in sorted(by_name.items()) if each != Playback(name))

    @property
    def plane(self) -> "Screen":
        """Only the part that says how the plane is drawn."""
        return Screen(**{name: getattr(self, name) for name in PLANE_FIELDS})


PLANE_FIELDS = ("bounds", "equal_scales", "layers", "lift", "focus", "street", "columns", "through", "zoom")
# Those that hold a user's work, which is not to be lost without a question.
WORK_FIELDS = ("probe", "multipliers", "algorithms", "learners", "evaluation", "pins", "lagrange")


def own_columns(document: Document) -> tuple[int, ...] | None:
    """The one or two columns that show all that the model uses, if there are so few."""
    return document.chosen if document.reads is Reads.NUMBERS and 0 < len(document.chosen) <= 2 else None


def shown_columns(document: Document, screen: Screen) -> tuple[int, ...] | None:
    """Those on the axes; None in the street view."""
    if screen.columns and len(set(screen.columns) & set(range(len(document.column_names)))) == 2:
        return screen.columns
    return None if screen.street else own_columns(document)


def places_in(X: Array, columns: tuple[int, ...]) -> Array:
    """(n, 2). One column is a number line, at the height 0."""
    if len(columns) == 1:
        return np.column_stack((X[:, columns[0]], np.zeros(len(X))))
    return X if columns == (0, 1) and X.shape[1] == 2 else X[:, list(columns)]


def bounds_around(X: Array, padding: float = 0.14) -> Bounds:
    if not len(X):
        return Screen().bounds
    low, high = X.min(axis=0), X.max(axis=0)
    span = np.where(high > low, high - low, (high - low).max() or 6.0)
    room = np.maximum(span * (0.5 + padding), np.maximum(np.abs(high) * 1e-9, 1e-100))
    (left, bottom), (right, top) = (low + high) / 2 - room, (low + high) / 2 + room
    return float(left), float(right), float(bottom), float(top)


def ranges_differ_widely(X: Array) -> bool:
    spans = np.ptp(X, axis=0) if len(X) else np.zeros(1)
    return bool(spans.max() > 10 * spans.min() > 0)


def screen_of(document: Document) -> Screen:
    """All the points; on equal scales, unless that would flatten them or one axis is a target."""
    if (columns := own_columns(document)) is None:
        return Screen()
    places = places_in(document.X, columns)
    return Screen(bounds_around(places), document.target_column is None and not ranges_differ_widely(places))
