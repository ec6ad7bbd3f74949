"""Open any file: its content, not its name, picks the reader."""

import re
from pathlib import Path

import chardet

from svmgui.files.disk import blaming, read_bytes
from svmgui.files.readers.arff import is_arff, read_arff
from svmgui.files.readers.binary import read_matlab, read_workbook
from svmgui.files.readers.delimited import read_delimited
from svmgui.files.readers.libsvm import is_libsvm, read_libsvm
from svmgui.files.saved import Saved, parse_saved
from svmgui.files.tables.table import Table, check_size
from svmgui.svm.arrays import Checkpoint, never_cancel

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'^\s*(\{\s*("|\}|$)|\[\s*[\[{\]])|"format":\s*"svmgui"')


def read_file(path: Path, checkpoint: Checkpoint = never_cancel) -> Saved | Table:
    with blaming(path):
        return read_content(read_bytes(path), checkpoint)


def read_content(data: bytes, checkpoint: Checkpoint = never_cancel) -> Saved | Table:
    if data.startswith(_WORKBOOK_MARKS):
        return read_workbook(data, checkpoint)
    if data.startswith(b"MATLAB "):
        return read_matlab(data)
    text = decode(data)
    return parse_saved(data) if _JSON.search(text, endpos=2_000) else read_text(text, checkpoint)


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) or 1)["encoding"]
    if encoding is None:
        raise ValueError("it is not text, a workbook or a MATLAB file")
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise ValueError(f"its text is cut off or damaged ({error})") from error


def read_text(text: str, checkpoint: Checkpoint = never_cancel) -> Table:
    if not text.strip():
        raise ValueError("it is empty")
    text = re.sub(r"\r+\n|\r", "\n", text)
    check_size(text.count("\n") - 1, 1)
    lines = text.split("\n")
    if is_arff(lines):
        return read_arff(lines, checkpoint)
    return read_libsvm(lines, checkpoint) if is_libsvm(lines) else read_delimited(lines, checkpoint)
