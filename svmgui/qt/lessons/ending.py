"""The end of a lesson: how it went, what comes next, and handing it in."""

from PySide6.QtWidgets import QWidget

from svmgui.errors import UserError
from svmgui.files.endings import HAND_IN
from svmgui.lessons.lesson import Counts, Feedback, Lesson
from svmgui.lessons.library import built_in_lessons, lesson_after, title_of
from svmgui.lessons.progress import MAX_RESPONSE, Attempt, Progress, dump_progress
from svmgui.qt.lessons import files
from svmgui.qt.lessons.lesson_session import LessonSession
from svmgui.qt.state.workspace import Workspace
from svmgui.qt.state.writing import write
from svmgui.qt.widgets import dialogs
from svmgui.scene.text.words import counted


def _score(lesson: Lesson, progress: Progress) -> str:
    if lesson.feedback == Feedback.NOW:
        return f"{progress.score(lesson)} of {lesson.marks} done"
    tasks = sum(bool(step.goal or step.question) for step in lesson.steps)
    return f"{tasks - len(_left(lesson, progress))} of {counted(tasks, 'step')} answered"


def _left(lesson: Lesson, progress: Progress) -> list[str]:
    """The numbers of the steps that are still to do."""
    return [
        str(at + 1)
        for at, step in enumerate(lesson.steps)
        if not progress.attempts.get(at, Attempt.untouched(step)).is_done(lesson, step)
    ]


def ending_of(lesson_session: LessonSession) -> str:
    lesson, progress = lesson_session.lesson, lesson_session.progress
    left = _left(lesson, progress)
    parts = ["That is the end of this lesson."]
    if lesson.marks:
        steps = "steps" if len(left) > 1 else "step"
        is_final = lesson.counts == Counts.FIRST and lesson.feedback == Feedback.NOW
        still = f" {'Not done' if is_final else 'Still open'}: {steps} {', '.join(left)}." if left else ""
        parts[0] += f" Goals and questions: **{_score(lesson, progress)}**.{still}"
    if lesson.feedback == Feedback.LATER:
        parts.append("Press **Hand in**. Your teacher will mark your work.")
    if following := lesson_after(lesson_session.source or ""):
        parts.append(f"The next lesson is **{title_of(built_in_lessons()[following])}**.")
    return "\n\n".join(parts)


def hand_in(parent: QWidget, workspace: Workspace, lesson_session: LessonSession) -> None:
    """What is typed but not yet checked is given as an answer."""
    name = dialogs.text_field(lesson_session.progress.name)
    name.setMaxLength(MAX_RESPONSE)
    name.setReadOnly(lesson_session.lesson.varies)  # the teacher gets the student's points from it

    def sign() -> None:
        if not name.text().strip():
            raise UserError("Your teacher needs your name")
        lesson_session.change(name=name.text().strip())

    lesson = lesson_session.lesson
    lesson_session.change(attempts=lesson_session.progress.with_drafts_given(lesson).attempts)
    if not lesson_session.wait_for_goals(parent):
        return
    title = f"Hand in: {_score(lesson, lesson_session.progress)}"
    if dialogs.run(dialogs.Form(parent, title, {"Your name": name}, sign)):
        progress = lesson_session.progress
        suggested = f"{files.file_name(progress.name, lesson.title)}{HAND_IN.ending}"
        path = dialogs.choose_file(parent, "Hand in", [HAND_IN.filter], suggested)
        write(parent, workspace, path, lambda _: dump_progress(lesson, progress))
