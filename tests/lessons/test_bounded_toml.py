import tomllib

import pytest

from svmgui.errors import UserError
from svmgui.lessons.bounded_toml import check_size, parse_toml


def test_tomllib_never_sees_a_long_table_and_its_lines_are_not_counted(monkeypatch):
    seen, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: seen.append(text.strip()) or loads(text))
    table = "[" + "[1, 2.5],\n" * 110_000 + "]"
    data = parse_toml(f"a = {table}\nb = {table}")
    assert data["a"] == data["b"] == [[1, 2.5]] * 110_000
    assert "2.5" not in seen[0]


@pytest.mark.parametrize("read", [parse_toml, check_size])
@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a." * 20 + "a = 1", "16 parts"),
        ("a = " + "1" * 5_000, "1,000 characters"),
        ("a=1\n" * 50_001, "keys"),
    ],
    ids=["dotted key", "long number", "many keys"],
)
def test_a_costly_text_is_refused_as_bad_input(read, text, limit):
    with pytest.raises(UserError, match=limit):
        read(text)
