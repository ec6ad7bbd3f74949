"""What each version of the saved document knows, so that a file gets the lowest one that holds it."""

from collections.abc import Collection, Mapping

from svmgui.document.schema import Data
from svmgui.document.screen import WORK_FIELDS

VERSION = 3
Names = Mapping[str, Collection[str]]  # names in a file, by their kind

# These are fixed for good. A name that neither holds needs the newest version.
# Release 1.0 passes over "scaling" in a saved document, and shows the standardized points.
KNOWN_IN_1 = {
    "keys": {"axes", "classes", "credit", "settings", "line", "held_out", "points", "scaling"},
    "settings": {"kernel", "hard", "C", "gamma", "degree", "coef0", "penalize_bias"},
    "view": {"bounds", "equal_scales", "layers", "lift"},
    "kernels": {"linear", "poly", "rbf"},
    "tasks": {"classes"},
    "layers": {"solution", "margins", "regions", "support", "slack", "w", "alpha", "ghost", "hulls"},
    "lifts": {"radius", "product", "surface"},
}
_ADDED_IN_2 = {
    "keys": {"features", "target", "weights", "names", "texts", "matrix", "image", "typed_line"},
    "settings": {"task", "multiclass", "use_nu", "nu", "epsilon", "k", "formula", "phi"}
    | {"balanced", "class_weights"},
    "view": {"focus", "street", "columns", "through", "zoom"},
    "kernels": {"sigmoid", "spectrum", "words", "formula", "phi", "precomputed"},
    "tasks": {"regression", "one-class"},
    "layers": {"forces", "names", "fractions"},
    "lifts": {"auto", "map"},
}
KNOWN_IN_2 = {kind: names | _ADDED_IN_2[kind] for kind, names in KNOWN_IN_1.items()}


def version_knowing(used: Names, known_in_1: Names, known_in_2: Names) -> int:
    """The first version that knows every name that is used."""
    for version, known in ((1, known_in_1), (2, known_in_2)):
        if all(set(names) <= set(known[kind]) for kind, names in used.items()):
            return version
    return VERSION


def lowest_version(content: Data) -> int:
    """Of the keys of a document and of its screen. A key that is left out needs no version.

    Old releases pass over the key "screen", which is harmless unless it holds work.
    """
    if content.get("screen", {}).keys() & set(WORK_FIELDS):
        return VERSION
    settings, view = content["settings"], content.get("view", {})
    used = {
        "keys": content.keys() - {"view", "screen"},
        "settings": settings,
        "view": view,
        "kernels": [settings["kernel"]],
        "tasks": [settings.get("task", "classes")],
        "layers": view.get("layers", ()),
        "lifts": [view.get("lift", "radius")],
    }
    two_by_two = all(len(content[key]) == 2 for key in ("axes", "classes") if key in content)
    return max(version_knowing(used, KNOWN_IN_1, KNOWN_IN_2), 1 if two_by_two else 2)
