"""The clipboard's text as points."""

from contextlib import suppress
from dataclasses import replace

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.errors import UserError
from svmgui.files.readers.reading import read_text
from svmgui.files.tables.choice import Choice, guess_choice
from svmgui.files.tables.matching import add_rows
from svmgui.files.tables.points import Points, extract
from svmgui.svm.arrays import Checkpoint, never_cancel


def pasted(text: str, document: Document, label: int, checkpoint: Checkpoint = never_cancel) -> Points:
    """The document with the rows added, in class `label` unless they name their own.

    A document without points takes the table's columns and classes.
    """
    if document.texts is not None:
        with suppress(UserError):
            return add_rows(document, read_text(text + "\n", checkpoint))
        if lines := [line.strip() for line in text.splitlines() if line.strip()]:
            return Points(edits.add_texts(document, lines, label))
    table = read_text(text + "\n", checkpoint)
    bare = len(table.columns) == len(document.chosen) and all(column.numeric for column in table.columns)
    if len(document) or bare:
        return add_rows(document, table, default_label=label)
    points = extract(table, guess_choice(table, Choice(several=True, whole=True)))
    taken = points.document
    if taken.reads is document.reads:
        settings = replace(document.settings, task=taken.task, class_weights=())
        # The user's line stays if it still has classes to separate, in as many columns.
        same_width = len(taken.column_names) == len(document.column_names)
        keeps_line = same_width and taken.class_names and document.class_names
        taken = replace(taken, settings=settings, line=document.line if keeps_line else None)
    return replace(points, document=taken)
