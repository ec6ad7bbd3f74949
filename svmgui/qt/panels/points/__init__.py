"""Every point's numbers, sortable and editable."""

from svmgui.qt.panels.points.panel import PointsPanel

__all__ = ["PointsPanel"]
