"""The Data menu."""

from svmgui.document.scaling import rescale
from svmgui.qt.commands.actions import Command, Entries, Menu
from svmgui.qt.commands.editing import Editing
from svmgui.qt.state.workspace import Workspace
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.scaling import MIN_MAX, SCALINGS, STANDARD


def set_scaling(workspace: Workspace, kind: str | None) -> None:
    if kind != workspace.document.scaling_kind:
        text = "Scale the features" if kind else "Stop scaling the features"
        workspace.editor.apply(text, rescale(workspace.document, kind), reveals=True)


def _scaling_command(workspace: Workspace, kind: str, text: str, keywords: tuple[str, ...]) -> Command:
    """It switches that kind of scaling on, or off again."""
    return Command(
        text,
        f"{SCALINGS[kind].tip}, or back again",
        lambda: set_scaling(workspace, None if workspace.document.scaling_kind == kind else kind),
        checked=lambda: workspace.document.scaling_kind == kind,
        enabled=lambda: workspace.document.reads is Reads.NUMBERS,
        keywords=keywords,
        needs="features that are numbers",
    )


def data_menu(workspace: Workspace, editing: Editing, gallery: Command) -> Menu:
    entries: Entries = [
        gallery,
        None,
        _scaling_command(
            workspace,
            STANDARD,
            "Standardi&ze",
            ("scaling", "feature scaling", "normalize", "z-score", "standardise", "preprocessing"),
        ),
        _scaling_command(workspace, MIN_MAX, "Scale to [−1, &1]", ("min-max", "minmax", "svm-scale")),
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
