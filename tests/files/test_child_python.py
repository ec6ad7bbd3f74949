"""Child processes, also where Python has no console or ignores its environment."""

import ctypes
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from scipy.io import savemat

import svmgui
from svmgui.files.child_python import run_in_child

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
READ_MAT = """
import sys
from pathlib import Path
sys.path[:] = sys.argv[2:]
from svmgui.files.readers.matlab import matlab_variables
path = Path(sys.argv[1])
path.with_suffix(".txt").write_text(str(matlab_variables(path.read_bytes())["X"].tolist()), "utf-8")
"""


def echo(*arguments):
    sys.stdout.buffer.write("|".join(arguments).encode() + sys.stdin.buffer.read())


def tell_console():
    print(ctypes.windll.user32.IsWindowVisible(ctypes.windll.kernel32.GetConsoleWindow()))


def read_mat_with(python, folder):
    savemat(path := folder / "a.mat", {"X": [[10, 13, 26]]})
    subprocess.run([python, "-c", READ_MAT, path, *sys.path], check=True, timeout=120)
    return path.with_suffix(".txt").read_text("utf-8")


def test_a_child_gets_its_arguments_and_its_data():
    assert run_in_child(echo, "a b", "β", data=b"\r\n\x1a").stdout == "a b|β\r\n\x1a".encode()


def test_a_child_imports_none_of_the_users_scripts(tmp_path, monkeypatch):
    for name in ("ctypes", "struct"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')", "utf-8")
    monkeypatch.setattr(sys, "path", [str(Path(each).absolute()) for each in sys.path])
    monkeypatch.chdir(tmp_path)
    assert run_in_child(echo, data=b"read").stdout == b"read"


def test_windows_is_asked_for_no_console(monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda command, **options: options)
    monkeypatch.setattr(sys, "platform", "win32")
    assert run_in_child(echo)["creationflags"] == 0x08000000


def test_nothing_else_starts_a_process():
    sources = Path(svmgui.__file__).parent.rglob("*.py")
    starting = {path.name for path in sources if "import subprocess" in path.read_text("utf-8")}
    assert starting == {"child_python.py", "build.py"}


@on_windows
def test_a_child_shows_no_console():
    assert run_in_child(tell_console, data=b"").stdout.strip() == b"0"


@on_windows
def test_a_mat_file_is_read_under_pythonw(tmp_path):
    assert read_mat_with(Path(sys.executable).with_name("pythonw.exe"), tmp_path) == "[[10, 13, 26]]"


@on_windows
def test_a_mat_file_is_read_by_a_python_with_a_pth_file(tmp_path):
    home = Path(sys.base_prefix)
    for path in (home / "pythonw.exe", *home.glob("*.dll"), *home.glob("Library/bin/*.dll")):
        shutil.copyfile(path, tmp_path / path.name)
    (tmp_path / "pythonw._pth").write_text(f"{home / 'Lib'}\n{home / 'DLLs'}\n", "utf-8")
    assert read_mat_with(tmp_path / "pythonw.exe", tmp_path) == "[[10, 13, 26]]"
