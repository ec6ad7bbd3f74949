"""Exports, read back by other programs where those are installed."""

import csv
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

from svmgui.document import edits
from svmgui.document.datasets import generate, real_data
from svmgui.document.screen import screen_of
from svmgui.files.saved import dump_saved
from tests.samples import set_a

HOSTILE = replace(
    set_a(), classes=("<b>&amp;", '"""\nprint("w = 9 9")#'), column_names=("<img src=x>", "$x\\")
)
SET_B = edits.add_signed(set_a(hard=False), (4, 3.3), -1)
MOONS = generate("moons", 80)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture
def export(cli, tmp_path, qapp):
    def run(document, name, *options, status=0):
        (source := tmp_path / "in.json").write_bytes(dump_saved(document, screen_of(document)))
        assert cli("export", source, "-o", tmp_path / name, *options)[0] == status
        return tmp_path / name

    return run


@pytest.mark.parametrize("scale", [1, 3])
def test_the_upright_axis_title_is_on_the_page_at_any_scale(export, scale):
    image = QImage(export(real_data("iris"), "a.png", "--scale", scale))
    assert min(image.pixelColor(24 * scale, y).lightness() for y in range(image.height())) < 170


@needs("svm-train")
def test_svm_train_accepts_our_libsvm_text(export, tmp_path):
    command = ["svm-train", "-t", "0", "-c", "10", export(set_a(), "a.libsvm"), tmp_path / "model"]
    objective = re.search(r"obj = (\S+),", subprocess.check_output(command, encoding="utf-8"))[1]
    assert float(objective) == pytest.approx(-0.25)


def test_csv_with_results(export):
    rows = list(csv.DictReader(export(SET_B, "a.csv", "--results").read_text(encoding="utf-8").splitlines()))
    assert [float(rows[6][name]) for name in ("alpha", "xi", "f(x)")] == pytest.approx([1, 1.788, 0.788])
    assert rows[6]["role"] == "misclassified"


@pytest.mark.parametrize("view", ["plane", "lift", "gram", "path", "map", "loss"])
def test_each_view_is_a_vector_figure(export, view):
    svg = export(generate("rings", 16), "view.svg", "--view", view).read_text("utf-8")
    tags = [element.tag.rpartition("}")[2] for element in ElementTree.fromstring(svg).iter()]
    assert "image" not in tags and tags.count("text") >= 4 and tags.count("path") >= 1


def test_names_stay_text_in_svg(export):
    texts = list(
        ElementTree.parse(export(replace(HOSTILE, column_names=("<img src=x>", "a\x01b")), "a.svg"))
        .getroot()
        .itertext()
    )
    assert "<img src=x>" in texts and "<b>&amp; (+1)" in texts


@needs("rsvg-convert")
def test_another_renderer_draws_the_svg_like_the_png(export, tmp_path):
    subprocess.run(
        ["rsvg-convert", "-w", "800", "-o", tmp_path / "other.png", export(MOONS, "a.svg")],
        check=True,
    )
    ours, other = QImage(export(MOONS, "a.png", "--scale", 1)), QImage(tmp_path / "other.png")
    assert ours.size() == other.size()
    places = [(x, y) for x in range(0, 800, 7) for y in range(0, 600, 7)]
    unlike = sum(abs(ours.pixelColor(*at).blue() - other.pixelColor(*at).blue()) > 12 for at in places)
    assert unlike < 0.02 * len(places)


def test_png_at_a_scale_and_pdf(export):
    assert QImage(export(set_a(), "a.png", "--scale", 3)).size().toTuple() == (2400, 1800)
    pdf = export(set_a(), "a.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Subtype /Image" not in pdf


def test_a_figure_without_a_solution_says_so(export):
    assert "Not separable" in export(edits.add_signed(set_a(), (4, 3.3), -1), "a.svg", status=1).read_text(
        "utf-8"
    )
