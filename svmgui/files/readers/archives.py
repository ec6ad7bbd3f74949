"""Compressed files and archives, unpacked in memory and within the limit of a file's size."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from svmgui.errors import UserError
from svmgui.files.disk import MAX_BYTES
from svmgui.files.readers.damage import damage_reported
from svmgui.files.readers.foreign import refuse_foreign

_COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_CLUTTER = re.compile(r"(^|/)(__MACOSX(/|$)|\.[^./]|Thumbs\.db$|desktop\.ini$)")
_ABOUT = re.compile(
    r"^(read_?me|licen[cs]e|index$)|\.(names|info|md|pdf|docx?|html?|png|jpe?g|py|r|m|ipynb)$"
)
_TABLE = re.compile(r"\.(csv|tsv|tab|data?|arff|libsvm|xls[xmb]?|ods|mat|np[yz]|jsonl?)(\.(gz|bz2|xz))?$")


class Member(NamedTuple):
    """One file in an archive."""

    name: str
    size: int  # as the archive declares it; no more than this is ever unpacked
    read: Callable[[], bytes]


def check_unpacked_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise UserError(f"it unpacks to more than the limit of {limit // 2**20} MB")


def decompressed(data: bytes) -> bytes | None:
    """None unless it is gzip, bzip2 or xz."""
    for mark, opener in _COMPRESSIONS.items():
        if re.match(mark, data):
            with damage_reported("a compressed file"), opener(io.BytesIO(data)) as file:
                content = file.read(MAX_BYTES + 1)
            refuse_foreign(content)  # R compresses its files, and the advice holds at any size
            check_unpacked_size(len(content))
            return content
    return None


def members_of(data: bytes) -> list[Member] | None:
    """None unless it is a ZIP or tar archive. Folders, and what a system hides in them, are left out."""
    if data.startswith(ZIP_MARKS):
        with damage_reported("a workbook or a ZIP archive"):
            archive = zipfile.ZipFile(io.BytesIO(data))
        members = [
            Member(each.filename, each.file_size, partial(_from_zip, archive, each))
            for each in archive.infolist()
            if not each.filename.endswith("/")
        ]
    elif data[257:265] in (b"ustar\x0000", b"ustar  \0"):
        with damage_reported("a tar archive"):
            tar = tarfile.TarFile(fileobj=io.BytesIO(data))
            members = [
                Member(each.name, each.size, partial(_from_tar, tar, each)) for each in tar if each.isfile()
            ]
    else:
        return None
    return [each for each in members if not is_clutter(each.name)]


def is_clutter(name: str) -> bool:
    """Whether it is one of the files that a system hides in folders."""
    return bool(_CLUTTER.search(name))


def check_unpackable(info: zipfile.ZipInfo) -> None:
    if info.flag_bits & 1:
        raise UserError("it is locked with a password; unpack the archive first")
    # Of the other methods, zipfile either knows none or unpacks without a limit.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError("its method of compression is not read; unpack the archive first")


def _from_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    check_unpacked_size(info.file_size)
    check_unpackable(info)
    with damage_reported("a ZIP archive"), archive.open(info) as file:
        return file.read(info.file_size)


def _from_tar(archive: tarfile.TarFile, info: tarfile.TarInfo) -> bytes:
    check_unpacked_size(info.size)
    with damage_reported("a tar archive"):
        file = archive.extractfile(info)
        return file.read() if file else b""


def likely_tables(members: list[Member]) -> list[Member]:
    """The likeliest first: by its ending, then a training set before a test set, then by size."""

    def merit(member: Member) -> tuple[bool, bool, bool, int]:
        name = _plain_name(member)
        is_test = re.search(r"(?<![a-z])test|\.t$|submission", name)
        return bool(_TABLE.search(name)), "train" in name, not is_test, member.size

    tables = [each for each in members if each.size and not _ABOUT.search(_plain_name(each))]
    return sorted(tables, key=merit, reverse=True)


def _plain_name(member: Member) -> str:
    return PurePosixPath(member.name).name.lower()
