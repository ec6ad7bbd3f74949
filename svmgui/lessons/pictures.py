"""A step's picture: the bytes of a PNG or JPEG file, which the lesson file carries in Base64."""

import base64

from svmgui.errors import UserError

MAX_PICTURE_BYTES = 1_000_000
MAX_TOTAL_BYTES = 2_500_000  # of one lesson; in Base64 they leave room for its words
_SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


def check_picture(picture: bytes) -> None:
    if len(picture) > MAX_PICTURE_BYTES:
        raise UserError(f"the picture has {len(picture):,} bytes, but the limit is {MAX_PICTURE_BYTES:,}")
    if not picture.startswith(_SIGNATURES):
        raise UserError("the picture must be a PNG or a JPEG")


def decode_picture(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise UserError('"picture" must be the content of a PNG or JPEG file, in Base64') from error


def encode_picture(picture: bytes) -> str:
    return base64.encodebytes(picture).decode()
