"""Open any file: its content, not its name, picks the reader."""

import codecs
import locale
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from svmgui.document import json_limits
from svmgui.errors import UserError
from svmgui.files.disk import MAX_BYTES, blaming, check_file_size, read_within
from svmgui.files.readers import archives
from svmgui.files.readers.arff import is_arff, read_arff
from svmgui.files.readers.delimited import read_delimited
from svmgui.files.readers.foreign import refuse_foreign, refuse_foreign_zip
from svmgui.files.readers.libsvm import is_libsvm, read_libsvm
from svmgui.files.readers.matlab import is_matlab, matlab_variables
from svmgui.files.readers.numpy_files import is_npy, is_npz, read_npy, read_npz
from svmgui.files.readers.octave import is_octave, octave_variables
from svmgui.files.readers.records import PADDING, read_records
from svmgui.files.readers.variables import table_of_variables
from svmgui.files.readers.workbook import is_workbook, read_workbook
from svmgui.files.saved import Saved, parse_saved
from svmgui.files.tables.table import GUESSED, MAX_COLUMNS, MAX_ROWS, Layout, Note, Table, check_size, listed
from svmgui.svm.arrays import Checkpoint, never_cancel

# Among all the encodings that it knows, chardet often picks a rare one for a short table.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1252", "cp1251", "gb18030", "cp932")
_MAX_WORDS = 10_000  # ample to tell a code page by
_MAX_DEPTH = 3  # as for a .csv.gz in a .tar.gz
_DOCUMENT = re.compile(rb'"format"\s*:\s*"svmgui')
_JSON = re.compile(
    rb"^[\xef\xbb\xbf\xfe\xff]*" + PADDING.encode() + rb'(\{\s*("|\}|$)|\[\s*[\[{\]])|"format":\s*"svmgui"'
)


def read_file(path: Path, checkpoint: Checkpoint = never_cancel, layout: Layout = GUESSED) -> Saved | Table:
    with blaming(path):
        with path.open("rb") as file:
            # A saved document keeps every digit, so it may be much larger than the table it came from.
            data = read_within(file, json_limits.MAX_BYTES if _is_json(file.peek()) else MAX_BYTES)
        content = read_content(data, checkpoint, layout)
    return replace(content, layout=layout) if isinstance(content, Table) else content


def read_content(
    data: bytes, checkpoint: Checkpoint = never_cancel, layout: Layout = GUESSED, depth: int = 0
) -> Saved | Table:
    """`depth` counts the archives and compressions that it came out of."""
    if depth > _MAX_DEPTH:
        raise UserError("it is packed too many times; unpack it first")
    refuse_foreign(data)
    if (unpacked := archives.decompressed(data)) is not None:
        return read_content(unpacked, checkpoint, layout, depth + 1)
    members = archives.members_of(data)
    names = [member.name for member in members or ()]
    if is_workbook(data, names):
        return read_workbook(data, layout, checkpoint)
    if members is not None:
        refuse_foreign_zip(names)
        if is_npz(members):
            return read_npz(members, layout, checkpoint)
        return _read_archive(members, checkpoint, layout, depth)
    if is_npy(data):
        return read_npy(data, layout, checkpoint)
    if is_matlab(data):
        return table_of_variables(matlab_variables(data), layout.transposed)
    if not _is_json(data):
        return _read_encoded(data, checkpoint, layout)
    if not _is_document(data):
        check_file_size(len(data), MAX_BYTES)
        return read_records(data, layout, checkpoint)
    if depth:  # saving it would write over the archive
        raise UserError("it is a packed svmgui document; unpack it first")
    return parse_saved(data)


