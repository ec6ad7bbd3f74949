"""The Data menu."""

from functools import partial

from svmgui.document import datasets
from svmgui.document.scaling import standardize, unstandardize
from svmgui.qt.commands.actions import Command, Entries, Menu
from svmgui.qt.commands.editing import Editing
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.storage.file_actions import FileActions
from svmgui.svm.kernels.protocol import Reads


def switch_standardizing(workspace: Workspace) -> None:
    document = workspace.document
    if document.scaling is None:
        workspace.editor.apply("Standardize", standardize(document), reveals=True)
    else:
        workspace.editor.apply("Undo standardizing", unstandardize(document), reveals=True)


def data_menu(workspace: Workspace, file_actions: FileActions, editing: Editing, gallery: Command) -> Menu:
    def ready_made(name: str, title: str) -> Command:
        return Command(
            title,
            "Show these data; Undo brings back yours",
            lambda: file_actions.show_data(*datasets.ready_made(name)),
        )

    entries: Entries = [
        gallery,
        None,
        *(ready_made(name, each.title) for name, each in datasets.REAL_DATA.items()),
        Menu("&Shapes", [ready_made(name, each.title) for name, each in datasets.SHAPES.items()]),
        None,
        Command(
            "Standardi&ze",
            "Scale each feature to mean 0 and deviation 1, or back again",
            partial(switch_standardizing, workspace),
            checked=lambda: workspace.document.scaling is not None,
            enabled=lambda: workspace.document.reads is Reads.NUMBERS,
        ),
        Command("R&andom sample…", "Keep a seeded random sample of the points", editing.sample),
    ]
    return Menu("&Data", entries)
