"""Redirection, pipes and wildcards."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from svmgui.cli import streams, wildcards
from tests.in_use import in_use

FIXTURES = Path(__file__).parents[1] / "fixtures"
TABLE = "a,b,kind\n0,0,β\n1,0,β\n3,0,東京\n4,1,東京\n"


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "β [1].csv").write_text(TABLE, "utf-8")
    return path


@pytest.fixture
def windows_shell(monkeypatch):
    monkeypatch.setattr(wildcards, "sys", SimpleNamespace(platform="win32"))


def run(*arguments, **options):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONWARNINGS": "ignore::UserWarning"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "svmgui", *arguments], env=environment, **options)


def test_redirected_output_and_errors_are_utf_8(table):
    done = run("predict", table, table)
    assert "4,1,東京,東京" in done.stdout.decode() and table.name in done.stderr.decode()
    assert b"\r\r" not in done.stdout


@pytest.mark.parametrize("arguments", [["--help"], ["fit", "TABLE"], ["predict", "TABLE", "TABLE"]])
def test_a_closed_pipe_ends_quietly(table, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = run(*(table if each == "TABLE" else each for each in arguments), stdout=writing)
    os.close(writing)
    assert done.returncode == 0
    assert not [line for line in done.stderr.decode().splitlines() if table.name not in line]


@pytest.mark.parametrize(
    ("system", "code", "dropped"),
    [("win32", errno.EINVAL, True), ("linux", errno.EINVAL, False), ("win32", errno.ENOSPC, False)],
)
def test_only_a_closed_pipe_drops_output(monkeypatch, system, code, dropped):
    class Refusing(streams.io.FileIO):
        def write(self, data):
            raise OSError(code, os.strerror(code))

    class Stream(streams.Redirected, Refusing):
        pass

    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform=system))
    with Stream(os.devnull, "w") as stream:
        if dropped:
            assert stream.write(b"abc") == 3
        else:
            with pytest.raises(OSError, match=os.strerror(code)):
                stream.write(b"abc")


def test_wildcards_name_all_hand_ins(cli, tmp_path, windows_shell):
    (folder := tmp_path / "class [a]").mkdir()
    for path in (paths := [folder / "a.json", folder / "b.json"]):
        path.write_bytes((FIXTURES / "progress_v1.json").read_bytes())
    marked = cli("mark", FIXTURES / "home*.toml", folder / "*.json")
    assert marked == cli("mark", FIXTURES / "homework.toml", *paths) and "b.json" in marked[1]


def test_a_wildcard_for_one_file_must_match_one(cli, table, windows_shell):
    assert cli("fit", table.with_name("? [1].*"))[0] == 0
    status, _, errors = cli("fit", table.with_name("*.txt"))
    assert status == 2 and "no file matches" in errors
    table.with_name("other.csv").write_text(TABLE, "utf-8")
    status, _, errors = cli("fit", table.with_name("*.csv"))
    assert status == 2 and "matches 2 files" in errors


def test_an_output_that_is_open_elsewhere_is_named(cli, table):
    (out := table.with_name("out.csv")).write_bytes(b"old")
    with in_use(out):
        status, _, errors = cli("predict", table, table, "-o", out)
    assert status == 2 and "another program probably has it open" in errors and out.read_bytes() == b"old"
