"""The command line. Qt is imported only for the window and for figures."""

from svmgui.cli.main import main

__all__ = ["main"]
