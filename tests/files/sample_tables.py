"""Small files in each format, and what they are read as."""

import io

import openpyxl
from scipy.io import savemat

from svmgui.files.readers.reading import read_content
from svmgui.files.tables.choice import Choice, guess_choice
from svmgui.files.tables.points import extract
from svmgui.files.tables.table import GUESSED


def table_in(data, layout=GUESSED):
    return read_content(data.encode() if isinstance(data, str) else data, layout=layout)


def points_in(data, layout=GUESSED, every=False, **choices):
    table = table_in(data, layout)
    return extract(table, guess_choice(table, Choice(**choices), every))


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for at, rows in enumerate(sheets):
        context = book.create_sheet() if at else book.active
        for row in rows:
            context.append(row)
    book.save(file)
    return file.getvalue()


def matlab(version="5", **variables):
    savemat(file := io.BytesIO(), variables, format=version)
    return file.getvalue()


def csv_of(separator=",", header=True, **columns):
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)
