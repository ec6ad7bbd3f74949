"""Seeded molecules, with a substructure planted in one class."""

import numpy as np

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.settings import Settings

NITRO = "[N+](=O)[O-]"
_DECOYS = ("C(N)(O)O", "C(O)C(N)O", "NC(=O)O")  # they have a nitro group's atoms, joined in other ways
_GROUPS = ("C", "CC", "O", "N", "Cl", "F", "OC", "C(C)C")
# Each {} is a place for a group.
_SKELETONS = (
    "c1c{}cc{}cc1{}",
    "C1C{}CC{}C1{}",
    "c1c{}cc2cc{}cc{}c2c1",
    "C1C{}CC(CC1{})CC{}C",
    "c1c{}sc{}c1C{}C",
    "CC{}CC{}CC{}C",
)


def molecules(count: int = 80) -> Document:
    rng, labels, texts = np.random.default_rng(0), np.arange(count) % 2, []
    for label in labels.tolist():
        groups = [rng.choice(_DECOYS) if label else NITRO, *rng.choice(_GROUPS, 2)]
        skeleton = str(rng.choice(_SKELETONS))
        texts.append(skeleton.format(*(f"({group})" for group in rng.permutation(groups))))
    return edits.new(
        labels=labels,
        texts=texts,
        classes=("nitro", "none"),
        settings=Settings(kernel="graph", k=1, C=10.0),
        credit="Molecules: random, with the nitro group NO₂ planted in one class",
    )
