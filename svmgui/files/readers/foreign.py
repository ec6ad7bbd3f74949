"""Known formats that are not read, and the way to convert each."""

import re
from collections.abc import Iterable

from svmgui.errors import UserError

HEAD_BYTES = 512  # enough to tell any of them

_UNPACK = "unpack it, and open the table that it holds"
_COPY = "copy the table into a spreadsheet, and save that as CSV"
_PICKLE = (
    "a Python pickle",
    "it could run any code, so load it in Python only if you trust it; save it with to_csv or numpy.savez",
)
_WRITE_CSV = 'write.csv({}, "table.csv", row.names = FALSE)'


def _with_pandas(reader: str) -> str:
    return f'in Python, run pandas.{reader}("FILE").to_csv("table.csv", index=False)'


_BY_FIRST_BYTES = {
    rb"RD[ABX][23]\r?\n": (
        "an R data file",
        "in R, run " + _WRITE_CSV.format('get(load("FILE")[1])'),
    ),
    rb"X\n\0\0\0[\x02\x03]|B\n[\x02\x03]\0\0\0|A\r?\n[23]\r?\n\d{6}\r?\n(131840|197888)\r?\n": (
        "an R data file",
        "in R, run " + _WRITE_CSV.format('readRDS("FILE")'),
    ),
    rb"\x80[\x02-\x05]": _PICKLE,
    rb"PAR1\x15": ("a Parquet file", _with_pandas("read_parquet")),
    rb"ARROW1\0|FEA1\0": ("a Feather file", _with_pandas("read_feather")),
    rb"\$FL[23]@": ("an SPSS file", _with_pandas("read_spss")),
    rb"<stata_dta>|[\x6e-\x73][\x01\x02]\x01\0": ("a Stata file", _with_pandas("read_stata")),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB": ("a SAS file", _with_pandas("read_sas")),
    rb"SQLite format 3\0": ("an SQLite database", "export one of its tables as CSV"),
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|\x1f\x9d": ("a 7z, RAR, Zstandard or .Z archive", _UNPACK),
    rb"%PDF-\d": ("a PDF document", _COPY),
    rb"\{\\rtf1": ("a Rich Text document", _COPY),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": ("a picture", "open a table of numbers or texts"),
}
_BY_MEMBER = {
    r"word/document\.xml": ("a Word document", _COPY),
    r"ppt/presentation\.xml": ("a PowerPoint presentation", _COPY),
    r"Index/Document\.iwa": ("a document of Apple's Numbers or Pages", "export it as CSV"),
    r"[^/]+/(byteorder|data/0)": ("a PyTorch file", "load it in Python, and save it with numpy.savez"),
}


def refuse_foreign(data: bytes) -> None:
    for mark, (what, advice) in _BY_FIRST_BYTES.items():
        if re.match(mark, data[:HEAD_BYTES]):
            raise _refusal(what, advice)


def refuse_foreign_zip(names: Iterable[str]) -> None:
    """Many formats are ZIP archives, which the names of their members tell apart."""
    for mark, (what, advice) in _BY_MEMBER.items():
        if any(map(re.compile(mark).fullmatch, names)):
            raise _refusal(what, advice)


def _refusal(what: str, advice: str) -> UserError:
    return UserError(f"it is {what}, which is not read; {advice}")
