"""What a view is: one page or figure, which feeds the panels, exports, handouts, lessons and search."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, Generic, TypeVar

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.extras import Extras
from svmgui.scene.views.plane.plot_context import Overlay
from svmgui.svm.arrays import Checkpoint, never_cancel

Result = TypeVar("Result")
Size = tuple[float, float]
Drawing = Callable[[Size], Figure]
"""A figure for a plot area of a given size, in pixels."""


@dataclass(frozen=True)
class Scene:
    """All that a view can depend on."""

    solution: Solution  # with the screen's machine in focus
    screen: Screen
    theme: Theme
    extras: Extras = field(default_factory=Extras)
    checkpoint: Checkpoint = never_cancel
    brief: bool = False  # whether a lesson's step wants pictures without the mathematics around them
    # The rest is known only in the window.
    hover: tuple[int, ...] = ()  # the points under the mouse
    in_gesture: bool = False  # whether a drag is changing the document
    unasked: bool = False  # whether the work starts only because its page is open
    hides_test_error: bool = False  # whether the open page is one on which the user chooses the model
    room: Size | None = None  # the size of the page's last plot
    newer_document: Document | None = None  # the user's document, while its fit is still on its way

    @property
    def document(self) -> Document:
        """The newest one, which `solution` may lag behind."""
        return self.solution.document if self.newer_document is None else self.newer_document


@dataclass(frozen=True)
class Plot:
    """A place for a figure on a page."""

    name: str  # for a screen reader
    with_axes: bool = False
    with_legend: bool = False


@dataclass(frozen=True)
class Content:
    """What a view shows: a text, and figures below it."""

    text: str = ""  # HTML in which $…$ is a formula
    drawings: Sequence[Drawing | None] = ()  # one for each of the view's plots; None leaves that plot out


class SolutionUse(Enum):
    """How much of a view is the solution, which decides what hiding the solution does to it."""

    NONE = auto()
    PART = auto()  # it leaves that part out while `screen.revealed` is false
    WHOLE = auto()  # it is not computed at all while the solution is hidden


class View(ABC, Generic[Result]):
    """A page of a panel, or a figure that is only exported.

    The slow work is in `compute`, which runs off the window's thread; `draw` must be quick. A view keeps no
    state: all that the user chooses on its page is in the screen.
    """

    name: ClassVar[str]  # in lessons, saved files and `--view`
    title: ClassVar[str]
    tip: ClassVar[str] = ""
    keywords: ClassVar[tuple[str, ...]] = ()  # other names, for search
    # Ends the sentence "It needs …", which search shows while the view does not apply.
    needs: ClassVar[str] = "another model or other points"
    # The controls on its page that search offers, each by its accessible name, with its other names.
    findable_controls: ClassVar[tuple[tuple[str, tuple[str, ...]], ...]] = ()
    panel: ClassVar[Panel | None] = None  # None if it is only exported
    tab: ClassVar[str] = ""  # the title of a tab that it shares with other views; empty if it has its own
    plots: ClassVar[tuple[Plot, ...]] = ()
    uses_solution: ClassVar[SolutionUse] = SolutionUse.WHOLE
    shows_plane: ClassVar[bool] = False  # whether it draws the overlays in `scene.extras`
    has_numbers: ClassVar[bool] = False  # whether it can be exported as a CSV
    takes_long: ClassVar[bool] = False  # whether its page offers to cancel the work
    hides_test_error: ClassVar[bool] = False  # True if the user chooses the model on its page
    waits_for_fit: ClassVar[bool] = True  # False if it makes fits of its own from `scene.document`

    def title_for(self, document: Document) -> str:
        return self.title

    def applies(self, document: Document) -> bool:
        """Whether it can say anything about this document. If not, it is not offered."""
        return True

    def control_needs(self, control: str, document: Document) -> str:
        """As `needs`, for one of `findable_controls` that its page hides now. Empty if it is shown."""
        return ""

    def can_be_exported(self, document: Document) -> bool:
        """Whether it may be asked for by name, which can be so even where it is not worth offering."""
        return self.applies(document)

    def question(self, scene: Scene) -> object:
        """All that `compute` depends on. While this stays equal, the result is kept."""
        return scene.solution

    @abstractmethod
    def compute(self, scene: Scene) -> Iterator[Result]:
        """Yields the result; long work yields partial results first. A `UserError` says why there is none."""

    def progress(self, result: Result) -> float:
        """The share of the work that this result holds."""
        return 1.0

    @abstractmethod
    def draw(self, result: Result, scene: Scene) -> Content:
        """As the window shows it. The scene asks the same question as the one that gave the result."""

    def draw_on_paper(self, result: Result, scene: Scene) -> Content:
        """As exports and handouts show it, with a text in place of the page's tables and fields."""
        return self.draw(result, scene)

    def numbers(self, result: Result) -> list[list[object]]:
        """The table behind its figure, under a row of titles. Only if it `has_numbers`."""
        raise NotImplementedError

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        """Whether its `overlay` is to be shown now."""
        return False

    def overlay(self, result: Result, scene: Scene) -> Overlay | None:
        """What it lays over the plane."""
        return None
