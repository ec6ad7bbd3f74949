"""Moving the keyboard's focus from one part of the window to the next."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget


def focus_next_part(parts: Sequence[QWidget], step: int) -> None:
    """Forwards if `step` is 1, backwards if it is −1. A part with nothing to focus is passed over."""
    entries = [(part, entry) for part in parts if (entry := _first_tab_stop(part))]
    focused = parts[0].window().focusWidget()
    holders = (at for at, (part, _) in enumerate(entries) if focused and part.isAncestorOf(focused))
    _, entry = entries[(next(holders, -1 if step > 0 else 0) + step) % len(entries)]
    entry.setFocus(Qt.FocusReason.TabFocusReason)


def _first_tab_stop(part: QWidget) -> QWidget | None:
    """The part itself if it takes the focus; else its topmost widget that does."""

    def is_stop(widget: QWidget) -> bool:
        by_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        return bool(by_tab) and widget.isVisible() and widget.isEnabled() and widget.window() is part.window()

    def place(widget: QWidget) -> tuple[int, int]:
        corner = widget.mapTo(part, QPoint())
        return corner.y(), corner.x()

    return (
        part if is_stop(part) else min(filter(is_stop, part.findChildren(QWidget)), key=place, default=None)
    )
