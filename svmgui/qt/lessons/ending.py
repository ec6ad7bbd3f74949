"""The end of a lesson: how it went, what comes next, and handing it in."""

from PySide6.QtWidgets import QWidget

from svmgui.errors import UserError
from svmgui.lessons.library import built_in_lessons, lesson_after, title_of
from svmgui.lessons.progress import MAX_RESPONSE, dump_progress
from svmgui.qt.lessons import files
from svmgui.qt.lessons.lesson_session import LessonSession
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.state.writing import write
from svmgui.qt.widgets import dialogs


def _score(lesson_session: LessonSession) -> str:
    return f"{lesson_session.progress.score(lesson_session.lesson)} of {lesson_session.lesson.marks} done"


def ending_of(lesson_session: LessonSession) -> str:
    lesson, attempts = lesson_session.lesson, lesson_session.progress.attempts
    left = [
        str(at + 1)
        for at, step in enumerate(lesson.steps)
        if step.marks > (attempts[at].score(step) if at in attempts else 0)
    ]
    parts = ["That is the end of this lesson."]
    if lesson.marks:
        steps = "steps" if len(left) > 1 else "step"
        still = f" Still open: {steps} {', '.join(left)}." if left else ""
        parts[0] += f" Goals and questions: **{_score(lesson_session)}**.{still}"
    if following := lesson_after(lesson_session.source or ""):
        parts.append(f"The next lesson is **{title_of(built_in_lessons()[following])}**.")
    return "\n\n".join(parts)


def hand_in(parent: QWidget, workspace: Workspace, lesson_session: LessonSession) -> None:
    name = dialogs.text_field(lesson_session.progress.name)
    name.setMaxLength(MAX_RESPONSE)
    name.setReadOnly(lesson_session.lesson.varies)  # the teacher gets the student's points from it

    def sign() -> None:
        if not name.text().strip():
            raise UserError("Your teacher needs your name")
        lesson_session.change(name=name.text().strip())

    if dialogs.run(dialogs.Form(parent, f"Hand in: {_score(lesson_session)}", {"Your name": name}, sign)):
        lesson, progress = lesson_session.lesson, lesson_session.progress
        suggested = f"{files.file_name(progress.name, lesson.title)}.json"
        path = dialogs.choose_file(parent, "Hand in", ["svmgui answers (*.json)"], suggested)
        write(parent, workspace, path, lambda _: dump_progress(lesson, progress))
