"""`svmgui mark`."""

import argparse
import csv
import io
import sys
from pathlib import Path

from svmgui.cli.main import BAD_INPUT
from svmgui.document.json_limits import MAX_BYTES
from svmgui.errors import UserError
from svmgui.files.disk import FileProblem, blaming, read_bytes, same_file, write_atomically
from svmgui.files.tables.cells import escaped
from svmgui.lessons.lesson import Lesson
from svmgui.lessons.library import load_lesson
from svmgui.lessons.marking import checked
from svmgui.lessons.progress import Attempt, Progress, parse_progress
from svmgui.scene.text.words import shortened
from svmgui.scene.views.registry import PAGES

_MAX_CELL = 1_000  # characters of a student's text


def parser() -> argparse.ArgumentParser:
    mark = argparse.ArgumentParser(
        prog="svmgui mark", description="Check the files that students handed in, and write a CSV of marks."
    )
    mark.add_argument("lesson", metavar="LESSON", help="the lesson's file or name")
    mark.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a file, or a folder of them")
    mark.add_argument("-o", "--output", type=Path, metavar="OUT", help="in place of the standard output")
    return mark


def run(options: argparse.Namespace) -> int:
    lesson, out = load_lesson(options.lesson, PAGES), options.output
    if not lesson.marks:
        raise UserError(f"{options.lesson}: it has no goal or question to mark")
    paths = [
        each for path in options.files for each in (sorted(path.glob("*.json")) if path.is_dir() else [path])
    ]
    if out and any(same_file(out, path) for path in (*paths, Path(options.lesson))):
        raise UserError(f"{out} is one of the files to read; choose another name after -o")
    text, status = io.StringIO(), 0
    columns = ["file", "name", "marks", "out of", *_steps(lesson, Progress()), "notes"]
    table = csv.DictWriter(text, columns, lineterminator="\n")
    table.writeheader()
    for path in paths:
        try:
            table.writerow(_row(lesson, path))
        except FileProblem as problem:  # the others are still marked
            print(f"svmgui: {problem}", file=sys.stderr)
            table.writerow({"file": _cell(str(path)), "notes": _cell(f"not marked: {problem}")})
            status = BAD_INPUT
    if out:  # Excel reads UTF-8 only after a byte-order mark
        write_atomically(out, text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig"))
    else:
        print(text.getvalue(), end="")
    return status


def _cell(text: str) -> str:
    return escaped(shortened(text, _MAX_CELL))


def _row(lesson: Lesson, path: Path) -> dict[str, object]:
    with blaming(path):
        progress, notes = checked(lesson, parse_progress(lesson, read_bytes(path, MAX_BYTES)))
    about = {"file": _cell(str(path)), "name": _cell(progress.name), "notes": "; ".join(notes)}
    return about | {"marks": progress.score(lesson), "out of": lesson.marks} | _steps(lesson, progress)


def _steps(lesson: Lesson, progress: Progress) -> dict[str, object]:
    cells: dict[str, object] = {}
    for at, step in enumerate(lesson.steps):
        attempt = progress.attempts.get(at, Attempt(step.document))
        if step.goal:
            cells[f"step {at + 1} goal"] = int(attempt.met)
        if step.question:
            cells[f"step {at + 1} question"] = int(attempt.answered(step))
            # Marked as text even where a spreadsheet would see no formula: it makes a date of 4/9.
            answer = _cell(attempt.response)
            cells[f"step {at + 1} answer"] = f"'{answer}" if "/" in answer and answer[0].isdigit() else answer
    return cells
