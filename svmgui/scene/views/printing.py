"""Any view, computed to its end for an export or a handout."""

from dataclasses import dataclass, replace
from typing import Any

from svmgui.errors import UserError
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.settings import settings_text
from svmgui.scene.views.honesty import is_hidden, warning_for
from svmgui.scene.views.mathematics.markup import colored, escaped, line
from svmgui.scene.views.registry import PAGES
from svmgui.scene.views.view import Drawing, Scene, View
from svmgui.svm.progress import Work, finished, last_of


@dataclass(frozen=True)
class Printout:
    """A finished view, from top to bottom."""

    warning: str = ""  # that the fit is not certified
    settings: str = ""  # the model's, if they were asked for
    text: str = ""  # HTML in which $…$ is a formula
    drawings: tuple[Drawing, ...] = ()

    def html(self, theme: Theme) -> str:
        """All of its words."""
        parts = []
        if self.warning:
            parts.append(line(colored(f"<b>{escaped(self.warning)}</b>", theme.warning)))
        if self.settings:
            parts.append(line(escaped(self.settings)))
        return "".join([*parts, self.text])


def with_overlays(scene: Scene) -> Scene:
    """The scene with all that its screen lays over the plane, in place of what the window has so far."""
    overlays = []
    for view in PAGES.values():
        if (
            view.draws_on_plane(scene.screen, scene.document)
            and view.applies(scene.document)
            and not is_hidden(view, scene.screen)
        ):
            try:
                overlays.append(view.overlay(last_of(view.compute(scene)), scene))
            except UserError:  # its page says why, and the plane is true without it
                continue
    return replace(scene, extras=replace(scene.extras, overlays=tuple(filter(None, overlays))))


def printing(view: View[Any], scene: Scene, with_settings: bool = False) -> Work[Printout]:
    """Yields the share that is done, and returns the printout. A `UserError` says why there is none."""
    if not view.can_be_exported(scene.document):
        raise UserError(f"the view {view.name} does not apply to this model and these points")
    if is_hidden(view, scene.screen):
        raise UserError("the solution is hidden, and this view would give it away")
    if view.shows_plane:
        scene = with_overlays(scene)
    for result in view.compute(scene):
        yield view.progress(result)
    content = view.draw_on_paper(result, scene)
    settings = settings_text(scene.document) if with_settings else ""
    return Printout(warning_for(view, scene), settings, content.text, tuple(filter(None, content.drawings)))


def printout(view: View[Any], scene: Scene, with_settings: bool = False) -> Printout:
    """`printing`, where nobody watches its progress."""
    return finished(printing(view, scene, with_settings))
