import os
import sys

import pytest
from hypothesis import settings
from PySide6.QtGui import QFont
from threadpoolctl import threadpool_limits

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(os.environ["WINDIR"], "Fonts"))
    QFont.insertSubstitutions("Sans Serif", ["Segoe UI", "DejaVu Sans"])  # or it takes the first by name
os.environ["SVMGUI_LOG"] = os.devnull
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def one_blas_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture
def cli(capsys):
    """Runs the command line, and gives its exit status, its output and its errors."""
    from svmgui.cli import main

    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
