"""What the player of the Algorithms page needs from an algorithm."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Protocol, TypeVar

from svmgui.document.document import Document
from svmgui.document.screen import Screen, Start
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Shape
from svmgui.scene.views.mathematics.markup import escaped, line
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.plot_context import Overlay, PlotContext
from svmgui.scene.views.view import Content, Drawing, Scene, View


class Moment(Protocol):
    """The state of an algorithm after some steps. It is also the overlay that shows it on the plane."""

    @property
    def count(self) -> int:
        """Of the steps taken."""

    @property
    def is_last(self) -> bool:
        """Whether the run ends here."""

    @property
    def on_its_way(self) -> bool:
        """Whether a later step was asked for, and is still being computed."""

    @property
    def text(self) -> str:
        """The last step in plain text, which may have several lines."""

    def __call__(self, context: PlotContext) -> Sequence[Shape]: ...


SomeMoment = TypeVar("SomeMoment", bound=Moment)


class AlgorithmView(View[SomeMoment]):
    """One moment of an algorithm: the one that the screen's `Playback` of that name asks for."""

    panel = Panel.BY_HAND
    tab = "Algorithms"
    max_steps: ClassVar[int]
    text_lines: ClassVar[int] = 2  # kept free for a moment's text, so that the figures stay in place
    overlays_runs: ClassVar[bool] = False  # whether it can show where many runs end

    @abstractmethod
    def starts(self, solution: Solution) -> dict[Start, str]:
        """The ways in which it can begin, with their titles."""

    @abstractmethod
    def drawings(self, result: SomeMoment, scene: Scene) -> Sequence[Drawing | None]:
        """One for each of its plots."""

    def question(self, scene: Scene) -> object:
        return scene.solution, scene.screen.playback(self.name), scene.screen.layers

    def progress(self, result: SomeMoment) -> float:
        return result.count / self.max_steps if result.on_its_way else 1.0

    def draw(self, result: SomeMoment, scene: Scene) -> Content:
        text = "".join(line(escaped(each)) for each in result.text.splitlines())
        return Content(text, self.drawings(result, scene))

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        return screen.page == self.name or (self.overlays_runs and screen.playback(self.name).runs > 0)

    def overlay(self, result: SomeMoment, scene: Scene) -> Overlay:
        return result
