"""The views of work by hand."""

from typing import Any

from svmgui.scene.views.by_hand.algorithms.pegasos import PegasosView
from svmgui.scene.views.by_hand.algorithms.perceptron import PerceptronView
from svmgui.scene.views.by_hand.algorithms.smo import SmoView
from svmgui.scene.views.by_hand.lines import LineView
from svmgui.scene.views.by_hand.multipliers import MultipliersView
from svmgui.scene.views.by_hand.probe import ProbeView
from svmgui.scene.views.view import View

VIEWS: tuple[View[Any], ...] = (
    LineView(),
    MultipliersView(),
    ProbeView(),
    SmoView(),
    PerceptronView(),
    PegasosView(),
)
