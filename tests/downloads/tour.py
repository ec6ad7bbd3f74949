"""What a student does first with a downloaded copy, in its real window."""

import numpy as np
import pypdfium2
from scipy.io import savemat

from svmgui.files.saved import parse_saved
from tests.downloads.desktop import wait_for

_POINTS = np.array([[0.0, 0.5], [1.0, 0.25], [0.5, 1.5], [3.0, 3.5], [4.0, 2.75], [3.5, 4.5]])
_LABELS = np.array([[1], [1], [1], [-1], [-1], [-1]])


def take_tour(desktop, command, environment, folder, spelled=str):
    """Start it, click in a point, save, open a MAT-file, export a PDF and quit, checking each file.

    `environment` should build on `desktop.environment`. The files go to `folder`, and `spelled` gives a
    path as the program knows it. Returns the saved document's path.
    """
    work, table, figure = folder / "my work.svmgui", folder / "six points.mat", folder / "my figure.pdf"
    savemat(table, {"X": _POINTS, "y": _LABELS})

    def answer(dialog, path):
        desktop.wait_for_title(dialog)
        desktop.press("Home", "shift+End")  # Wine's dialog does not select the name that it proposes
        desktop.type(spelled(path))
        desktop.press("Return")

    def saved(path):
        desktop.wait_for_title(f"{path.name} . svmgui")
        return parse_saved(path.read_bytes()).document

    with desktop.started(command, environment, folder):
        desktop.wait_for_title(".+ svmgui$")
        desktop.press("ctrl+s")
        answer("Save", work)
        before = saved(work)

        desktop.click(0.85, 0.3)
        desktop.wait_for_title(rf"{work.name}\*")
        desktop.press("ctrl+s")
        after = saved(work)
        assert len(after) == len(before) + 1
        assert np.array_equal(after.X[:-1], before.X)

        desktop.press("ctrl+o")
        answer("Open", table)
        desktop.wait_for_title(f"{table.name}.* svmgui")
        desktop.press("ctrl+s")
        answer("Save", imported := table.with_suffix(".svmgui"))
        assert np.array_equal(saved(imported).X, _POINTS)

        desktop.press("ctrl+e")
        desktop.wait_for_title("Export a figure")
        desktop.press("Tab", "p", "Return")  # from View to Format, and from PNG to PDF
        answer("Export PDF", figure)
        wait_for(figure.exists, figure.name)
        desktop.wait_for_title(imported.name)
        desktop.press("ctrl+q")
    check_figure(figure)
    return work


def check_figure(path):
    """One page, with words and in colour."""
    (page,) = pypdfium2.PdfDocument(path.read_bytes())
    assert any(letter.isdigit() for letter in page.get_textpage().get_text_range())
    pixels = np.asarray(page.render().to_pil().convert("RGB"))
    assert (np.ptp(pixels, axis=2) > 100).sum() > 100
