"""What `fit`, `export` and `lessons` do."""

import math
import sys
from argparse import Namespace
from dataclasses import replace

from svmgui.document import edits
from svmgui.document.model import Document, Lift, Settings, View, view_of
from svmgui.document.solution import solve
from svmgui.files.disk import blaming, write_atomically
from svmgui.files.readers.reading import read_file
from svmgui.files.saved import Saved
from svmgui.files.tables.choice import Choice, Points, extract, find_column, find_columns, guess_choice
from svmgui.files.tables.guess import feature_columns
from svmgui.files.tables.table import Table
from svmgui.files.writers import exports, report
from svmgui.files.writers.spreadsheet import table_of
from svmgui.lessons.library import built_in_lessons, load_lesson, title_of
from svmgui.qt.startup.launch import export_figure
from svmgui.svm.arguments import TooManyPoints, check_size
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.methods.solve import fit

DONE, NOT_CERTIFIED = 0, 1


def run(options: Namespace) -> int:
    if options.command == "lessons":
        return _lessons(options.file)
    with blaming(options.file):
        try:
            return (_fit if options.command == "fit" else _export)(options, read_file(options.file))
        except TooManyPoints as error:
            raise ValueError(f"{error}, with --sample {error.limit}") from error


def _lessons(name_or_file: str | None) -> int:
    if name_or_file:
        lesson = load_lesson(name_or_file)
        print(f'{name_or_file}: "{lesson.title}" is a valid lesson; steps: {len(lesson.steps)}')
    else:
        for name, path in built_in_lessons().items():
            print(f"{name:<17}{title_of(path)}")
    return DONE


def _settings(options: Namespace, content: Saved | Table) -> Settings:
    given = {name: getattr(options, name) for name in ("kernel", "C", "gamma", "degree", "coef0")}
    changes = {name: value for name, value in given.items() if value is not None}
    if options.hard or options.C is not None:
        changes["hard"] = options.hard or math.inf == options.C
    if math.inf == options.C:
        del changes["C"]
    settings = replace(content.document.settings if isinstance(content, Saved) else Settings(), **changes)
    if options.penalize_bias:
        settings = replace(settings, penalize_bias=True, hard=changes.get("hard", True))
        if not settings.can_penalize:
            raise ValueError("--penalize-bias needs the linear kernel and the hard margin")
    return settings


def _points(options: Namespace, content: Saved | Table) -> Points:
    table = table_of(content.document) if isinstance(content, Saved) else content
    label = None if options.label is None else find_column(table, options.label)
    named = find_columns(table, options.features) if options.features not in (None, "all") else ()
    guess = guess_choice(table, label, named)
    features = tuple(feature_columns(table, guess.label)) if options.features == "all" else guess.features
    choice = Choice(
        features, guess.label, options.positive, options.negative, options.standardize, options.sample
    )
    points = extract(table, choice)
    if points.remarks:
        print(f"svmgui: {options.file}: {points.remarks}", file=sys.stderr)
    return points


def _fit(options: Namespace, content: Saved | Table) -> int:
    points, settings = _points(options, content), _settings(options, content)
    settings = replace(settings, penalize_bias=settings.penalizes)
    kernel = (settings.gamma, settings.degree, settings.coef0)
    result = fit(
        points.X, points.y, settings.kernel, settings.price, *kernel, penalize_bias=settings.penalize_bias
    )
    print(
        report.json_report(points, result) if options.json else report.text_report(points, settings, result)
    )
    return DONE if result.status is Status.OPTIMAL else NOT_CERTIFIED


def _document(options: Namespace, content: Saved | Table) -> tuple[Document, View]:
    if isinstance(content, Saved) and not any(
        (options.features, options.label, options.positive, options.negative)
    ):
        document, view = content.document, content.view
        document = edits.sample(document, options.sample) if options.sample else document
        if options.standardize:
            document = edits.standardize(document)
            view = replace(view, bounds=view_of(document).bounds)
    else:
        points = _points(options, content)
        print(report.columns_taken(points))
        document = points.document()
        view = view_of(document)
    view = replace(view, lift=Lift(options.lift or view.lift))
    return replace(document, settings=_settings(options, content)), view


def _export(options: Namespace, content: Saved | Table) -> int:
    out, ending = options.output, options.output.suffix.lower()
    if ending not in (known := exports.FIGURE_ENDINGS + exports.DATA_ENDINGS):
        raise ValueError(f"cannot tell which format {out} is to have: end it with one of {' '.join(known)}")
    if isinstance(content, Table) and out.exists() and out.samefile(options.file):
        raise ValueError(
            "this is the imported file, which is never overwritten; choose another name after -o"
        )
    document, view = _document(options, content)
    is_figure = ending in exports.FIGURE_ENDINGS
    if not (is_figure or options.results or ending in exports.SCRIPT_ENDINGS):
        write_atomically(out, exports.dump_data(ending, document, view))
        return DONE
    check_size(len(document.training[1]), document.settings.kernel_function)
    solution = solve(document)
    if is_figure:
        data = export_figure(options.view, solution, view, options.theme, ending, options.scale)
    else:
        data = exports.dump_data(ending, document, view, solution)
    write_atomically(out, data)
    return DONE if is_figure and options.view != "plane" else _verdict(options, solution.fit)


def _verdict(options: Namespace, result: Fit) -> int:
    if result.status is Status.OPTIMAL:
        return DONE
    print(f"svmgui: {options.file}: {result.status}: {report.EXPLANATIONS[result.status]}", file=sys.stderr)
    return NOT_CERTIFIED
