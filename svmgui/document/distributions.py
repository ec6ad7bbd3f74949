"""The distributions behind the ready-made shapes: how points are drawn, and the best rule for them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from svmgui.document.document import Recipe
from svmgui.svm.arrays import Array

Sample = tuple[Array, Array]  # places (n, 2), and labels (n,) from 0

_FINE_CENTRES = 60_000  # so many that they stand for a whole curve when points are drawn
_CENTRES_PER_CLASS = 200  # the nodes of the integral along a curve
_CELLS = 500  # along each side of the grid on which an error is integrated
_REACH = 6.0  # deviations, past which the noise has no mass that counts
_LEAST_NOISE = 1e-3  # stands for no noise, where the best rule is the class of the nearest centre
_BLOCK = 512  # places at a time, so that their distances stay in the cache


@dataclass(frozen=True)
class Bayes:
    """The rule with the least expected error on a distribution, and that error."""

    # From inputs (n, columns) to a score for each class (n, classes), or to the mean target (n,).
    scores: Callable[[Array], Array]
    error: float  # the share of errors, or the root of the mean squared error

    def predict(self, inputs: Array) -> Array:
        """Labels from 0, or targets."""
        scores = self.scores(inputs)
        return scores if scores.ndim == 1 else scores.argmax(axis=1)


class Distribution(ABC):
    """A way to draw points in the plane, with a recipe's noise."""

    classes: int = 1
    varies_by_seed = False  # whether the seed picks the distribution too, and not only its points

    @abstractmethod
    def example(self, recipe: Recipe) -> Sample:
        """The recipe's own points, which may be spread more evenly than independent draws."""

    @abstractmethod
    def draw(self, recipe: Recipe, size: int, rng: Generator) -> Sample:
        """Independent points."""

    @abstractmethod
    def bayes(self, recipe: Recipe) -> Bayes | None:
        """None if there is nothing to predict."""

    def training(self, recipe: Recipe, size: int, rng: Generator) -> Sample:
        """Independent points, drawn again while they are all of one class among several."""
        while True:
            places, labels = self.draw(recipe, size, rng)
            if min(size, self.classes) < 2 or labels.min() != labels.max():
                return places, labels


