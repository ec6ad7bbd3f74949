"""The tabs, and the pages of each. A panel's module is imported when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass

from svmgui.lessons.lesson import Page
from svmgui.qt.panels.base import Panel
from svmgui.qt.state.workspace import Workspace


@dataclass(frozen=True)
class Tab:
    title: str
    tip: str
    pages: tuple[Page, ...]
    build: Callable[[Workspace], Panel]


def _points(workspace: Workspace) -> Panel:
    from svmgui.qt.panels.points import PointsPanel

    return PointsPanel(workspace)


def _math(workspace: Workspace) -> Panel:
    from svmgui.qt.panels.math import MathPanel

    return MathPanel(workspace)


def _line(workspace: Workspace) -> Panel:
    from svmgui.qt.panels.line import LinePanel

    return LinePanel(workspace)


def _lift(workspace: Workspace) -> Panel:
    from svmgui.qt.panels.lift import LiftPanel

    return LiftPanel(workspace)


def _gram(workspace: Workspace) -> Panel:
    from svmgui.qt.panels.gram import GramPanel

    return GramPanel(workspace)


def _tune(workspace: Workspace) -> Panel:
    from svmgui.qt.panels.tune import TunePanel

    return TunePanel(workspace)


TABS = (
    Tab("Points", "Each point's numbers, which you can edit", (Page.POINTS,), _points),
    Tab(
        "Math",
        "The primal, the dual, the KKT conditions and the loss",
        (Page.PRIMAL, Page.DERIVATION, Page.DUAL, Page.KKT, Page.QP, Page.LOSS),
        _math,
    ),
    Tab(
        "Line",
        "Work by hand: your line, your α, a probe, and SMO step by step",
        (Page.LINE, Page.ALPHA, Page.PROBE, Page.SMO),
        _line,
    ),
    Tab(
        "Lift",
        "The points raised into feature space, and each feature's weight",
        (Page.LIFT, Page.WEIGHTS),
        _lift,
    ),
    Tab("Gram", "The kernel matrix and its eigenvalues", (Page.GRAM,), _gram),
    Tab(
        "Tune",
        "Errors, choosing the parameters, and comparing models",
        (Page.ERRORS, Page.CURVE, Page.PATH, Page.MAP, Page.COMPARE),
        _tune,
    ),
)
