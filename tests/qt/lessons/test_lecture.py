"""Steps of words and pictures, slides, and what handouts print of each kind of question."""

from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image
from PySide6.QtGui import QColor

from svmgui.cli import main
from svmgui.lessons.homework import lesson_for
from svmgui.lessons.lesson import Lesson
from svmgui.lessons.library import load_lesson
from svmgui.lessons.toml_format import dump_lesson
from svmgui.qt.lessons import files
from svmgui.qt.lessons.slides import slides
from svmgui.qt.widgets.rich_text import FormulaDocument
from tests.lessons.test_format_3 import TEACHING
from tests.lessons.test_pictures import saved
from tests.qt.driver import file

GREEN = (0, 200, 0)
PICTURE = saved(Image.new("RGB", (400, 300), GREEN))


def texts_of(pdf):
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pypdfium2.PdfDocument(pdf)]


def exported(tmp_path, *flags):
    path = tmp_path / "out.pdf"
    assert main(["export", str(TEACHING), "-o", str(path), *flags]) == 0
    return path.read_bytes()


def illustrated():
    words, plane = load_lesson(str(TEACHING)).steps[:2]
    return Lesson(
        "Lecture", (replace(words, picture=PICTURE), replace(plane, picture=PICTURE), replace(plane, id=""))
    )


def shows_picture(widget):
    return widget.isVisible() and widget.grab().toImage().pixelColor(widget.rect().center()) == QColor(*GREEN)


def test_words_take_the_place_of_the_plane_and_a_picture_stands_beside_it(app):
    stage = app.stage
    stage.player.start(illustrated())
    app.settle()
    assert stage.board.caption.toPlainText() == "Words and a picture." and shows_picture(stage.board.picture)
    gone = (app.canvas, stage.player.caption, stage.sidebar.results, *stage.rail.buttons.values())
    assert not any(each.isVisible() for each in gone)
    app.key("PgDown")
    assert app.canvas.isVisible() and shows_picture(stage.picture) and not stage.board.isVisible()
    app.key("PgDown")
    assert not stage.picture.isVisible()
    app.key("PgUp", "PgUp", "Ctrl+W")
    assert app.canvas.isVisible() and stage.sidebar.results.isVisible() and not stage.board.isVisible()


def test_an_image_file_becomes_a_picture(app, tmp_path):
    Image.new("RGB", (4, 3), GREEN).save(path := tmp_path / "green.bmp")
    app.expect(file(path))
    assert files.choose_picture(app.window).startswith(b"\x89PNG")


def test_slides_explain_a_prediction_on_the_next_slide_and_give_no_answers(qapp, tmp_path):
    pdf = exported(tmp_path, "--slides")
    texts = texts_of(pdf)
    assert len(texts) == 8 and pypdfium2.PdfDocument(pdf)[0].get_size() == (960, 540)
    assert "It gets narrower" in texts[1] and ["width wins" in text for text in texts[1:3]] == [False, True]
    assert "(0.5, 0.5)" not in "".join(texts)
    assert "(0.5, 0.5)" in "".join(texts_of(exported(tmp_path, "--slides", "--answers")))


def test_a_long_caption_goes_on_to_more_slides_and_loses_no_word(qapp):
    words = [f"word{at}." for at in range(150)]
    step = replace(illustrated().steps[0], caption=" ".join(words))
    texts = texts_of(slides(Lesson("Long", (step,)), False))
    assert len(texts) > 1 and all(word in "".join(texts).replace(" ", "") for word in words)


def test_the_window_exports_slides_with_their_pictures(app, tmp_path):
    app.stage.player.start(illustrated())
    app.expect(file(path := tmp_path / "slides.pdf"))
    app.menu("Export slides")
    first = pypdfium2.PdfDocument(path.read_bytes())[0].render(0.2).to_pil().convert("RGB")
    assert GREEN in [color for _, color in first.getcolors(2**20)]


def test_a_handout_prints_predictions_and_one_students_answers(qapp, tmp_path):
    text = " ".join(texts_of(exported(tmp_path, "--student", "Student 1")))
    assert all(words in text for words in ("Name: Student 1", "Move C to the left", "Why is a wide street"))
    assert "width wins" not in text
    text = " ".join(texts_of(exported(tmp_path, "--student", "Student 1", "--answers")))
    own, other = (
        lesson_for(load_lesson(str(TEACHING)), f"Student {n}").steps[5].question.key for n in (1, 2)
    )
    assert "width wins" in text and f"{float(own):.4g}" in text and f"{float(other):.4g}" not in text


@pytest.mark.parametrize("markdown", ["![A cat]({})", "![]({})", "![cat]\n\n[cat]: {}"])
def test_a_markdown_image_is_named_and_never_loaded(qapp, tmp_path, monkeypatch, markdown):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cat.png").write_bytes(PICTURE)
    (document := FormulaDocument()).fill(markdown.format("cat.png"), markdown=True)
    assert document.toPlainText().startswith("[Picture not in the lesson") and "<img" not in document.toHtml()


def test_a_lesson_with_a_markdown_image_is_valid_with_a_remark(tmp_path, capsys):
    step = replace(illustrated().steps[2], caption="![A cat](cat.png)")
    (path := tmp_path / "old.toml").write_bytes(dump_lesson(Lesson("Old", (step,))))
    assert main(["lessons", str(path)]) == 0
    assert "step 1: a Markdown image is not shown" in capsys.readouterr().err