def _read_archive(
    members: list[archives.Member], checkpoint: Checkpoint, layout: Layout, depth: int
) -> Table:
    """The likeliest table. If that cannot be read, no other silently takes its place."""
    if not (tables := archives.likely_tables(members)):
        raise UserError("the archive holds no table")
    chosen, *others = tables
    try:
        table = read_content(chosen.read(), checkpoint, layout, depth + 1)
    except UserError as error:
        raise UserError(f'"{chosen.name}" in the archive: {error}') from error
    assert isinstance(table, Table)
    if not others:
        return table
    rest = listed([f'"{other.name}"' for other in others])
    note = Note(f'"{chosen.name}" was read, and not {rest}; to open another, unpack the archive')
    return replace(table, notes=(*table.notes, note))


def _read_encoded(data: bytes, checkpoint: Checkpoint, layout: Layout) -> Table:
    encoding = layout.encoding or _detected(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise UserError(f'there is no text encoding called "{encoding}"') from None
    except UnicodeError as error:
        raise UserError(f"its text is cut off, damaged or not {encoding} ({error})") from error
    table = read_text(text, checkpoint, layout)
    if layout.encoding or encoding in _UNICODE:
        return table
    word = re.search(r"[^\s,;|\"]{0,12}[^\0-\x7f][^\s,;|\"]{0,12}", text)
    guess = f"the code page was guessed as {encoding}" + (f', which gives "{word[0]}"' if word else "")
    return replace(table, notes=(*table.notes, Note(guess, "--encoding NAME")))


def _is_json(data: bytes) -> bool:
    return bool(_JSON.search(data[:2_000].replace(b"\0", b"")))


def _is_document(data: bytes) -> bool:
    return bool(_DOCUMENT.search(data) or _DOCUMENT.search(data[:2_000].replace(b"\0", b"")))


def _detected(data: bytes) -> str:
    if data.isascii() and b"\0" not in data:  # loading chardet takes longer than a small fit
        return "ascii"
    import chardet

    candidates = (*_UNICODE, *_CODE_PAGES, locale.getencoding())
    sample = data if b"\0" in data else _telling_words(data)
    found = chardet.detect(sample, include_encodings=candidates, compat_names=False)
    if found["encoding"] is None:
        raise UserError(
            "it is not text, a workbook or a MATLAB file, nor another format that is read; save it as CSV"
        )
    return codecs.lookup(found["encoding"]).name


def _telling_words(data: bytes) -> bytes:
    """The words that are not ASCII, each once, within a phrase: chardet's statistics are those of prose."""
    ends = islice(re.finditer(rb"[\x80-\xff][^\s,;]*", data), _MAX_WORDS)
    words = (re.split(rb"[\s,;]", data[max(end.start() - 20, 0) : end.end()])[-1] for end in ends)
    return b"the table of %s and so on" % b" ".join(dict.fromkeys(words))


def read_text(text: str, checkpoint: Checkpoint = never_cancel, layout: Layout = GUESSED) -> Table:
    if not text.strip():
        raise UserError("it is empty")
    text = re.sub(r"\r+\n|\r", "\n", text)
    if is_octave(text):
        return table_of_variables(octave_variables(text, checkpoint), layout.transposed)
    check_size(text.count("\n") - 1, 1)
    lines = text.split("\n")
    _check_widths(lines, layout)
    if re.match(r"\s*>.*\n[A-Za-z*-]+\n", text):
        raise UserError("it is FASTA, which has no labels; put each sequence and its label on one line")
    reader = read_arff if is_arff(lines) else read_libsvm if is_libsvm(lines) else None
    if reader is None:
        return read_delimited(lines, layout, checkpoint)
    if layout.transposed:
        raise UserError("its format makes each row a sample, so it cannot be transposed")
    return reader(lines, checkpoint)


def _check_widths(lines: list[str], layout: Layout) -> None:
    """Before any line is split, since each piece takes dozens of bytes."""
    limit = MAX_ROWS if layout.transposed else 2 * MAX_COLUMNS + 9  # a sparse cell is two words
    for line in lines:
        if (
            len(line) > limit
            and (count := max(*map(line.count, ",;|\t"), len(line.split(None, limit)))) > limit
        ):
            check_size(*((count, 1) if layout.transposed else (1, count)))
