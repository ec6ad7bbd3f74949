"""Folders and ZIP archives as one tree, whose leaves say whether they are hand-ins."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from svmgui.document import json_limits
from svmgui.errors import UserError
from svmgui.files.disk import read_within
from svmgui.files.readers.archives import ZIP_MARKS, check_unpackable, check_unpacked_size, is_clutter
from svmgui.files.readers.damage import damage_reported
from svmgui.lessons.progress import FORMAT
from svmgui.svm.arrays import Checkpoint

MAX_FILES, MAX_UNPACKED = 20_000, 2**30  # for a class
MAX_INNER_FILES, MAX_INNER_UNPACKED = 1_000, 128 * 2**20  # for an archive within a folder or an archive
MAX_ARCHIVES = 4  # one within another
MAX_FOLDERS = 40  # one within another
_HEAD = 4_096  # bytes that tell what a file is
_HAND_IN = re.compile(rb'[^{\w]*\{.*?"format"\s*:\s*"%s"' % FORMAT.encode(), re.DOTALL)
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}  # .docx, .xlsx and .odt are ZIP archives too


@dataclass(eq=False)
class Node:
    """A file, a folder or an archive."""

    place: str  # its path, which goes on into archives
    name: str
    children: "list[Node] | None" = None  # None for a file
    content: bytes | None = None  # of a hand-in, as UTF-8
    problem: str = ""  # why it could not be read
    path: Path | None = None  # unless it is in an archive

    @property
    def leaves(self) -> "list[Node]":
        return [self] if self.children is None else [leaf for each in self.children for leaf in each.leaves]


class _TooManyFiles(Exception):
    """It passes the files of an archive or a folder by, and stops at the one whose limit it is."""


@dataclass(eq=False)
class _Allowance:
    """How much has been found and unpacked so far, against limits."""

    max_files: int
    max_bytes: int
    outer: "_Allowance | None" = None
    files: int = 0
    size: int = 0

    def count(self, files: int) -> None:
        if self.files + files > self.max_files:
            problem = f"it holds more than the limit of {self.max_files:,} files"
            raise UserError(problem) if self.outer else _TooManyFiles(problem)
        if self.outer:
            self.outer.count(files)
        self.files += files

    def unpack(self, size: int) -> None:
        check_unpacked_size(self.size + size, self.max_bytes)
        if self.outer:
            self.outer.unpack(size)
        self.size += size


@contextmanager
def _noting_problems(node: Node) -> Iterator[None]:
    try:
        yield
    except (UserError, OSError) as error:
        node.children, node.problem = None, str(getattr(error, "strerror", None) or error)


@dataclass
class TreeReader:
    """Reads each file and folder once, however many paths or links lead to it. Nothing is written."""

    checkpoint: Checkpoint
    _seen: set[Path] = field(default_factory=set)
    _whole: _Allowance = field(default_factory=lambda: _Allowance(MAX_FILES, MAX_UNPACKED))

    def read(self, path: Path) -> Node | None:
        """None if it has been read before."""
        try:
            return self._on_disk(path, 0)
        except _TooManyFiles as problem:
            raise UserError(f"{path}: {problem}") from None

    def _on_disk(self, path: Path, depth: int) -> Node | None:
        self.checkpoint()
        node = Node(str(path), path.name, path=path)
        with _noting_problems(node):
            path.stat()  # so that a loop of links is an OSError in every version of Python
            if (real := path.resolve()) in self._seen:
                return None
            self._seen.add(real)
            if path.is_dir():
                _check_folders(depth)
                inside = sorted(each for each in path.iterdir() if not is_clutter(each.name))
                self._whole.count(len(inside))
                node.children = [child for each in inside if (child := self._on_disk(each, depth + 1))]
            elif path.is_file():
                with path.open("rb") as file:
                    head = file.read(_HEAD)
                    file.seek(0)
                    if head.startswith(ZIP_MARKS):
                        self._unzip(node, file, self._inner() if depth else self._whole, 1)
                    elif _is_hand_in(head):
                        node.content = _as_utf8(read_within(file, json_limits.MAX_BYTES))
            elif not depth:  # a pipe is read only if it is asked for, since it may never end
                with path.open("rb") as file:
                    node.content = _as_utf8(read_within(file, json_limits.MAX_BYTES))
        return node

    def _inner(self) -> _Allowance:
        return _Allowance(MAX_INNER_FILES, MAX_INNER_UNPACKED, self._whole)

    def _unzip(self, node: Node, file: IO[bytes], allowance: _Allowance, depth: int) -> None:
        if depth > MAX_ARCHIVES:
            raise UserError(f"it is packed more than the limit of {MAX_ARCHIVES} times")
        with damage_reported("a ZIP archive"):
            archive = zipfile.ZipFile(file)
        if _OFFICE_PARTS.intersection(archive.namelist()):
            return
        # Some Windows programs write backslashes.
        members = [(each.filename.replace("\\", "/"), each) for each in archive.infolist()]
        members = sorted((each for each in members if not is_clutter(each[0])), key=lambda each: each[0])
        allowance.count(len(members))
        node.children = []
        folders = {"": node}
        for name, info in members:
            self.checkpoint()
            *above, last = name.split("/")
            _check_folders(len(above))
            parent = node
            for part in (each for each in above if each not in ("", ".")):
                if (place := f"{parent.place}/{part}") not in folders:
                    folders[place] = _adopted(parent, Node(place, part, []))
                parent = folders[place]
            if last:
                member = _adopted(parent, Node(f"{parent.place}/{last}", last))
                with _noting_problems(member):
                    check_unpackable(info)
                    self._member(member, partial(_unpacked, archive, info), info.file_size, allowance, depth)

    def _member(
        self, node: Node, read: Callable[[int], bytes], size: int, allowance: _Allowance, depth: int
    ) -> None:
        head = read(_HEAD)
        if head.startswith(ZIP_MARKS) or _is_hand_in(head):
            allowance = self._inner() if allowance is self._whole else allowance
            allowance.unpack(size)
            if head.startswith(ZIP_MARKS):
                self._unzip(node, io.BytesIO(read(size)), allowance, depth + 1)
            else:
                node.content = _as_utf8(read(size))


def _adopted(parent: Node, child: Node) -> Node:
    assert parent.children is not None
    parent.children.append(child)
    return child


def _check_folders(depth: int) -> None:
    if depth > MAX_FOLDERS:
        raise UserError(f"its folders are nested deeper than the limit of {MAX_FOLDERS}")


def _unpacked(archive: zipfile.ZipFile, info: zipfile.ZipInfo, size: int) -> bytes:
    with damage_reported("a ZIP archive"), archive.open(info) as file:
        return file.read(size)


def _is_hand_in(head: bytes) -> bool:
    """Without its zero bytes, the ASCII in UTF-16 reads as it does in UTF-8."""
    return bool(_HAND_IN.match(head.replace(b"\0", b"")))


def _as_utf8(data: bytes) -> bytes:
    try:
        return data.decode(json.detect_encoding(data)).encode()
    except UnicodeError as error:
        raise UserError("its text is damaged, or is neither UTF-8 nor UTF-16") from error
