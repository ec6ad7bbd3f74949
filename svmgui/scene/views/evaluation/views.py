"""The views that evaluate a model."""

from typing import Any

from svmgui.scene.views.evaluation.compare import CompareView
from svmgui.scene.views.evaluation.error_views import ConfusionView, ErrorsView, ResidualsView, RocView
from svmgui.scene.views.evaluation.range_views import CurveView, MapView, PathView
from svmgui.scene.views.evaluation.trial_views import LearningCurveView, TrialsView
from svmgui.scene.views.view import View

VIEWS: tuple[View[Any], ...] = (
    ErrorsView(),
    MapView(),
    CurveView(),
    PathView(),
    TrialsView(),
    LearningCurveView(),
    CompareView(),
    ConfusionView(),
    RocView(),
    ResidualsView(),
)
