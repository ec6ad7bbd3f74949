"""The installer and the zip for Windows, under Wine, in a copy of the prefix that SVMGUI_WINE names."""

import json
import os
import re
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

from svmgui.locate import resource
from svmgui.version import VERSION
from tests.downloads.desktop import wait_for
from tests.downloads.tour import check_figure, take_tour

pytestmark = pytest.mark.skipif(not os.environ.get("SVMGUI_WINE"), reason="SVMGUI_WINE names no Wine prefix")

DOCUMENT = Path(__file__).parents[1] / "fixtures" / "document_v1.json"
APPS_ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\svmgui"
CLASSES = r"HKCU\Software\Classes"
# Longer than an installer's strings, and with a variable that must stay one.
USERS_PATH = ";".join([r"%USERPROFILE%\tools", *(rf"C:\programs\number {each}" for each in range(60))])
IS_RUNNING = 3


class Windows:
    """A Wine prefix, with the places where svmgui is installed."""

    def __init__(self, prefix, desktop):
        self.drive = prefix / "drive_c"
        self.environment = desktop.environment | {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all"}
        (self.home,) = (each for each in (self.drive / "users").iterdir() if each.name != "Public")
        self.installed = self.home / "AppData/Local/Programs/svmgui"
        self.shortcut = self.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/svmgui.lnk"

    def spelled(self, path):
        return "\\".join(("C:", *path.relative_to(self.drive).parts))

    def run(self, *command, **variables):
        return subprocess.run(
            ["wine", *command],
            env=self.environment | variables,
            cwd=self.drive,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )

    def registry(self, key, name=None):
        """A value's text, or None."""
        found = self.run("reg", "query", key, *(("/v", name) if name else ("/ve",)))
        return None if found.returncode else found.stdout.strip().split("_SZ")[-1].strip()

    def double_click(self, file):
        """The command that Windows would run. Wine's own shell ignores the file types of a single user."""
        kind = self.registry(rf"{CLASSES}\{file.suffix}")
        command = self.registry(rf"{CLASSES}\{kind}\shell\open\command")
        (program,) = re.fullmatch('"([^"]+)" "%1"', command).groups()
        return ["wine", program, self.spelled(file)]

    def uninstall(self):
        """The uninstaller hands over to a copy of itself, whose last act is to remove the entry in Apps."""
        assert self.run(self.installed / "uninstall.exe", "/S").returncode == 0
        wait_for(lambda: self.registry(APPS_ENTRY, "DisplayName") is None, "the uninstaller")


@pytest.fixture(scope="module")
def windows(desktop, tmp_path_factory):
    prefix = tmp_path_factory.mktemp("wine") / "prefix"
    shutil.copytree(os.environ["SVMGUI_WINE"], prefix, symlinks=True)
    windows = Windows(prefix, desktop)
    # Wine's services start here, and so do not inherit a test's pipes and keep them open.
    silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["wineserver", "--persistent"], env=windows.environment, check=True, **silent)
    try:
        subprocess.run(["wine", "wineboot"], env=windows.environment, check=True, **silent)
        yield windows
    finally:
        subprocess.run(["wineserver", "--kill"], env=windows.environment, **silent)
        shutil.rmtree(windows.drive / "windows", ignore_errors=True)  # large; the rest explains a failure


@pytest.fixture
def setup(downloads):
    return downloads / f"svmgui-{VERSION}-windows-setup.exe"


@pytest.fixture
def archive(downloads):
    with zipfile.ZipFile(downloads / f"svmgui-{VERSION}-windows.zip") as archive:
        yield archive


@pytest.fixture
def older_setup(tmp_path, monkeypatch):
    """The installer of a release 2.9 that has a module which this one has not."""
    monkeypatch.syspath_prepend(resource("packaging"))
    from PIL import Image

    from builder import installer
    from builder.workshop import Workshop

    stale = tmp_path / "files/python/Lib/site-packages/retired/module.py"
    stale.parent.mkdir(parents=True)
    stale.write_text("", encoding="utf-8")
    Image.new("RGB", (32, 32)).save(icon := tmp_path / "older.ico")
    installer.write(Workshop(tmp_path, quick=True), tmp_path / "files", "2.9", icon, tmp_path / "older.exe")
    return tmp_path / "older.exe"


def quit_window(desktop, program):
    """Under Wine a window that has only just opened can miss a key."""
    wait_for(lambda: desktop.press("ctrl+q") or program.poll() is not None, "the window to close")


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def files_of(archive):
    return {entry.filename.partition("/")[2] for entry in archive.infolist() if not entry.is_dir()}


def test_the_installer_is_small(setup):
    assert setup.stat().st_size <= 70e6


