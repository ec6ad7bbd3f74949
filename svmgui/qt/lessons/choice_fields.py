"""The fields in which a teacher writes the choices of a question or a prediction."""

from string import ascii_uppercase
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QGridLayout, QRadioButton

from svmgui.errors import UserError
from svmgui.lessons.questions import MAX_CHOICES, ChoiceQuestion
from svmgui.qt.lessons.step_forms import MARKDOWN, Fields
from svmgui.qt.widgets.basic import described
from svmgui.qt.widgets.indicators import indicator_style


class ChoiceFields(Fields):
    """A line for each choice and one for the next, a mark on the right one, and a hint for each wrong one."""

    def __init__(self) -> None:
        super().__init__()
        letters = ascii_uppercase[:MAX_CHOICES]
        self.marks = [described(QRadioButton(each), f"{each} is right") for each in letters]
        self.texts = [self._line(f"Choice {each}", MARKDOWN, "A choice") for each in letters]
        self.hints = [
            self._line(f"Hint for {each}", "Shown to whoever takes this choice", f"A hint if {each} is wrong")
            for each in letters
        ]
        self._group, grid = QButtonGroup(self), QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for at, mark in enumerate(self.marks):
            mark.setStyle(indicator_style())
            self._group.addButton(mark, at)
            grid.addWidget(mark, 2 * at, 0)
            grid.addWidget(self.texts[at], 2 * at, 1, 1, 2)
            grid.addWidget(self.hints[at], 2 * at + 1, 2)
        grid.setColumnMinimumWidth(1, 12)
        self._group.buttonClicked.connect(self.edited)
        self.edited.connect(self._show_lines)

    def _show_lines(self) -> None:
        last = max((at for at, field in enumerate(self.texts) if field.text()), default=0)
        for at, (mark, text, hint) in enumerate(zip(self.marks, self.texts, self.hints, strict=True)):
            mark.setVisible(at <= last + 1)
            text.setVisible(at <= last + 1)
            hint.setVisible(bool(text.text()) and not mark.isChecked())

    def show_choices(self, question: object) -> None:
        asked = question if isinstance(question, ChoiceQuestion) else None
        choices, hints = (asked.choices, asked.hints) if asked else ((), ())
        self._group.setExclusive(False)  # or the mark could not be taken away
        for at, mark in enumerate(self.marks):
            mark.setChecked(asked is not None and at + 1 == asked.answer)
            self.texts[at].setText(choices[at] if at < len(choices) else "")
            self.hints[at].setText(hints[at] if at < len(hints) else "")
            for field in (self.texts[at], self.hints[at]):
                field.setCursorPosition(0)
        self._group.setExclusive(True)
        self._show_lines()

    @property
    def is_blank(self) -> bool:
        return not any(field.text().strip() for field in self.texts)

    def read(self) -> dict[str, Any]:
        """The fields of a `ChoiceQuestion`."""
        used, right = (
            [at for at, each in enumerate(self.texts) if each.text().strip()],
            self._group.checkedId(),
        )
        if right not in used:
            raise UserError("write the choices, and click the letter of the right one")
        hints = tuple("" if at == right else self.hints[at].text().strip() for at in used)
        return {
            "choices": tuple(self.texts[at].text().strip() for at in used),
            "answer": used.index(right) + 1,
            "hints": hints if any(hints) else (),
        }
