"""The product's icon, in the formats that desktops ask for."""

from pathlib import Path

from builder.workshop import CHECKOUT, Workshop, run

SVG = CHECKOUT / "resources" / "icons" / "app.svg"
_RENDER = """
import io, sys, resvg_py, PIL.Image
png = bytes(resvg_py.svg_to_bytes(svg_path=sys.argv[1], width=256, height=256))
PIL.Image.open(io.BytesIO(png)).save(sys.argv[2])
"""


def write(workshop: Workshop, file: Path) -> None:
    """A .png of 256 pixels, or an .ico with the usual sizes up to that."""
    run(workshop.python, "-c", _RENDER, SVG, file)
