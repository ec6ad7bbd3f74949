"""Where the manual, lessons, icons and data are."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """A wheel holds them inside the package; a checkout, beside it."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)
