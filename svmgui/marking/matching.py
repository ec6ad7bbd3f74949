"""Which lesson a class's hand-ins answer."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from svmgui.errors import UserError
from svmgui.lessons.lesson import Lesson
from svmgui.lessons.library import built_in_lessons, load_lesson, title_of
from svmgui.lessons.progress import ProgressData, read_progress

_SAMPLE = 20  # hand-ins


def sample_of(contents: list[bytes]) -> list[ProgressData]:
    """Some readable hand-ins, from all over the class."""
    files = []
    for content in contents[:: len(contents) // _SAMPLE + 1]:
        with suppress(UserError):
            files.append(read_progress(content))
    return files


def lesson_of(
    files: list[ProgressData], at_hand: Sequence[Lesson | str], pages: Collection[str]
) -> Lesson | None:
    """The first lesson that at least half of them answer: of these lessons or files, or a built-in one."""
    return next((each for each in _candidates(files, at_hand, pages) if _answer(files, each)), None)


def _candidates(
    files: list[ProgressData], at_hand: Sequence[Lesson | str], pages: Collection[str]
) -> Iterator[Lesson]:
    titles = {file.lesson for file in files}
    # Only the likely built-in lessons are read, which their titles or their ids tell.
    built_in = [
        name
        for name, path in built_in_lessons().items()
        if title_of(path) in titles or _answer(files, Lesson(title_of(path), (), id=name))
    ]
    for each in (*at_hand, *built_in):
        try:
            lesson = load_lesson(each, pages) if isinstance(each, str) else each
        except UserError:  # its file has gone, or has been spoiled
            continue
        yield lesson


def _answer(files: list[ProgressData], lesson: Lesson) -> bool:
    return 2 * sum(file.belongs_to(lesson) for file in files) >= len(files) > 0
