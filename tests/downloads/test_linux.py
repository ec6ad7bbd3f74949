"""The archive for Linux, unpacked in an awkward place and run with no Python on the path."""

import json
import re
import shutil
import subprocess

import pytest

from svmgui.locate import resource
from svmgui.version import VERSION
from tests.downloads.desktop import PATIENCE, wait_for
from tests.downloads.tour import check_figure, take_tour

FIXTURES = resource().parent / "tests" / "fixtures"
# All that the path offers: what the two scripts use, and what a desktop opens files with.
PROGRAMS = (
    *("dirname", "grep", "install", "mkdir", "readlink", "rm", "sed", "sh", "touch"),
    *("gio", "update-desktop-database", "update-mime-database"),
)


@pytest.fixture(scope="module")
def archive(downloads):
    return downloads / f"svmgui-{VERSION}-linux-x86_64.tar.xz"


@pytest.fixture(scope="module")
def copy(archive, tmp_path_factory):
    place = tmp_path_factory.mktemp("linux") / "my Übungen, 100% $free"
    place.mkdir()
    subprocess.run(["tar", "--extract", "--file", archive, "--directory", place], check=True)
    (folder,) = place.iterdir()
    yield folder
    shutil.rmtree(place)


@pytest.fixture
def environment(desktop, tmp_path):
    """A new user, whose settings for some other Python would break this one."""
    for folder in ("bin", "home", "other"):
        (tmp_path / folder).mkdir()
    for name in PROGRAMS:
        if program := shutil.which(name):
            (tmp_path / "bin" / name).symlink_to(program)
    for folder in (tmp_path, tmp_path / "other"):
        (folder / "numpy.py").write_text("raise SystemExit('the wrong numpy')", encoding="utf-8")
    return {
        "DISPLAY": desktop.display,
        "HOME": str(tmp_path / "home"),
        "LANG": "C.UTF-8",
        "PATH": str(tmp_path / "bin"),
        "PYTHONHOME": str(tmp_path / "other"),
        "PYTHONPATH": str(tmp_path / "other"),
    }


@pytest.fixture
def run(environment, tmp_path):
    """Runs a command as that user. It must succeed without a warning."""

    def run(*command):
        done = subprocess.run(
            command, env=environment, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=PATIENCE
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


def test_it_is_at_most_130_mb(archive):
    assert archive.stat().st_size <= 130e6


def test_the_window(copy, desktop, environment, tmp_path):
    before = set(copy.rglob("*"))
    take_tour(desktop, [copy / "svmgui"], environment, tmp_path)
    assert set(copy.rglob("*")) == before


def test_the_commands_through_a_link(copy, run, tmp_path):
    (link := tmp_path / "bin" / "svmgui").symlink_to(copy / "svmgui")
    assert VERSION in run(link, "--version")
    rows = ["a,b,class", "0,0,no", "-1,1,no", "2,0,yes", "3,1,yes"]
    (tmp_path / "points.csv").write_text("\n".join(rows), encoding="utf-8")
    assert json.loads(run(link, "fit", "points.csv", "--hard", "--json"))["w"] == pytest.approx([1, 0])
    run(link, "export", "points.csv", "-o", "figure.pdf", "--kernel", "rbf")
    check_figure(tmp_path / "figure.pdf")


def test_pruning_has_left_all_that_svmgui_imports(copy, run):
    code = """
import importlib, pkgutil, svmgui
for module in pkgutil.walk_packages(svmgui.__path__, "svmgui."):
    if not module.name.endswith(("__main__", "estimators", "level0", "level1", "level2")):
        importlib.import_module(module.name)
import chardet, contourpy, networkx, PIL.GifImagePlugin, pysmiles, python_calamine, quadprog, ziamath
import scipy.io, scipy.linalg, scipy.optimize, scipy.sparse, scipy.spatial, bz2, lzma, uuid
print(ziamath.Latex("x^2").svg()[:4], chardet.detect(b"plain")["encoding"])
"""
    assert run(copy / "python" / "bin" / "svmgui", "-I", "-c", code) == "<svg ascii\n"


def test_it_brings_the_xcb_libraries_that_desktops_lack(copy):
    (plugin,) = copy.rglob("libqxcb.so")
    found = subprocess.run(["ldd", plugin], capture_output=True, encoding="utf-8", check=True).stdout
    assert "not found" not in found
    inside = re.findall(rf"libxcb-([a-z-]+)\.so\.\d+ => {re.escape(str(copy))}", found)
    assert set(inside) == {"cursor", "icccm", "image", "keysyms", "render-util", "util"}


def test_it_carries_the_licences_and_its_source(copy):
    assert (copy / "LICENSE.txt").read_bytes() == resource("LICENSE.txt").read_bytes()
    notice = (copy / "NOTICE.txt").read_text(encoding="utf-8")
    (source,) = (copy / "source").iterdir()
    assert f"source/{source.name}" in notice
    wheels = {info.name.split("-")[0].replace("_", "-") for info in copy.rglob("site-packages/*.dist-info")}
    assert "numpy" in wheels
    for name in {*map(str.lower, wheels), "python", "libffi", "xcb-util-cursor"} - {"svmgui"}:
        assert f"\n{name} " in notice
        assert any(path.is_file() for path in (copy / "licences" / name).rglob("*"))


@pytest.mark.parametrize(
    ("fixture", "name", "kind"),
    [
        ("document_v2.json", "my work.svmgui", "application/x-svmgui"),
        ("lesson_v2.toml", "my lesson.svmlesson", "application/x-svmgui-lesson"),
    ],
)
def test_the_desktop_opens_its_files(copy, desktop, environment, run, tmp_path, fixture, name, kind):
    shutil.copyfile(FIXTURES / fixture, tmp_path / name)
    run(copy / "add-to-menu")
    assert f"content-type: {kind}\n" in run("gio", "info", "--attributes=standard::content-type", name)
    with desktop.started(["gio", "open", name], environment, tmp_path):
        desktop.wait_for_title("(?!Example).+ svmgui$")
        assert desktop.xdotool("search", "--onlyvisible", "--class", "^svmgui$")  # as the entry says
        desktop.press("ctrl+q")
        wait_for(lambda: not desktop.title(), "the window to close")


def test_it_leaves_the_menu_again(copy, run, tmp_path):
    def traces():
        return {path.name for path in (tmp_path / "home").rglob("*svmgui*")}

    run(copy / "add-to-menu")
    assert traces() >= {"svmgui.desktop", "svmgui.xml", "svmgui.svg", "svmgui.png"}
    run(copy / "add-to-menu", "--remove")
    assert not traces()
