"""The Lessons menu."""

from functools import partial

from svmgui.lessons.library import built_in_lessons, title_of
from svmgui.qt.commands.actions import Command, Entries, Menu
from svmgui.qt.lessons.teaching import Teaching


def lesson_menu(teaching: Teaching) -> Menu:
    player = teaching.player

    def playing() -> bool:
        return player.lesson is not None

    lessons = enumerate(built_in_lessons().items(), 1)
    entries: Entries = [
        *(
            Command(
                f"&{at} {title_of(path)}" if at < 10 else f"{at} {title_of(path)}",
                "Start this lesson; your work is kept",
                partial(teaching.start, name),
            )
            for at, (name, path) in lessons
        ),
        Command("&Open a lesson…", "Play a lesson file", teaching.choose),
        None,
        Command(
            "&Next step", "Go to the lesson's next step", partial(player.go, 1), "PgDown", enabled=playing
        ),
        Command(
            "&Previous step",
            "Go to the lesson's previous step",
            partial(player.go, -1),
            "PgUp",
            enabled=playing,
        ),
        Command(
            "&Reset step", "Put the lesson's step back as it began", player.reset, "Ctrl+R", enabled=playing
        ),
        Command("&Start again…", "Forget your work in this lesson", player.start_again, enabled=playing),
        Command(
            "&Hand in…",
            "Write your answers to one file for your teacher",
            player.hand_in,
            enabled=lambda: player.lesson is not None and player.lesson.marks > 0,
        ),
        Command(
            "Export a han&dout…", "Export this lesson as a PDF", teaching.export_handout, enabled=playing
        ),
        Command(
            "&Leave lesson",
            "Leave the lesson and return to your work",
            player.leave,
            "Ctrl+W",
            enabled=playing,
        ),
        None,
        Command(
            "&Add as a step",
            "Add the current state to your own lesson",
            lambda: teaching.editor.add_step(),
            "Ctrl+L",
        ),
        Command("Lesson &editor…", "Write, order and save your own lesson", lambda: teaching.editor.show()),
    ]
    return Menu("&Lessons", entries)
