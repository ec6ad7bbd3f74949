"""The Data menu."""

from functools import partial

from svmgui.document.scaling import standardize, unstandardize
from svmgui.qt.commands.actions import Command, Entries, Menu
from svmgui.qt.commands.editing import Editing
from svmgui.qt.state.workspace import Workspace
from svmgui.svm.kernels.protocol import Reads


def switch_standardizing(workspace: Workspace) -> None:
    document = workspace.document
    if document.scaling is None:
        workspace.editor.apply("Standardize", standardize(document), reveals=True)
    else:
        workspace.editor.apply("Undo standardizing", unstandardize(document), reveals=True)


def data_menu(workspace: Workspace, editing: Editing, gallery: Command) -> Menu:
    entries: Entries = [
        gallery,
        None,
        Command(
            "Standardi&ze",
            "Scale each feature to mean 0 and deviation 1, or back again",
            partial(switch_standardizing, workspace),
            checked=lambda: workspace.document.scaling is not None,
            enabled=lambda: workspace.document.reads is Reads.NUMBERS,
            keywords=("scaling", "feature scaling", "normalize", "z-score", "standardise", "preprocessing"),
            needs="features that are numbers",
        ),
        Command(
            "R&andom sample…",
            "Keep a seeded random sample of the points",
            editing.sample,
            enabled=lambda: len(workspace.document) > 1,
            keywords=("subsample", "fewer points"),
            needs="two points or more",
        ),
    ]
    return Menu("&Data", entries)
