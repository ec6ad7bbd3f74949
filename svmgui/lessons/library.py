"""Find and load lessons: those that come with the program, or a teacher's file."""

import tomllib
from collections.abc import Collection
from functools import cache
from itertools import pairwise
from pathlib import Path

from svmgui.errors import UserError
from svmgui.lessons.lesson import Group, Lesson
from svmgui.locate import resource

MAX_BYTES = 16 * 2**20
GROUP_TITLES = {Group.IDEAS: "The ideas", Group.MORE: "The mathematics, and more"}


@cache
def built_in_lessons() -> dict[str, Path]:
    """By name, in teaching order, which the number before each file's name gives."""
    return {path.stem.partition("-")[2]: path for path in sorted(resource("lessons").glob("*.toml"))}


def lesson_after(name: str) -> str | None:
    return dict(pairwise(built_in_lessons())).get(name)


@cache
def _header_of(path: Path) -> dict[str, object]:
    """Without reading the steps, since the menu needs every title at the start."""
    return tomllib.loads(path.read_text("utf-8").partition("[[step]]")[0])


def title_of(path: Path) -> str:
    return str(_header_of(path)["title"])


def group_of(path: Path) -> Group:
    return Group(str(_header_of(path).get("group", Group.MORE)))


def load_lesson(name_or_file: str, pages: Collection[str] | None = None) -> Lesson:
    """With `pages`, a step that opens any other page is refused."""
    from svmgui.lessons.toml_format import parse_lesson  # not for the menu's titles

    known = built_in_lessons()
    if name_or_file not in known and not Path(name_or_file).exists():
        raise UserError(
            f"{name_or_file}: there is no such lesson or file; the lessons are {', '.join(known)}"
        )
    path = known.get(name_or_file, Path(name_or_file))
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"the file is larger than the limit of {MAX_BYTES // 2**20} MB")
        lesson = parse_lesson(path.read_text("utf-8-sig"), pages)
        lesson.check()
        return lesson
    except UnicodeError as error:
        raise UserError(f"{path}: a lesson is TOML, which must be saved as UTF-8 text") from error
    except (UserError, OSError) as error:
        raise UserError(f"{path}: {getattr(error, 'strerror', error)}") from error
