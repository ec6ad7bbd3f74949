"""Judging a model, choosing its parameters, and comparing it with others."""

from svmgui.qt.panels.tune.panel import TunePanel

__all__ = ["TunePanel"]
