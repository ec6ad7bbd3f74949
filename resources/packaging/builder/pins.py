"""The exact version of everything that goes into a download, and of the tools that make it."""

from dataclasses import dataclass

PYTHON = "3.12"

CONDA_TOOLS = ("python=3.12.15", "pip=26.2.1")
TOOLS = ("hatchling==1.33.0", "pillow==13.0.0", "resvg-py==0.5.0", "ziglang==0.17.1")

# The dependencies in pyproject.toml, and theirs. The build fails if one is missing or too old.
WHEELS = (
    "chardet==7.8.0",
    "colorama==0.4.6",
    "contourpy==1.3.3",
    "latex2mathml==3.81.1",
    "msgspec==0.23.0",
    "networkx==3.6.1",
    "numpy==2.4.6",  # 2.5.5 crashes under Wine, and Windows itself could not be ruled out
    "pillow==13.0.0",
    "pyqtgraph==0.14.0",
    "PySide6-Essentials==6.12.1",
    "pysmiles==2.1.1",
    "python-calamine==0.11.0",
    "quadprog==0.1.14",
    "scipy==1.17.1",
    "shiboken6==6.12.1",
    "threadpoolctl==3.8.0",
    "tomli-w==1.2.0",
    "ziafont==0.11",
    "ziamath==0.13",
)


@dataclass(frozen=True)
class Platform:
    """A system that gets a Python of its own, as each tool names it."""

    conda: str
    zig: str
    wheel_tags: tuple[str, ...]
    standard_library: str  # its folder, from Python's own
    # Python and the libraries of the modules that svmgui uses: no OpenSSL, SQLite, Tk or readline.
    conda_packages: tuple[str, ...]


WINDOWS = Platform(
    conda="win-64",
    zig="x86_64-windows-gnu",
    wheel_tags=("win_amd64",),
    standard_library="Lib",
    conda_packages=(
        "bzip2=1.0.8",
        "libexpat=2.8.1",
        "libffi=3.7.0",
        "liblzma=5.8.3",
        "libzlib=1.3.2",
        "python=3.12.14",
        "ucrt=10.0.26100.0",
        "vc14_runtime=14.51.36247",
    ),
)
LINUX = Platform(
    conda="linux-64",
    zig="x86_64-linux-gnu",
    wheel_tags=(*(f"manylinux_2_{glibc}_x86_64" for glibc in range(34, 16, -1)), "manylinux2014_x86_64"),
    standard_library=f"lib/python{PYTHON}",
    conda_packages=(
        "bzip2=1.0.8",
        "libexpat=2.8.5",
        "libffi=3.7.0",
        "liblzma=5.8.3",
        "libuuid=2.42.4",
        "libzlib=1.3.2",
        "python=3.12.15",
        # Qt needs these for X11, and many desktops lack some of them.
        "xcb-util=0.4.1",
        "xcb-util-cursor=0.1.6",
        "xcb-util-image=0.4.0",
        "xcb-util-keysyms=0.4.1",
        "xcb-util-renderutil=0.3.10",
        "xcb-util-wm=0.4.2",
    ),
)
