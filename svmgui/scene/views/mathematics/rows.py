"""The views of the mathematics."""

from svmgui.scene.views.kind import ViewKind

ROWS: tuple[ViewKind, ...] = ()
