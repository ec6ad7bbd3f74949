"""With no console a failure is shown in a message box, and the log keeps the details."""

import os
import sys

import pytest

from svmgui import log
from svmgui.cli import main
from svmgui.cli.reporting import has_console
from svmgui.qt.startup import launch, message_box
from svmgui.version import VERSION


@pytest.fixture(autouse=True)
def boxes(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setenv("SVMGUI_LOG", str(tmp_path / "new" / "log.txt"))
    monkeypatch.setattr(message_box, "show_message", lambda text, is_error: shown.append(text))
    return shown


def without_console(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        return main(arguments)


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        (["gone β.svmgui"], 2, "gone β.svmgui: there is no such file"),
        (["--colour"], 2, "unrecognized arguments: --colour"),
        (["--lesson", "gone"], 2, "gone: there is no such lesson"),
        (["fit", "gone.csv"], 2, "gone.csv: "),
        (["--version"], 0, f"svmgui {VERSION}"),
    ],
)
def test_a_box_tells_what_a_console_would(boxes, arguments, status, text):
    assert without_console(*arguments) == status
    assert len(boxes) == 1 and boxes[0].startswith(text)
    assert (text in log.read_log()) == bool(status)


def test_a_box_tells_that_qt_cannot_be_imported(boxes, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    assert without_console() == 2 and boxes[0].startswith("Qt cannot load a library")


def test_a_fault_at_the_start_is_named_and_its_traceback_is_logged(boxes, monkeypatch):
    monkeypatch.setattr(launch, "run_window", lambda *_: 1 / 0)
    assert without_console() == 1
    assert "ZeroDivisionError" in boxes[0] and str(log.log_path()) in boxes[0]
    assert "Traceback" in log.read_log() and VERSION in log.read_log()


def test_a_console_gets_the_message_and_no_box(boxes, cli):
    assert cli("gone.svmgui") == (2, "", "svmgui: gone.svmgui: there is no such file\n")
    assert not boxes


@pytest.mark.skipif(sys.platform == "win32", reason="its desktop gives a program no stream at all")
def test_the_null_device_is_no_console(monkeypatch):
    with open(os.devnull, "w", encoding="utf-8") as nowhere:
        monkeypatch.setattr(sys, "stderr", nowhere)
        assert not has_console()


def test_the_log_is_bounded_and_keeps_the_newest():
    stream = log.LoggedStream(None)
    for at, size in enumerate([1_000] * 250 + [10**6, 10]):
        stream.write(f"{'β' * size} {at}\n")
        assert log.log_path().stat().st_size <= log.MAX_BYTES
        assert log.read_log().endswith(f"β {at}\n")


def test_a_log_that_cannot_be_written_stops_nothing(boxes):
    log.log_path().parent.touch()
    assert without_console("gone.svmgui") == 2 and boxes == ["gone.svmgui: there is no such file"]
