"""Ready-made data: tables of measurements, seeded DNA, and seeded shapes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

import msgspec
import numpy as np

from svmgui.document import codec, edits
from svmgui.document.distributions import Bayes
from svmgui.document.document import Document, Recipe
from svmgui.document.molecules import molecules
from svmgui.document.scaling import standardize
from svmgui.document.settings import Settings
from svmgui.document.shapes import SHAPES, Shape
from svmgui.locate import resource
from svmgui.svm.arrays import Array

MOTIF = "GATTACA"
TEST_SIZE = 1000


@cache
def _source(name: str) -> Document:
    data = msgspec.json.decode(resource("data", f"{name}.json").read_bytes(), type=codec.DocumentData)
    return codec.decode_document(data, Document())


def _plane_of(name: str, columns: list[int], classes: tuple[str, str], **settings: Any) -> Document:
    """Two columns alone, and the first class against the rest."""
    whole = _source(name)
    column_names = tuple(whole.column_names[column] for column in columns)
    parts = {
        "column_names": column_names,
        "classes": classes,
        "credit": whole.credit,
        "settings": Settings(**settings),
    }
    return edits.new(whole.X[:, columns], whole.labels > 0, **parts)


def _all_digits() -> Document:
    return edits.configure(_source("digits"), kernel="rbf", gamma=0.001, C=10.0)


def _two_digits() -> Document:
    chosen = edits.keep(_all_digits(), np.isin(_source("digits").labels, (3, 8)))
    return replace(chosen, labels=(chosen.labels == 8).astype(np.int8), classes=("3", "8"))


def _dna(count: int = 120, length: int = 40) -> Document:
    rng = np.random.default_rng(0)
    letters, labels = rng.choice(list("ACGT"), (count, length)), np.arange(count) % 2
    for row, start in zip(letters[::2], rng.integers(length - len(MOTIF), size=count // 2), strict=True):
        row[start : start + len(MOTIF)] = list(MOTIF)
    return edits.new(
        labels=labels,
        texts=map("".join, letters),
        classes=("motif", "none"),
        settings=Settings(kernel="spectrum", k=5, C=10.0),
        credit=f"DNA: random letters, with {MOTIF} planted in one class",
    )


@dataclass(frozen=True)
class Fixed:
    """A data set that is always the same."""

    title: str
    build: Callable[[], Document]


REAL_DATA = {
    "iris": Fixed("Iris", lambda: _plane_of("iris", [1, 3], ("setosa", "the rest"), hard=True)),
    "iris-species": Fixed("Iris, three species", lambda: edits.use_columns(_source("iris"), (2, 3))),
    "breast-cancer": Fixed(
        "Breast cancer", lambda: _plane_of("breast-cancer", [0, 1], ("malignant", "benign"))
    ),
    "cancer-30": Fixed(
        "Cancer, 30 features", lambda: standardize(edits.configure(_source("breast-cancer"), C=0.1))
    ),
    "wine": Fixed("Wine", lambda: standardize(_source("wine"))),
    "digits": Fixed("Digits 3 and 8", _two_digits),
    "digits-all": Fixed("All ten digits", _all_digits),
    "dna": Fixed("DNA", _dna),
    "molecules": Fixed("Molecules", molecules),
}


def real_data(name: str) -> Document:
    return REAL_DATA[name].build()


def first_example() -> Document:
    blue = [(-3.4, 2.9), (-1.1, 3.0), (-1.6, 2.1), (-3.0, 1.8), (-4.1, 1.0), (-2.4, 0.8), (-0.5, 1.5)]
    blue += [(-3.2, -0.2), (-1.9, -0.4), (0.9, -0.4)]
    red = [(-0.5, -0.9), (0.7, -1.6), (2.0, -1.2), (3.3, -0.2), (4.2, -0.7), (0.6, -2.7), (2.4, -2.2)]
    red += [(3.6, -2.0), (1.9, -3.1), (2.6, 0.5)]
    return edits.add_signed(edits.add_signed(Document(), blue, 1), red, -1)


def _document(shape: Shape, places: Array, labels: Array) -> Document:
    document = Document(settings=shape.settings)
    if document.target_column is not None:
        document = replace(document, column_names=("x", "y"))
    while len(document.classes) < shape.distribution.classes:
        document = edits.add_class(document)
    return edits.add(document, places, labels)


def generate(name: str, size: int = 100, noise: float | None = None, seed: int = 0) -> Document:
    shape = SHAPES[name]
    recipe = Recipe(name, size, shape.noise if noise is None else noise, seed)
    return replace(_document(shape, *shape.distribution.example(recipe)), recipe=recipe)


def fresh_sample(recipe: Recipe, size: int, seed: int, test_size: int = TEST_SIZE) -> Document:
    """`size` training points and then the test points, all drawn independently from one distribution.

    It is the distribution of the recipe with this seed in place of its own, so each seed has its own random
    line. Where there are classes, the training points hold at least two.
    """
    shape, recipe = SHAPES[recipe.name], recipe._replace(seed=seed)
    rng = np.random.default_rng((seed, 2))
    parts = shape.distribution.training(recipe, size, rng), shape.distribution.draw(recipe, test_size, rng)
    document = _document(shape, *map(np.concatenate, zip(*parts, strict=True)))
    return replace(document, held_out=np.arange(len(document)) >= size)


@lru_cache(maxsize=16)
def bayes_of(recipe: Recipe) -> Bayes | None:
    """The best possible rule for the recipe's distribution, in raw units; None if it has no targets."""
    return SHAPES[recipe.name].distribution.bayes(recipe._replace(noise=abs(recipe.noise)))


def ready_made(name: str) -> tuple[Document, str]:
    """With its title."""
    if name in REAL_DATA:
        return real_data(name), REAL_DATA[name].title
    return generate(name), SHAPES[name].title
