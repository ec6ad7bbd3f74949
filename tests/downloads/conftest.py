"""These tests try what resources/packaging/build has put in the folder that SVMGUI_DOWNLOADS names."""

import os
from pathlib import Path

import pytest

from tests.downloads.desktop import virtual_desktop

collect_ignore_glob = [] if os.environ.get("SVMGUI_DOWNLOADS") else ["test_*.py"]


@pytest.fixture(scope="session")
def downloads():
    return Path(os.environ["SVMGUI_DOWNLOADS"]).resolve()


@pytest.fixture(scope="session")
def desktop():
    with virtual_desktop() as desktop:
        yield desktop
