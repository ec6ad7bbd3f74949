"""Typed values to and from plain data, with faults told by their key and their cause."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, Field, fields, is_dataclass
from typing import Any, get_type_hints

import msgspec
import numpy as np
from msgspec import UNSET, Struct, UnsetType, inspect

from svmgui.errors import UserError

Data = dict[str, Any]  # a table of a file, as plain lists, texts and numbers
_KINDS = {
    "str": "text",
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "array": "a list",
    "object": "a table of names and values",
    "null": "nothing",
}


class Header(Struct):
    """All that is read before the version is known."""

    format: Any = None
    version: float | UnsetType = UNSET

    def checked_version(self, name: str, newest: int, what: str) -> int:
        if self.format != name:
            raise UserError(f'it is not an svmgui {what}: its "format" is not "{name}"')
        if self.version is UNSET:
            raise UserError('"version" is missing')
        if self.version > newest:
            raise UserError(
                f"it has format version {self.version:g}, from a newer svmgui; this one reads up to {newest}"
            )
        if self.version < 1 or self.version % 1:
            raise UserError(f"there is no format version {self.version:g}")
        return int(self.version)


def partial_schema(source: type, only: Collection[str] | None = None, /, **kinds: Any) -> Any:
    """A schema with the fields of a dataclass, of which any may be left out. `kinds` replaces some types."""
    hints = get_type_hints(source) | kinds
    optional = [
        (part.name, hints[part.name] | UnsetType, UNSET)
        for part in fields(source)
        if only is None or part.name in only
    ]
    return msgspec.defstruct(f"{source.__name__}Data", optional, forbid_unknown_fields=True)


def stated(data: Struct | UnsetType) -> dict[str, Any]:
    """The keys that the file gives."""
    parts = {} if data is UNSET else msgspec.structs.asdict(data)
    return {name: value for name, value in parts.items() if value is not UNSET}


def plain(value: Any, always: Collection[str] = ()) -> Any:
    """As plain data. A dataclass leaves out the fields that have their default, but for those in `always`."""
    if is_dataclass(value):
        return {
            part.name: plain(getattr(value, part.name))
            for part in fields(value)
            if part.name in always or getattr(value, part.name) != _default_of(part)
        }
    if isinstance(value, frozenset):
        return sorted(map(plain, value))
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    if isinstance(value, np.generic):
        return value.item()
    return msgspec.to_builtins(value, enc_hook=str)  # a task goes by its name


def _default_of(part: Field[Any]) -> object:
    return part.default if part.default_factory is MISSING else part.default_factory()


def check_names(names: Iterable[Any], known: Iterable[str], what: str) -> None:
    choices = list(known)
    for name in names:
        if name not in choices:
            raise UserError(f'"{str(name)[:40]}" is not a known {what}; the choices are {", ".join(choices)}')


def convert(data: Any, schema: Any) -> Any:
    """Plain lists and dicts as the schema."""
    with explaining(schema):
        return msgspec.convert(data, schema)


@contextmanager
def explaining(schema: Any) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise UserError(_explained(str(error), schema)) from error


def _explained(message: str, schema: Any) -> str:
    cause, _, path = message.partition(" - at `$")
    keys, at = re.findall(r"\.(\w+)", path), re.search(r"\[(\d+)\]", path.rpartition(".")[2])
    noun = keys[-1].removesuffix("s").replace("_", " ") if keys else "key"
    choices = ", ".join(_choices(inspect.type_info(schema), keys))
    if found := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return f'"{found[1]}" is missing'
    if found := re.fullmatch(
        r"Object contains unknown field `(.*)`|Invalid enum value '?(.*?)'?", cause, re.DOTALL
    ):
        what = noun if found[2] or not keys or keys[-1].endswith("s") else f"key of {noun}"
        return f'"{(found[1] or found[2])[:40]}" is not a known {what}; the choices are {choices}'
    subject = f'"{keys[-1]}"' if keys else "it"
    if at and keys:
        subject = (
            f"point {int(at[1]) + 1}" if keys[-1] == "points" else f"entry {int(at[1]) + 1} of {subject}"
        )
    if found := re.fullmatch(r"Expected `(\w+)[^`]*`, got `(\w+)`", cause):
        wanted, given = (_KINDS.get(kind, kind) for kind in found.groups())
        if choices and found[1] == "str":
            return f"{given} is not a known {noun}; the choices are {choices}"
        return f"{subject} must be {'numbers only' if path.count('][') else wanted}, not {given}"
    return f"{subject} is wrong: {cause[0].lower()}{cause[1:].replace('`array`', 'a list').replace('`', '')}"


def _choices(kind: Any, keys: list[str]) -> list[str]:
    """The names that are allowed at the end of these keys."""
    if isinstance(kind, inspect.StructType | inspect.DataclassType):
        parts = {part.encode_name: part.type for part in kind.fields}
        return _choices(parts[keys[0]], keys[1:]) if keys else list(parts)
    if isinstance(kind, inspect.UnionType):
        return [name for each in kind.types for name in _choices(each, keys)]
    if isinstance(kind, inspect.EnumType | inspect.LiteralType):
        return list(map(str, kind.cls if isinstance(kind, inspect.EnumType) else kind.values))
    return _choices(kind.item_type, keys) if hasattr(kind, "item_type") else []
