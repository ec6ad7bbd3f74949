"""A step's picture: the bytes of a PNG or JPEG file, which the lesson file carries in Base64."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from svmgui.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PICTURE_BYTES = 1_000_000
MAX_TOTAL_BYTES = 2_500_000  # of one lesson; in Base64 they leave room for its words
MAX_SIDE = 2_560  # pixels
MAX_SOURCE_BYTES, MAX_SOURCE_PIXELS = 30_000_000, 64_000_000  # of an image that is made into a picture
_SOURCE_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
_SLIDE_SIDE = 1_920  # pixels
_REDUCED_BYTES = 400_000  # so that a lesson has room for six photographs
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


def check_picture(picture: bytes) -> None:
    if len(picture) > MAX_PICTURE_BYTES:
        raise UserError(f"the picture has {len(picture):,} bytes, but the limit is {MAX_PICTURE_BYTES:,}")
    if not picture.startswith(_SIGNATURES):
        raise UserError("the picture must be a PNG or a JPEG")
    with _opened(picture) as image:
        if max(image.size) > MAX_SIDE:
            raise UserError(f"the picture is {_size(image)}, but the limit is {MAX_SIDE:,} on each side")
        image.verify()


def picture_from_image(content: bytes) -> bytes:
    """An image file's content as a picture: upright, reduced to fit a slide, and without a camera's notes."""
    from PIL import Image, ImageOps

    with _opened(content) as source:
        if source.width * source.height > MAX_SOURCE_PIXELS:
            raise UserError(f"the picture is {_size(source)}, but the limit is {MAX_SOURCE_PIXELS:,} in all")
        source.draft(None, (_SLIDE_SIDE, _SLIDE_SIDE))
        upright = ImageOps.exif_transpose(source)
        if upright.mode.startswith("I;16"):  # converting would clip its greys to white
            upright = upright.point(lambda grey: grey / 257)
        clear = upright.convert("RGBA")
    clear.thumbnail((_SLIDE_SIDE, _SLIDE_SIDE))
    image = Image.new("RGB", clear.size, "white")  # so that black lines show in a dark theme too
    image.paste(clear, mask=clear)
    picture = _saved(image, "PNG")
    while len(picture) > _REDUCED_BYTES:
        picture = _saved(image, "JPEG")
        image.thumbnail((0.8 * max(image.size),) * 2)
    return picture


def _saved(image: "Image", kind: str) -> bytes:
    image.save(file := io.BytesIO(), kind, quality=85)
    return file.getvalue()


def _size(image: "Image") -> str:
    return f"{image.width:,} × {image.height:,} pixels"


@contextmanager
def _opened(content: bytes) -> Iterator["Image"]:
    """Only its header is read so far."""
    from PIL import Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # the limits here are lower
            image = Image.open(io.BytesIO(content), formats=_SOURCE_FORMATS)
        with image:
            yield image
    except UserError:
        raise
    except Image.DecompressionBombError as error:
        raise UserError("the picture has far more pixels than the limit") from error
    except (OSError, SyntaxError, ValueError, EOFError, IndexError) as error:
        raise UserError("the picture is damaged, or is not a PNG, JPEG, GIF, BMP, WebP or TIFF") from error


def decode_picture(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise UserError('"picture" must be the content of a PNG or JPEG file, in Base64') from error


def encode_picture(picture: bytes) -> str:
    return base64.encodebytes(picture).decode()
