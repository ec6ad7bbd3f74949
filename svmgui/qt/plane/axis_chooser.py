"""The axes' titles as choosers: the street view, or any two columns."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from svmgui.document.screen import own_columns, shown_columns
from svmgui.errors import UserError
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.widgets import dialogs
from svmgui.qt.widgets.basic import combo_box
from svmgui.scene.text.words import shortened

_MAX_LISTED = 32  # a longer menu would not fit on a small screen


def has_choice(workspace: Workspace) -> bool:
    return len(workspace.document.column_names) > 2


def _pair(workspace: Workspace) -> list[int]:
    """The columns shown; or else the two to start from."""
    document = workspace.document
    start = (
        document.chosen[:2]
        if document.target_column is None
        else (document.chosen[0], document.target_column)
    )
    return list(dict.fromkeys([*(shown_columns(document, workspace.screen) or ()), *start, 0, 1]))[:2]


def _choose(workspace: Workspace, side: int, column: int) -> None:
    pair = _pair(workspace)
    pair[side], pair[1 - side] = column, pair[side] if pair[1 - side] == column else pair[1 - side]
    workspace.display.show_columns((pair[0], pair[1]))


def can_slice(workspace: Workspace) -> bool:
    projection = workspace.display.projection
    columns = shown_columns(workspace.document, workspace.screen)
    return bool(columns and workspace.document.input_columns and not projection.holds_points)


def toggle_slice(workspace: Workspace) -> None:
    """Through the selected point, or else the one nearest to the boundary; for the same one, off."""
    selection, through, solution = workspace.selection.points, workspace.screen.through, workspace.solution
    if len(selection) and selection[0] != through:
        through = int(selection[0])
    elif through is None and len(workspace.document):
        known = workspace.revealed and workspace.fitter.current and solution.fit.solved
        heights = (
            solution.values - (0 if workspace.document.target_column is None else solution.y)
            if known
            else [0]
        )
        through = int(np.abs(heights).argmin())
    else:
        through = None
    workspace.editor.set_screen(through=through)


def ask_for_columns(parent: QWidget, workspace: Workspace) -> None:
    names = [shortened(name, 48) for name in workspace.document.column_names]
    boxes = {title: combo_box(title, f"The column shown {title.lower()}") for title in ("Across", "Up")}
    for box, column in zip(boxes.values(), _pair(workspace), strict=True):
        box.addItems(names)
        box.setCurrentIndex(column)

    def show() -> None:
        across, up = (box.currentIndex() for box in boxes.values())
        if across == up:
            raise UserError("Choose two different columns")
        workspace.display.show_columns((across, up))

    dialogs.run(dialogs.Form(parent, "Axes", dict(boxes), show))


def pop_up(parent: QWidget, workspace: Workspace, side: int, at: QPoint) -> None:
    document, shown = workspace.document, shown_columns(workspace.document, workspace.screen)
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def offer(text: str, run: Callable[[], None], checked: bool) -> None:
        action = menu.addAction(text.replace("&", "&&"))
        action.setCheckable(True)
        action.setChecked(checked)
        action.triggered.connect(lambda: run())

    own = own_columns(document)
    offer("Street view", partial(workspace.display.show_columns, None, own is not None), shown is None)
    if own:
        offer("The model's own columns", partial(workspace.display.show_columns, None), shown == own)
    if can_slice(workspace):
        offer("Slice through a point", partial(toggle_slice, workspace), workspace.screen.through is not None)
    menu.addSeparator()
    for column, name in enumerate(document.column_names[:_MAX_LISTED]):
        offer(
            shortened(name, 48),
            partial(_choose, workspace, side, column),
            (shown or ())[side : side + 1] == (column,),
        )
    if len(document.column_names) > _MAX_LISTED:
        menu.addAction("Other columns…", partial(ask_for_columns, parent, workspace))
    menu.popup(at)
