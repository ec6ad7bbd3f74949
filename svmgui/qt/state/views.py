"""Runs the views that a page shows or that draw on the plane, and lets all others rest."""

from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer

from svmgui.document.screen import Screen
from svmgui.lessons.lesson import Results
from svmgui.lessons.locks import Lock
from svmgui.qt.state.display import Display
from svmgui.qt.state.editor import Editor
from svmgui.qt.state.fitter import Fitter
from svmgui.qt.state.selection import Selection
from svmgui.qt.state.view_runner import WORKING, ViewRunner
from svmgui.scene.views.honesty import is_hidden
from svmgui.scene.views.plane.plot_context import Overlay
from svmgui.scene.views.registry import PAGES, hides_test_error
from svmgui.scene.views.space.subject import HIDDEN
from svmgui.scene.views.view import Result, Scene, Size, View

_GESTURE_MS = 70  # the canvas gets every frame of a drag; a page, about fourteen a second


class _MadeOverlay(NamedTuple):
    """An overlay, with what it was made from."""

    result: object
    screen: Screen
    overlay: Overlay | None


class Views(QObject):
    """A runner for each view that has been needed, and the overlays that their results give."""

    def __init__(self, editor: Editor, selection: Selection, display: Display, fitter: Fitter) -> None:
        super().__init__()
        self._editor, self._selection, self._display, self._fitter = editor, selection, display, fitter
        self._runners: dict[str, ViewRunner[Any]] = {}
        self._shown: dict[str, Size | None] = {}  # the views on visible pages, each with its plot's size
        self._overlays: dict[str, _MadeOverlay] = {}
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.refresh)
        for signal in (fitter.solved, editor.screen_changed, editor.document_changed, display.restyled):
            signal.connect(self.schedule)
        selection.changed.connect(self.schedule)
        editor.opening.connect(self._start_afresh)

    @property
    def idle(self) -> bool:
        """Whether every change has been passed on to the runners."""
        return not self._due.isActive()

    def runner(self, view: View[Result]) -> ViewRunner[Result]:
        if view.name not in self._runners:
            runner = self._runners[view.name] = ViewRunner(view)
            runner.changed.connect(self._lay_overlays)
        return self._runners[view.name]

    def scene(self, view: View[Any]) -> Scene:
        editor, display, solution = self._editor, self._display, self._fitter.solution
        step = editor.session.step
        return Scene(
            solution,
            editor.screen,
            display.theme,
            display.extras,
            brief=step is not None and step.results is Results.NONE,
            hover=self._selection.hover,
            in_gesture=editor.gesture is not None,
            hides_test_error=hides_test_error(editor.screen),
            room=self._shown.get(view.name),
            newer_document=None if editor.document is solution.document else editor.document,
        )

    def show(self, view: View[Any], room: Size | None) -> None:
        """A page with this view is visible, and its last plot has this size."""
        self._shown[view.name] = room
        self.schedule()

    def hide(self, view: View[Any]) -> None:
        self._shown.pop(view.name, None)
        self.schedule()

    def schedule(self) -> None:
        in_gesture = self._editor.gesture is not None
        if not (in_gesture and self._due.isActive()):
            self._due.start(_GESTURE_MS if in_gesture else 0)

    def refresh(self) -> None:
        """Bring every view that is needed up to date."""
        for view in PAGES.values():
            if view.name in self._shown or view.draws_on_plane(self._editor.screen, self._editor.document):
                self._refresh(self.runner(view))
            elif view.name in self._runners:
                self._runners[view.name].rest()
        self._lay_overlays()

    def _refresh(self, runner: ViewRunner[Any]) -> None:
        view, scene = runner.view, self.scene(runner.view)
        if runner.answer and runner.answer.scene.screen.revealed and not scene.screen.revealed:
            runner.say(WORKING)  # a veil would leave the solution legible
        if is_hidden(view, scene.screen):
            runner.say(HIDDEN if self._editor.locked(Lock.SOLUTION) else f"{HIDDEN} Press H to show it.")
        elif not view.applies(scene.document):
            runner.say("This page does not apply to this model and these points.")
        elif not view.waits_for_fit or self._fitter.current:
            runner.ask(scene)
        elif self._fitter.has_failed:
            runner.say("There is no fit to show, because the solver failed.")
        elif self._fitter.busy:
            runner.mark_outdated()
        elif self._editor.gesture and len(scene.document) == len(scene.solution.document):
            runner.ask(replace(scene, newer_document=None))  # in a drag, the fit is always a frame behind

    def _start_afresh(self) -> None:
        self._overlays.clear()
        for runner in self._runners.values():
            runner.say(WORKING)

    def _lay_overlays(self) -> None:
        overlays = tuple(filter(None, map(self._overlay_of, PAGES.values())))
        if overlays != self._display.extras.overlays:
            self._display.set_extras(overlays=overlays)

    def _overlay_of(self, view: View[Any]) -> Overlay | None:
        """The same object while its sources stay the same, or the plane would be drawn again and again."""
        runner = self._runners.get(view.name)
        if not (runner and runner.answer and view.draws_on_plane(self._editor.screen, self._editor.document)):
            return None
        result, scene = runner.answer.result, runner.answer.scene
        if not view.draws_on_plane(scene.screen, scene.document):  # the runner has yet to be asked
            return None
        known = self._overlays.get(view.name)
        if not (known and known.result is result and known.screen is scene.screen):
            known = self._overlays[view.name] = _MadeOverlay(
                result, scene.screen, view.overlay(result, scene)
            )
        return known.overlay
