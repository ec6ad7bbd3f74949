"""Archives, NumPy's files, JSON, rows in one cell, and the formats that are not read."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import struct
import tarfile

import numpy as np
import pytest

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.errors import UserError
from svmgui.files.disk import MAX_BYTES
from svmgui.files.saved import Saved, dump_saved
from tests.archives import zipped
from tests.files.sample_tables import csv_of, matlab, points_in, table_in, workbook

COLUMNS = {
    "a": [1.5, 2.5, 4.0, 7.5, 3.25, 9.0],
    "b": [3.5, 1.0, 8.5, 2.0, 6.5, 0.5],
    "team": ["red", "blue"] * 3,
}
ROWS = list(zip(*COLUMNS.values(), strict=True))
RECORDS = [dict(zip(COLUMNS, row, strict=True)) for row in ROWS]
CSV = csv_of(**COLUMNS).encode()
X, Y = np.array([COLUMNS["a"], COLUMNS["b"]]).T, np.array([0, 1] * 3)


def tarred(name, data):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        (info := tarfile.TarInfo(name)).size = len(data)
        archive.addfile(info, io.BytesIO(data))
    return file.getvalue()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def npz(**arrays):
    return zipped({f"{name}.npy": npy(array) for name, array in arrays.items()})


def quoted(text):
    return "".join('"{}"\n'.format(line.replace('"', '""')) for line in text.splitlines())


def notes_of(data):
    return " ".join(note.text for note in table_in(data).notes)


FORMS = {
    "gzip": gzip.compress(CSV),
    "bzip2": bz2.compress(CSV),
    "xz": lzma.compress(CSV),
    "tar": tarred("./d/t.csv", CSV),
    "zip": zipped({"d/": "", "d/t.txt": CSV, "__MACOSX/d/._t.csv": "x" * 999, "README.txt": "Hello. " * 99}),
    "zipped workbook": zipped({"t.xlsx": workbook([list(COLUMNS), *ROWS])}),
    "records": json.dumps(RECORDS, indent=1),
    "UTF-16 records": json.dumps(RECORDS).encode("utf-16"),
    "lines": "\n".join(map(json.dumps, RECORDS)),
    "commented lines": "# by hand\n" + "\n".join(map(json.dumps, RECORDS)),
    "fenced records": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "wrapped": json.dumps({"count": 6, "results": RECORDS}),
    "columns": json.dumps(COLUMNS),
    "numbered columns": json.dumps({name: dict(enumerate(each)) for name, each in COLUMNS.items()}),
    "numbered records": json.dumps(dict(enumerate(RECORDS))),
    "split": json.dumps({"columns": list(COLUMNS), "data": ROWS}),
    "rows": json.dumps([list(COLUMNS), *ROWS]),
    "fields": npy(np.array(ROWS, [("a", float), ("b", float), ("team", "S4")])),
    "quoted lines": quoted(CSV.decode()),
    "quoted spaces": quoted(csv_of(" ", **COLUMNS)),
    "single-quoted lines": quoted(CSV.decode()).replace('"', "'"),
    "quoted semicolons": quoted(csv_of(";", **COLUMNS).replace(".", ",")),
    "some quoted lines": CSV.decode().replace("1.5,3.5,red", '"1.5,3.5,""red"""'),
    "one column": workbook([[line] for line in CSV.decode().splitlines()]),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_points(form):
    points = points_in(FORMS[form])
    assert (list(points.features), points.label) == (["a", "b"], "team")
    np.testing.assert_array_equal(points.document.X, X)
    assert ("split into columns" in notes_of(FORMS[form])) == ("quoted" in form or form == "one column")


@pytest.mark.parametrize("cell", ["{},5", "Well, that was the best meal of day {}"])
def test_quoted_numbers_and_sentences_stay_whole(cell):
    assert len(table_in(workbook([[cell.format(at)] for at in range(9)])).columns) == 1


def test_of_several_tables_the_training_set_is_read():
    data = zipped({"test.csv": CSV + CSV, "train.csv": CSV})
    assert '"train.csv" was read, and not "test.csv"' in notes_of(data)


def test_arrays_are_paired_by_name_and_objects_are_left_out():
    data = npz(training_labels=Y, training_data=X, test_data=np.empty(0), extra=np.array([{}, {}]))
    np.testing.assert_array_equal(points_in(data).document.X, X)
    assert "left out extra: Python objects" in notes_of(data)
    np.testing.assert_array_equal(points_in(npy(np.column_stack([X, Y]))).document.X, X)


def test_a_mat_file_with_objects_opens():
    def element(kind, data):
        return struct.pack("<2I", kind, len(data)) + data + b"\0" * (-len(data) % 8)

    def string(name):
        texts = b"".join(element(1, text) for text in (name, b"MCOS", b"string"))
        return element(14, element(6, struct.pack("<2I", 17, 0)) + texts + matlab(v=np.uint32([[1]]))[128:])

    data = matlab(X=X, y=Y) + string(b"title") + string(b"source")
    np.testing.assert_array_equal(points_in(data).document.X, X)
    assert "title, source could not be read" in notes_of(data).replace(" and source", ", source")


def test_a_document_stays_a_document_unless_it_is_packed():
    data = dump_saved(Document(), Screen())
    assert isinstance(table_in(json.dumps(json.loads(data), sort_keys=True)), Saved)
    with pytest.raises(UserError, match="unpack it first"):
        table_in(gzip.compress(data))


REFUSED = [
    (bz2.compress(b"RDX2\nX\n\0\0\0\2"), r"write\.csv\(get\(load"),
    (gzip.compress(b"X\n\0\0\0\3\0\4"), r"write\.csv\(readRDS"),
    (pickle.dumps(COLUMNS), "pickle"),
    (npy(np.array(ROWS, object)), "Python objects"),
    (b"PAR1\x15\0", "read_parquet"),
    (zipped({"word/document.xml": "<w/>"}), "Word"),
    (zipped({"readme": "Hello"}), "holds no table"),
    (gzip.compress(CSV)[:-9], "cut off"),
    (npy(X)[:-9], "cut off"),
    (json.dumps(RECORDS)[:-9], "cut off"),
    (npy(X).replace(b"(6, 2), }" + b" " * 12, b"(6000000000000, 2), }"), "limit"),
    (gzip.compress(bytes(2**20)) * 65, "unpacks to more than"),
    (gzip.compress(gzip.compress(gzip.compress(gzip.compress(CSV)))), "too many times"),
    ("[" * 9999, "nested too deeply"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(UserError, match=cause):
        table_in(data)


@pytest.mark.parametrize("name", ["t.csv", "X.npy"])
def test_a_zip_is_refused_by_its_declared_size(name):
    data = bytearray(zipped({name: CSV}))
    struct.pack_into("<I", data, data.index(b"PK\1\2") + 24, MAX_BYTES + 1)
    with pytest.raises(UserError, match="unpacks to more than"):
        table_in(bytes(data))


def test_json_columns_may_have_any_name_and_a_separate_target():
    assert table_in(json.dumps({"cells": COLUMNS["a"], "format": COLUMNS["team"]})).names == [
        "cells",
        "format",
    ]
    table = table_in(json.dumps({"data": X.tolist(), "target": Y.tolist(), "feature_names": ["a", "b"]}))
    assert table.names == ["a", "b", "target"] and table.columns[2].numbers.tolist() == Y.tolist()
