"""`svmgui export`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from svmgui.cli.data_options import add_data_options, load
from svmgui.cli.figures import RECORDING, add_figure_options, painted, tabulated
from svmgui.cli.model_options import DONE, add_model_options, configured, exit_status, solved
from svmgui.document.screen import Lift
from svmgui.errors import UserError
from svmgui.files.disk import blaming, write_atomically
from svmgui.files.endings import DOCUMENT, LESSON
from svmgui.files.writers import exports, report
from svmgui.files.writers.libsvm import libsvm_remarks
from svmgui.files.writers.scripts import LIBRARIES
from svmgui.lessons.library import built_in_lessons
from svmgui.qt.startup.launch import export_lesson
from svmgui.scene.views.registry import VIEWS


def parser() -> argparse.ArgumentParser:
    export = argparse.ArgumentParser(
        prog="svmgui export", description="Write a figure, data, a script, or a lesson's handout or slides."
    )
    endings = f".png .svg .pdf .gif {' '.join(DOCUMENT.endings)} .csv .libsvm .py .R"
    export.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=f"ends in {endings}")
    export.add_argument("--results", action="store_true", help="add alpha, xi, f(x) and role to a CSV")
    export.add_argument("--script", choices=LIBRARIES, default="quadprog", help="what a .py script calls")
    export.add_argument(
        "--answers", action="store_true", help="put the answers in a lesson's handout or slides"
    )
    export.add_argument("--slides", action="store_true", help="write a lesson as 16:9 slides")
    export.add_argument("--student", default="", metavar="NAME", help="use this student's points in a lesson")
    add_model_options(export)
    add_data_options(export)
    add_figure_options(export)
    return export


def run(options: argparse.Namespace) -> int:
    file = options.file
    if LESSON.matches(file) or (str(file) in built_in_lessons() and not file.exists()):
        if options.output.suffix.lower() != ".pdf":
            raise UserError(f"{file}: a lesson is exported as a handout or slides, whose name ends in .pdf")
        write_atomically(
            options.output, export_lesson(str(file), options.answers, options.slides, options.student)
        )
        return DONE
    if options.slides or options.student:
        raise UserError(
            f"{file}: --slides and --student need a lesson, by its name or its {LESSON.listed} file"
        )
    with blaming(file):
        return _export(options)


def _export(options: argparse.Namespace) -> int:
    out, ending, pictures = (
        options.output,
        options.output.suffix.lower(),
        (*exports.FIGURE_ENDINGS, RECORDING),
    )
    if ending not in (known := pictures + exports.DATA_ENDINGS):
        raise UserError(f"cannot tell which format {out} is to have: end it with one of {' '.join(known)}")
    loaded = load(options)
    imported = [options.file] if loaded.is_table else []
    if options.test:
        imported.append(options.test)
    if out.exists() and any(map(out.samefile, imported)):
        raise UserError("this is the imported file, which is never overwritten; choose another name after -o")
    if loaded.is_table:
        print(loaded.summary)
    document = configured(loaded.document, options)
    screen = replace(loaded.screen, lift=Lift(options.lift or loaded.screen.lift))
    screen = screen if options.focus is None else replace(screen, focus=options.focus - 1)
    if ending in exports.LIBSVM_ENDINGS and (remarks := libsvm_remarks(document)):
        print(f"svmgui: {out}: {remarks}", file=sys.stderr)
    as_numbers = ending == ".csv" and VIEWS[options.view].has_numbers
    if not (ending in pictures + exports.SCRIPT_ENDINGS or options.results or as_numbers):
        write_atomically(out, exports.dump_data(ending, document, screen))
        return DONE
    solution = solved(document).focused(screen.focus)
    if options.focus is not None and solution.focus != screen.focus:
        raise UserError(f"--focus must be from 1 to {max(len(solution.keys), 1)}, the number of machines")
    if ending in pictures:
        write_atomically(out, painted(solution, screen, ending, options))
    elif as_numbers:
        write_atomically(out, tabulated(solution, screen, options))
    else:
        write_atomically(out, exports.dump_data(ending, document, screen, solution, options.script))
    if status := exit_status(solution):
        print(f"svmgui: {options.file}: {report.status_text(solution)}", file=sys.stderr)
    return status