def test_it_carries_the_licences_and_the_source(archive):
    files, top = files_of(archive), f"svmgui-{VERSION}"
    licensed = {name.split("/")[1] for name in files if name.startswith("licences/")}
    packages = {name.split("/")[3].split("-")[0] for name in files if name.endswith(".dist-info/METADATA")}
    assert licensed >= {name.replace("_", "-") for name in packages - {"svmgui"}}
    assert licensed >= {"python", "libffi", "ucrt", "vc14_runtime", "pyside6-essentials", "pysmiles"}
    assert archive.read(f"{top}/LICENSE.txt") == resource("LICENSE.txt").read_bytes()
    assert f"source/{top}.tar.gz" in archive.read(f"{top}/NOTICE.txt").decode()
    with tarfile.open(fileobj=archive.open(f"{top}/source/{top}.tar.gz"), encoding="utf-8") as source:
        needed = ("pyproject.toml", ".hatch_build.py", "resources/packaging/build", "svmgui/version.py")
        assert set(source.getnames()) >= {f"{top}/{name}" for name in needed}


def test_upgrading_working_and_uninstalling(windows, desktop, setup, older_setup, archive):
    installed, window = windows.installed, windows.installed / "svmgui.exe"
    windows.run(
        "reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", USERS_PATH, "/f"
    )
    assert windows.run(older_setup, "/S").returncode == 0
    assert windows.registry(APPS_ENTRY, "DisplayVersion") == "2.9"
    own = Path(shutil.copy(DOCUMENT, installed / "saved in the wrong place.svmgui"))

    assert windows.run(setup, "/S").returncode == 0
    expected = files_of(archive) | {"installed.txt", "uninstall.exe", own.name}
    assert files_in(installed) == expected
    assert windows.registry(APPS_ENTRY, "DisplayVersion") == VERSION
    assert windows.registry(APPS_ENTRY, "UninstallString") == f'"{windows.spelled(installed)}\\uninstall.exe"'
    assert windows.spelled(window).encode() in windows.shortcut.read_bytes()
    path = windows.registry(r"HKCU\Environment", "Path")
    assert path == f"{USERS_PATH};{windows.spelled(installed / 'bin')}"
    assert windows.run("cmd", "/c", "svmgui --version", WINEPATH=path).stdout.strip() == f"svmgui {VERSION}"

    (folder := windows.drive / "course").mkdir()
    work = take_tour(desktop, ["wine", window], windows.environment, folder, windows.spelled)

    lesson = Path(shutil.copy(resource("lessons", "03-slack.toml"), folder / "week 3.svmlesson"))
    for file, title in ((lesson, ".*When no line works"), (work, work.name)):
        with desktop.started(windows.double_click(file), windows.environment, folder) as program:
            desktop.wait_for_title(f"{title}.* svmgui$")
            assert windows.run(setup, "/S").returncode == IS_RUNNING
            quit_window(desktop, program)
    assert files_in(installed) == expected

    settings = files_in(windows.home / "AppData/Roaming/svmgui")
    windows.uninstall()
    assert list(installed.iterdir()) == [own]
    assert settings and files_in(windows.home / "AppData/Roaming/svmgui") == settings
    assert not windows.shortcut.exists()
    assert windows.registry(r"HKCU\Environment", "Path") == USERS_PATH
    for key in (".svmgui", ".svmlesson", "svmgui.document", "svmgui.lesson"):
        assert windows.registry(rf"{CLASSES}\{key}") is None


def test_the_zip_runs_from_any_folder_and_writes_nothing_there(windows, desktop, archive):
    archive.extractall(stick := windows.drive / "Jürgens USB stick, blue")
    copy, work = stick / f"svmgui-{VERSION}", Path(shutil.copy(DOCUMENT, stick / "Übung 1.svmgui"))
    command, name = copy / "bin/svmgui.exe", windows.spelled(work)
    another_python = {"PYTHONHOME": r"C:\elsewhere", "PYTHONPATH": r"C:\elsewhere"}

    fit = windows.run(command, "fit", name, "--json", **another_python)
    assert (fit.returncode, fit.stderr) == (0, "")
    assert json.loads(fit.stdout)
    assert windows.run(command, "fit", "missing.svmgui").returncode == 2
    assert windows.run(command, "export", name, "-o", windows.spelled(stick / "figure.pdf")).returncode == 0
    check_figure(stick / "figure.pdf")
    with desktop.started(["wine", copy / "svmgui.exe", name], windows.environment, stick) as program:
        desktop.wait_for_title(f"{work.name} . svmgui")
        quit_window(desktop, program)
    assert files_in(copy) == files_of(archive)


def test_a_zip_that_is_not_extracted_says_so(windows, archive):
    alone = archive.extract(f"svmgui-{VERSION}/bin/svmgui.exe", windows.drive / "alone")
    refusal = windows.run(alone)
    assert refusal.returncode == 1
    assert "extract all of it first" in refusal.stderr
