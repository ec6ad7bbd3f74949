"""Unsaved work in a recovery folder, in a form that is quick to write.

Small work is an ordinary saved document. Large work is a JSON file that names files of points beside it.
Those hold numpy's arrays, and each is written once, however often the settings or the screen change.
"""

import io
import json
import re
import uuid
import zipfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from svmgui.document import codec, edits
from svmgui.document.document import MAX_CLASSES, Document
from svmgui.document.schema import Data
from svmgui.document.screen import Screen
from svmgui.document.screen_codec import ViewData, decode_screen, decode_view, encode_screen
from svmgui.errors import UserError
from svmgui.files.disk import delete, write_atomically
from svmgui.files.saved import Saved, decode_json, dump_saved, header_of, parse_saved

FORMAT, VERSION = "svmgui-autosave", 1
POINT_FILES = "points-*.npz"
MAX_SMALL = 20_000  # numbers and letters; so many are written as JSON in a few hundredths of a second
_POINT_FILE = re.compile(r"points-[0-9a-f]+\.npz")


class _File(codec.DocumentData, kw_only=True):
    point_files: list[str]  # the document's own is the first
    view: ViewData
    screen: Data = {}  # noqa: RUF012 - msgspec copies it


class WorkWriter:
    """The writer of one recovery folder's work. It knows which points are on disk already."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stored: dict[str, Document] = {}  # by the name of its file of points

    def dump(self, work: Saved) -> bytes:
        """The content of the work's own file. Any files of points that it names are on disk by then."""
        documents = _documents_of(work)
        if sum(map(_size, documents)) <= MAX_SMALL:
            return dump_saved(work.document, work.screen)
        sources = {self._store(document): document for document in documents}
        content = {"format": FORMAT, "version": VERSION, "point_files": list(sources)}
        content |= encode_screen(work.screen, work.document, sources) | codec.encode_description(
            work.document
        )
        return json.dumps(content, ensure_ascii=False).encode(errors="replace")

    def _store(self, document: Document) -> str:
        for name, stored in self._stored.items():
            if codec.same_bulk(stored, document):
                return name
        name = POINT_FILES.replace("*", uuid.uuid4().hex)
        write_atomically(self._folder / name, _dump_points(document))
        self._stored[name] = document
        return name

    def keep_only(self, works: Iterable[Saved]) -> None:
        """Deletes the files of points that none of these needs."""
        needed = [document for work in works for document in _documents_of(work)]
        for name, stored in list(self._stored.items()):
            if not any(codec.same_bulk(stored, document) for document in needed):
                delete(self._folder / name)
                del self._stored[name]


def _documents_of(work: Saved) -> list[Document]:
    return [work.document, *(pin.document for pin in work.screen.pins)]


def _size(document: Document) -> int:
    size = len(document) + document.X.size
    if document.matrix is not None:
        size += document.matrix.size
    if document.texts is not None:
        size += sum(map(len, document.texts))
    return size


def _dump_points(document: Document) -> bytes:
    arrays: Data = {"X": document.X, "labels": document.labels}
    if document.matrix is not None:
        arrays |= {"matrix": document.matrix, "rows": document.rows}
    if document.texts is not None:  # numpy would pickle them
        letters = b"".join(text.encode(errors="replace") for text in document.texts)
        arrays["letters"] = np.frombuffer(letters, np.uint8)
        arrays["text_ends"] = np.cumsum([len(text) for text in document.texts], dtype=int)
    np.savez(buffer := io.BytesIO(), **arrays)
    return buffer.getvalue()


def read_work(path: Path) -> Saved:
    """In either form. A saved document is also what release 2.0 left."""
    data = path.read_bytes()
    if (header := header_of(data)).format != FORMAT:
        return parse_saved(data)
    header.checked_version(FORMAT, VERSION, "file of autosaved work")
    file = decode_json(data, _File)
    if not (file.point_files and all(map(_POINT_FILE.fullmatch, file.point_files))):
        raise UserError('"point_files" must name files of points beside it')
    sources = {name: _read_points(path.with_name(name)) for name in file.point_files}
    document = codec.decode_document(file, sources[file.point_files[0]])
    return Saved(document, decode_screen(file.screen, decode_view(file.view, Screen()), document, sources))


def _read_points(path: Path) -> Document:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            parts = {name: archive[name] for name in ("X", "labels")}
            if "matrix" in archive:
                parts |= {name: archive[name] for name in ("matrix", "rows")}
            if "letters" in archive:
                letters, ends = archive["letters"].tobytes().decode(), archive["text_ends"].tolist()
                parts["texts"] = [letters[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, FileNotFoundError) as error:
        raise UserError(f"its points, in {path.name}, are missing or damaged") from error
    # The work's own file names the classes.
    return edits.new(classes=("",) * MAX_CLASSES, **parts)
