"""The views of work by hand."""

from typing import Any

from svmgui.scene.views.view import View

VIEWS: tuple[View[Any], ...] = ()
