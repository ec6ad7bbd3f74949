"""A recording as an animated GIF."""

import io
from collections.abc import Iterator

from svmgui.qt.render.export import figure_image
from svmgui.scene.views.evaluation.animation import Shot, drawings
from svmgui.scene.views.kind import Scene

_LAST_SECONDS = 1.0  # more for the last frame, so that the loop's end can be seen


def gif_steps(scene: Scene, shots: list[Shot]) -> Iterator[float | bytes]:
    """Yields the share done, and last the file."""
    from PIL import Image

    frames: list[Image.Image] = []
    for drawing in drawings(scene, shots):
        yield len(frames) / len(shots)
        image = figure_image(drawing, scene.theme, 1)
        picture = Image.frombytes(
            "RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX"
        )
        frames.append(picture.quantize(dither=Image.Dither.NONE))
    durations = [1000 * shot.seconds for shot in shots]
    durations[-1] += 1000 * _LAST_SECONDS
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    yield file.getvalue()
