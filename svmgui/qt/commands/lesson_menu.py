"""The Lessons menu."""

from functools import partial

from svmgui.qt.commands.actions import Command, Entries, Menu, Toolbar
from svmgui.qt.lessons.teaching import Teaching

_PLAYING = "an open lesson"


def lesson_menu(teaching: Teaching) -> Menu:
    player = teaching.player

    def playing() -> bool:
        return player.lesson is not None

    entries: Entries = [
        Command(
            "Le&ssons",
            "Choose a lesson",
            teaching.show_lessons,
            icon="lessons",
            toolbar=Toolbar.LESSONS,
            keywords=("tutorial", "course", "learn"),
        ),
        Command("&Open a lesson…", "Play a lesson file", teaching.choose),
        None,
        Command(
            "&Next step",
            "Go to the lesson's next step",
            partial(player.go, 1),
            "PgDown",
            enabled=playing,
            needs=_PLAYING,
            in_menu=False,
        ),
        Command(
            "&Previous step",
            "Go to the lesson's previous step",
            partial(player.go, -1),
            "PgUp",
            enabled=playing,
            needs=_PLAYING,
            in_menu=False,
        ),
        Command(
            "&Reset step",
            "Put the lesson's step back as it began",
            player.reset,
            "Ctrl+R",
            enabled=playing,
            needs=_PLAYING,
            in_menu=False,
        ),
        Command(
            "S&tart again…",
            "Forget your work in this lesson",
            player.start_again,
            enabled=playing,
            needs=_PLAYING,
        ),
        Command(
            "&Hand in…",
            "Write your answers to one file for your teacher",
            player.hand_in,
            enabled=lambda: not player.reviewing and player.lesson is not None and player.lesson.marks > 0,
            keywords=("submit", "homework"),
            needs="an open lesson with marks",
        ),
        Command(
            "Export a han&dout…",
            "Export this lesson as a PDF",
            teaching.export_handout,
            enabled=playing,
            needs=_PLAYING,
            keywords=("worksheet",),
        ),
        Command(
            "Export sl&ides…",
            "Export this lesson as a PDF of 16:9 slides",
            teaching.export_slides,
            enabled=playing,
            needs=_PLAYING,
            keywords=("lecture", "powerpoint", "beamer"),
        ),
        Command(
            "&Leave lesson",
            "Leave the lesson and return to your work",
            player.leave,
            "Ctrl+W",
            enabled=playing,
            needs=_PLAYING,
        ),
        None,
        Command(
            "&Add as a step",
            "Add the current state to your own lesson",
            lambda: teaching.editor.add_step(),
            "Ctrl+L",
        ),
        Command(
            "Lesson &editor",
            "Write, order and save your own lesson",
            lambda: teaching.editor.open(),
            keywords=("write", "author", "prepare"),
        ),
        Command(
            "&Mark hand-ins…",
            "Mark a folder or a zip of your students' hand-ins",
            lambda: teaching.marker.choose(),
            keywords=("grade", "grading", "homework", "submissions", "marks", "scores"),
        ),
    ]
    return Menu("&Lessons", entries)
