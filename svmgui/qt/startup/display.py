"""Whether Qt can start. This is found out beforehand, since Qt itself would abort."""

import ctypes
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_PLATFORM = "QT_QPA_PLATFORM"


@contextmanager
def naming_missing_libraries() -> Iterator[None]:
    try:
        yield
    except (ImportError, OSError) as error:
        advice = (
            "The README lists the packages to install" if sys.platform == "linux" else "Install svmgui again"
        )
        raise OSError(f"Qt cannot load a library: {error}. {advice}.") from error


def check_display() -> None:
    """Raises OSError if no window can open. Where Wayland does not answer, it turns Qt to X11."""
    with naming_missing_libraries():
        from PySide6.QtWidgets import QApplication
    if QApplication.instance() or sys.platform != "linux":
        return
    usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("WAYLAND_SOCKET") else "xcb"
    platforms, stale = (os.environ.get(_PLATFORM) or usual).split(";"), ""
    if platforms[0].startswith("wayland") and not _wayland_answers():
        platforms = [each for each in platforms if not each.startswith("wayland")] or ["xcb"]
        os.environ[_PLATFORM] = ";".join(platforms)
        stale = f"Wayland cannot be used at {_wayland_socket()}, and "
    if platforms[0] != "xcb":
        return
    if not (display := os.environ.get("DISPLAY")):
        raise OSError(
            f"there is no display: {stale}DISPLAY is not set. `svmgui fit` and `svmgui export` need none."
        )
    if not _x11_answers():
        raise OSError(f"cannot connect to the display {display}")


def _load_plugin(name: str) -> None:
    from PySide6.QtCore import QLibraryInfo

    ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libq{name}.so")


def _wayland_socket() -> str:
    return os.path.join(
        os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    )


def _wayland_answers() -> bool:
    try:
        if sys.platform == "linux" and not os.environ.get("WAYLAND_SOCKET"):  # that one is connected already
            with socket.socket(socket.AF_UNIX) as connection:
                connection.settimeout(1)
                connection.connect(_wayland_socket())
        _load_plugin("wayland")
    except OSError:
        return False
    return True


def _x11_answers() -> bool:
    with naming_missing_libraries():
        _load_plugin("xcb")
        xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server that loses its only client resets, and would refuse Qt meanwhile.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
