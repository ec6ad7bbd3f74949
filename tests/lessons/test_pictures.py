"""A step's picture: its limits, and how an image file becomes one."""

import io

import numpy as np
import pytest
from PIL import Image

from svmgui.errors import UserError
from svmgui.lessons.pictures import check_picture, picture_from_image


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def made_from(image, *kind, **options):
    check_picture(picture := picture_from_image(saved(image, *kind, **options)))
    return Image.open(io.BytesIO(picture))


def test_a_photograph_is_turned_upright_and_reduced_and_loses_its_notes():
    noise = np.random.default_rng(0).integers(0, 256, (700, 2800, 3), np.uint8)
    notes = Image.Exif()
    notes[0x0112] = 6  # taken with the camera on its side
    picture = made_from(Image.fromarray(noise), "JPEG", exif=notes)
    assert picture.format == "JPEG" and picture.height == pytest.approx(4 * picture.width, abs=4)
    assert not picture.getexif()


def test_a_drawing_stays_exact_on_white():
    drawing = Image.new("RGBA", (30, 20))
    drawing.putpixel((1, 1), (10, 20, 30, 255))
    picture = made_from(drawing)
    assert [picture.getpixel((at, at)) for at in (0, 1)] == [(255, 255, 255), (10, 20, 30)]
    assert made_from(Image.new("I;16", (2, 2), 100 * 257)).getpixel((0, 0)) == (100, 100, 100)


def test_what_is_past_a_limit_or_damaged_is_refused():
    with pytest.raises(UserError, match="2,561 × 1 pixels, but the limit is 2,560"):
        check_picture(saved(Image.new("1", (2561, 1))))
    with pytest.raises(UserError, match="limit is 64,000,000"):
        picture_from_image(saved(Image.new("1", (8001, 8000))))
    with pytest.raises(UserError, match="damaged"):
        check_picture(saved(Image.new("RGB", (50, 50)))[:-20])
    with pytest.raises(UserError, match="not a PNG"):
        picture_from_image(b"words")
