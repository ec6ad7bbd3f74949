"""What to do first, said on the opening example until the user has done anything."""

from collections.abc import Callable
from functools import partial

from svmgui.lessons.library import built_in_lessons
from svmgui.qt.plane.canvas import Canvas
from svmgui.qt.plane.notices import Card


class Welcome(Card):
    """The card on the opening example, which suggests a first drag or the first lesson."""

    def __init__(self, canvas: Canvas, start_lesson: Callable[[str], None]) -> None:
        super().__init__(canvas, at_top=False)
        first = partial(start_lesson, next(iter(built_in_lessons())))
        self.say("Drag a ringed point, and watch the street follow.", [("Start the first lesson", first)])
        workspace = canvas.workspace
        for signal in (workspace.editor.document_changed, workspace.warned):
            signal.connect(self.hide)
