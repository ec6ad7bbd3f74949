"""Every view, by name. The pages of a panel stand in the order of their tabs."""

from typing import Any

from svmgui.document.screen import Screen
from svmgui.scene.views.by_hand import views as by_hand
from svmgui.scene.views.evaluation import views as evaluation
from svmgui.scene.views.lagrange.views import LagrangeView
from svmgui.scene.views.mathematics import views as mathematics
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.views import PlaneView
from svmgui.scene.views.point_table import PointTableView
from svmgui.scene.views.space import views as space
from svmgui.scene.views.view import View


def _by_name(*views: View[Any]) -> dict[str, View[Any]]:
    named = {view.name: view for view in views}
    if len(named) < len(views):
        raise ValueError("two views have the same name")
    return named


VIEWS = _by_name(
    PlaneView(),
    PointTableView(),
    mathematics.PrimalView(),
    mathematics.DerivationView(),
    mathematics.DualView(),
    mathematics.KKTView(),
    mathematics.QPView(),
    mathematics.LossView(),
    LagrangeView(),
    *by_hand.VIEWS,
    space.LiftView(),
    space.GramView(),
    space.WeightsView(),
    *evaluation.VIEWS,
)
PAGES = {name: view for name, view in VIEWS.items() if view.panel}


def hides_test_error(screen: Screen) -> bool:
    """Whether the open page is one on which the user chooses the model."""
    return screen.page in PAGES and PAGES[screen.page].hides_test_error


def pages_of(panel: Panel) -> list[View[Any]]:
    return [view for view in PAGES.values() if view.panel is panel]


def tabs_of(panel: Panel) -> list[list[View[Any]]]:
    """The panel's pages, with those that share a tab in one list."""
    tabs: dict[str, list[View[Any]]] = {}
    for view in pages_of(panel):
        tabs.setdefault(view.tab or view.name, []).append(view)
    return list(tabs.values())
