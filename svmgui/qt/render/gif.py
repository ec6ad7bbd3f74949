"""A recording as an animated GIF."""

import io

from svmgui.qt.render.export import figure_image
from svmgui.scene.views.evaluation.animation import Shot, drawings
from svmgui.scene.views.view import Scene
from svmgui.svm.progress import Work

_LAST_SECONDS = 1.0  # more for the last frame, so that the loop's end can be seen


def gif_steps(scene: Scene, shots: list[Shot]) -> Work[bytes]:
    """Yields the share that is done, and returns the file."""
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
    return file.getvalue()
