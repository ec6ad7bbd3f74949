"""`svmgui mark`."""

import argparse
import sys
from pathlib import Path

from svmgui.cli.main import BAD_INPUT
from svmgui.errors import UserError
from svmgui.files.disk import blaming, same_file, write_atomically
from svmgui.lessons.library import load_lesson
from svmgui.marking.gathering import gather, named
from svmgui.marking.marks import items_of, mark_class
from svmgui.marking.sheet import csv_bytes, csv_text
from svmgui.scene.text.words import shortened
from svmgui.scene.views.registry import PAGES
from svmgui.svm.progress import finished

_MAX_LINE = 1_000  # characters


def parser() -> argparse.ArgumentParser:
    mark = argparse.ArgumentParser(
        prog="svmgui mark", description="Check the files that students handed in, and write a CSV of marks."
    )
    mark.add_argument("lesson", metavar="LESSON", help="the lesson's file or name")
    mark.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a hand-in, or a folder or a zip of them"
    )
    mark.add_argument("-o", "--output", type=Path, metavar="OUT", help="in place of the standard output")
    return mark


def run(options: argparse.Namespace) -> int:
    lesson, out = load_lesson(options.lesson, PAGES), options.output
    with blaming(options.lesson):
        items_of(lesson)
    gathered = gather(options.files)
    if out and any(same_file(out, path) for path in (*gathered.files, Path(options.lesson))):
        raise UserError(f"{out} is one of the files to read; choose another name after -o")
    if not gathered.hand_ins:
        raise gathered.nothing_found()
    marks = finished(mark_class(lesson, gathered.hand_ins))
    unmarked = [row for row in marks.rows if not row.progress]
    for row in unmarked:
        _tell(f"{row.place}: {row.notes[0]}")
    if not gathered.contents:
        _tell("no hand-in was found")
    if gathered.others:
        _tell(f"not hand-ins, and left out: {named(each.name for each in gathered.others)}")
    if out:
        write_atomically(out, csv_bytes(marks))
    else:
        print(csv_text(marks), end="")
    return BAD_INPUT if unmarked else 0


def _tell(text: str) -> None:
    print(f"svmgui: {shortened(text, _MAX_LINE)}", file=sys.stderr)
