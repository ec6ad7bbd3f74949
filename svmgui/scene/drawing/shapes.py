"""What can be drawn. Places are in data coordinates; sizes are in pixels at a theme scale of 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from svmgui.document.document import Point
from svmgui.document.screen import Bounds
from svmgui.svm.arrays import Array

Spans = tuple[tuple[int, int, str], ...]  # the start, the end and the background of parts of a text
Symbol = str  # one of `symbols.SYMBOLS`, or the open marks "square", "cross" and "hatch"


class Mark(Enum):
    """What a shape in the main picture stands for, so that it can be lit up."""

    BOUNDARY = auto()  # or the curve of a regression
    MARGINS = auto()  # or the tube's edges
    SUPPORT = auto()  # every support vector
    AT_BOUND = auto()
    SLACK = auto()
    ERRORS = auto()  # the training points that are wrong
    TEST = auto()  # the test points that are wrong
    NORMAL = auto()  # w


@dataclass(frozen=True, eq=False)
class Fill:
    """An area in one colour."""

    rings: Sequence[Array]  # inner rings are holes
    color: str


@dataclass(frozen=True, eq=False)
class Stroke:
    """Lines in one style."""

    lines: Sequence[Array] | Array  # polylines, or (k, 2, 2) segments
    color: str
    width: float = 1.0
    dash: float = 0.0  # the length of a dash; 0 is solid
    mark: Mark | None = None


@dataclass(frozen=True, eq=False)
class Markers:
    """One symbol, drawn at many places."""

    places: Array
    symbol: Symbol
    radius: float
    fill: str | None = None
    edge: str | None = None
    width: float = 1.0
    growth: Array | None = None  # (k,), multiplies each radius
    mark: Mark | None = None


@dataclass(frozen=True, eq=False)
class Cloud:
    """Labelled points, each with its class's marker."""

    places: Array
    labels: Array
    hollow: Array
    radius: float
    growth: Array | None = None  # (n,), multiplies each radius
    faint: frozenset[int] = frozenset()  # labels that take no part


@dataclass(frozen=True, eq=False)
class Label:
    """Plain text. `anchor` is the share of its box that lies left of and above the place."""

    place: Point | Array
    text: str
    color: str
    anchor: Point = (0.5, 0.5)
    offset: Point = (0.0, 0.0)
    background: str | None = None
    border: str | None = None
    size: float = 1.0
    spans: Spans = ()


@dataclass(frozen=True, eq=False)
class Picture:
    """An image that fills a rectangle."""

    pixels: Array  # (rows, columns, 4) RGBA bytes, the top row first
    bounds: Bounds
    smooth: bool = False


@dataclass(frozen=True)
class Grid:
    """Lines at the axes' ticks, wherever those are when it is painted."""

    rows: bool = True


@dataclass(frozen=True, eq=False)
class Inset:
    """Another figure's shapes, in a rectangle of this one."""

    figure: "Figure"
    bounds: Bounds


Shape = Fill | Stroke | Markers | Cloud | Label | Picture | Grid | Inset
Legend = list[tuple[Markers | Stroke, str]]
Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Axis:
    """The title and the ticks of one side of a figure."""

    title: str
    ticks: Ticks | None = None  # None: round numbers


@dataclass(frozen=True, eq=False)
class Figure:
    """A whole picture, without Qt: its shapes, axes, legend and caption."""

    bounds: Bounds
    shapes: Sequence[Shape] = ()
    axes: tuple[Axis, Axis] | None = None
    legend: Sequence[tuple[Markers | Stroke, str]] = ()  # only the style of each sample counts
    caption: str = ""
    places: Array | None = None  # (n, 2): where each of the document's points is drawn, or NaN
