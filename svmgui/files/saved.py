"""The saved document: versioned JSON, one point a line."""

import json
from dataclasses import dataclass

from svmgui.document import codec
from svmgui.document.model import Document, View, view_of

FORMAT, VERSION = "svmgui", 1


@dataclass(frozen=True)
class Saved:
    document: Document
    view: View


def dump_saved(document: Document, view: View) -> bytes:
    data: codec.Data = {"format": FORMAT, "version": VERSION, "view": codec.encode_view(view)}
    data |= codec.encode_document(document)
    rows = ",\n".join(f"    {point}" for point in data.pop("points"))
    head = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in data.items())
    return f'{{\n{head}  "points": [\n{rows}\n  ]\n}}\n'.encode()


def parse_saved(text: str) -> Saved:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"the JSON is cut off or damaged at line {error.lineno}: {error.msg}") from error
    except RecursionError:
        raise ValueError("the JSON is nested too deeply to be an svmgui document") from None
    codec.check_format(data, FORMAT, VERSION, "document")
    codec.typed(data, "points", list)
    document = codec.decode_document(data, Document())
    return Saved(document, codec.decode_view(codec.typed(data, "view", dict, {}), view_of(document)))
