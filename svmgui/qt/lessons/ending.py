"""The end of a lesson: how it went, what comes next, and handing it in."""

from PySide6.QtWidgets import QWidget

from svmgui.lessons.library import built_in_lessons, lesson_after, title_of
from svmgui.lessons.progress import MOST_RESPONSE, dump_progress
from svmgui.qt.lessons import files
from svmgui.qt.lessons.sitting import Sitting
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.state.writing import write
from svmgui.qt.widgets import dialogs


def _score(sitting: Sitting) -> str:
    return f"{sitting.progress.score(sitting.lesson)} of {sitting.lesson.marks} done"


def ending_of(sitting: Sitting) -> str:
    lesson, attempts = sitting.lesson, sitting.progress.attempts
    left = [
        str(at + 1)
        for at, step in enumerate(lesson.steps)
        if step.marks > (attempts[at].score(step) if at in attempts else 0)
    ]
    parts = ["That is the end of this lesson."]
    if lesson.marks:
        still = f" Still open: step{'s' * (len(left) > 1)} {', '.join(left)}." if left else ""
        parts[0] += f" Goals and questions: **{_score(sitting)}**.{still}"
    if following := lesson_after(sitting.source or ""):
        parts.append(f"The next lesson is **{title_of(built_in_lessons()[following])}**.")
    return "\n\n".join(parts)


def hand_in(parent: QWidget, workspace: Workspace, sitting: Sitting) -> None:
    name = dialogs.text_field(sitting.progress.name)
    name.setMaxLength(MOST_RESPONSE)

    def sign() -> None:
        if not name.text().strip():
            raise ValueError("Your teacher needs your name")
        sitting.change(name=name.text().strip())

    if dialogs.run(dialogs.Form(parent, f"Hand in: {_score(sitting)}", {"Your name": name}, sign)):
        lesson, progress = sitting.lesson, sitting.progress
        suggested = f"{files.file_name(progress.name, lesson.title)}.json"
        path = dialogs.choose_file(parent, "Hand in", ["svmgui answers (*.json)"], suggested)
        write(parent, workspace, path, lambda _: dump_progress(lesson, progress))