@dataclass(frozen=True)
class Scatter(Distribution):
    """Equally likely classes, each with normal noise around its own centres or curve."""

    places: Callable[[Array, Array], Array]  # from each point's class and its share of the way along
    classes: int = 2  # with two, `places` gets them as ±1; otherwise numbered from 0
    one_stray: bool = False  # whether one point lies apart, so that its share depends on the recipe's size

    def centres(self, count: int) -> Sample:
        """Evenly spread, with the classes in turn."""
        turns, labels = np.divmod(np.arange(count), self.classes)
        along = (turns + 0.5) / -(-count // self.classes)
        return self.places(1 - 2 * labels if self.classes == 2 else labels, along), labels

    def _count(self, recipe: Recipe, usual: int) -> int:
        return max(recipe.size, self.classes) if self.one_stray else usual

    def example(self, recipe: Recipe) -> Sample:
        centres, labels = self.centres(recipe.size)
        return centres + np.random.default_rng(recipe.seed).normal(size=centres.shape) * recipe.noise, labels

    def draw(self, recipe: Recipe, size: int, rng: Generator) -> Sample:
        centres, labels = _kept_centres(self, self._count(recipe, _FINE_CENTRES))
        chosen = rng.integers(len(labels), size=size)
        return centres[chosen] + rng.normal(size=(size, 2)) * recipe.noise, labels[chosen]

    def bayes(self, recipe: Recipe) -> Bayes | None:
        if self.classes < 2:
            return None
        centres, labels = self.centres(self._count(recipe, _CENTRES_PER_CLASS * self.classes))
        noise, mixtures = max(recipe.noise, _LEAST_NOISE), []
        for label in range(self.classes):
            distinct, counts = np.unique(centres[labels == label], axis=0, return_counts=True)
            mixtures.append(_Mixture(distinct, counts / len(labels), noise))
        low, high = centres.min(axis=0) - _REACH * noise, centres.max(axis=0) + _REACH * noise
        xs, ys = np.linspace(low, high, _CELLS).T
        densities = np.array([mixture.on_grid(xs, ys) for mixture in mixtures])
        lost = densities.sum(axis=0) - densities.max(axis=0)
        return Bayes(
            lambda X: np.column_stack([mixture.log_density(X) for mixture in mixtures]),
            float(lost.sum() * (xs[1] - xs[0]) * (ys[1] - ys[0])),
        )


_kept_centres = lru_cache(maxsize=4)(Scatter.centres)


@dataclass(frozen=True, eq=False)
class _Mixture:
    """One class's share of the density: a weighted sum of round normal densities."""

    centres: Array
    weights: Array
    deviation: float

    def on_grid(self, xs: Array, ys: Array) -> Array:
        across, up = (
            np.exp(-0.5 * (np.subtract.outer(ticks, at) / self.deviation).clip(-20, 20) ** 2)
            for ticks, at in zip((xs, ys), self.centres.T, strict=True)
        )
        return (up * self.weights) @ across.T / (2 * np.pi * self.deviation**2)

    def log_density(self, X: Array) -> Array:
        """Less a term that is the same for all classes."""
        slopes = self.centres.T / self.deviation**2
        offsets = np.log(self.weights) - 0.5 * (self.centres.T * slopes).sum(axis=0)
        logs = np.empty(len(X))
        for start in range(0, len(X), _BLOCK):
            terms = X[start : start + _BLOCK] @ slopes + offsets
            most = terms.max(axis=1, keepdims=True)
            shares = np.exp(np.maximum(terms - most, -50, dtype=np.float32))
            logs[start : start + _BLOCK] = most[:, 0] + np.log(shares.sum(axis=1, dtype=float))
        return logs


@dataclass(frozen=True)
class Curve(Distribution):
    """x is uniform from −4 to 4, and the target is a function of it plus normal noise."""

    height: Callable[[Array], Array]

    def _at(self, along: Array, errors: Array) -> Sample:
        x = 8 * along - 4
        return np.column_stack((x, self.height(x) + errors)), np.zeros(len(x), int)

    def example(self, recipe: Recipe) -> Sample:
        errors = np.random.default_rng(recipe.seed).normal(size=(recipe.size, 2))[:, 1] * recipe.noise
        return self._at((np.arange(recipe.size) + 0.5) / recipe.size, errors)

    def draw(self, recipe: Recipe, size: int, rng: Generator) -> Sample:
        return self._at(rng.random(size), rng.normal(size=size) * recipe.noise)

    def bayes(self, recipe: Recipe) -> Bayes:
        return Bayes(lambda X: self.height(X[:, 0]), recipe.noise)


class RandomLine(Distribution):
    """Uniform in [−1, 1]², labelled by the line through two places in it, which the seed picks.

    The noise is added to a point's distance from the line before it is labelled.
    """

    classes = 2
    varies_by_seed = True

    def example(self, recipe: Recipe) -> Sample:
        return self.training(recipe, recipe.size, np.random.default_rng((recipe.seed, 1)))

    def draw(self, recipe: Recipe, size: int, rng: Generator) -> Sample:
        normal, offset = _line(recipe.seed)
        places = rng.uniform(-1, 1, (size, 2))
        return places, (places @ normal + offset + rng.normal(size=size) * recipe.noise < 0).astype(int)

    def bayes(self, recipe: Recipe) -> Bayes:
        normal, offset = _line(recipe.seed)
        error = 0.0
        if recipe.noise:
            ticks = (np.arange(_CELLS) + 0.5) * 2 / _CELLS - 1
            distances = np.abs(np.add.outer(ticks * normal[0], ticks * normal[1]) + offset)
            deviations = np.linspace(0, _REACH, 1000)
            tails = [math.erfc(each / math.sqrt(2)) / 2 for each in deviations]
            error = float(np.interp(distances / recipe.noise, deviations, tails).mean())
        return Bayes(lambda X: np.outer(X @ normal + offset, (1, -1)), error)


@lru_cache(maxsize=4)
def _line(seed: int) -> tuple[Array, float]:
    """Its unit normal and its offset."""
    start, end = np.random.default_rng(seed).uniform(-1, 1, (2, 2))
    normal = np.array([start[1] - end[1], end[0] - start[0]]) / math.dist(start, end)
    return normal, float(-normal @ start)
