"""The views that evaluate a model."""

from typing import Any

from svmgui.scene.views.view import View

VIEWS: tuple[View[Any], ...] = ()
