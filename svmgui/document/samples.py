"""Where trials get their points: fresh samples of a shape, or random splits of a table."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmgui.document import edits
from svmgui.document.datasets import TEST_SIZE, bayes_of, fresh_sample
from svmgui.document.document import Document, Recipe
from svmgui.document.origin import known_origin, origin_of
from svmgui.document.scaling import rescale, unstandardize
from svmgui.document.shapes import SHAPES
from svmgui.errors import UserError
from svmgui.svm.arguments import MAX_POINTS

MIN_SIZE = 2  # training points
_TRAINING_SHARE = 0.7
_CURVE_END = 200  # points of a shape; by then most curves are nearly flat


@dataclass(frozen=True, eq=False)
class Samples(ABC):
    """A source of other training and test points for a document's model."""

    document: Document

    @property
    @abstractmethod
    def usual_size(self) -> int:
        """The number of training points, unless the user chooses one."""

    @property
    @abstractmethod
    def max_size(self) -> int: ...

    @property
    def curve_end(self) -> int:
        """The size at which a learning curve ends, unless the user chooses one."""
        return self.usual_size

    @property
    def bayes_error(self) -> float | None:
        return None

    @property
    def share_a_target(self) -> bool:
        """Whether every sample has the same best rule, so that their boundaries can be compared."""
        return True

    @abstractmethod
    def description(self, size: int | None) -> str:
        """A sentence on what a trial is. The size is None where it varies."""

    def check(self, size: int) -> None:
        if not MIN_SIZE <= size <= self.max_size:
            raise UserError(f"a trial takes from {MIN_SIZE} to {self.max_size:,} points, not {size:,}")

    def draw(self, size: int, seed: int) -> Document:
        """`size` training points, from which any scaling is learnt, and some test points."""
        sample, kind = self._raw(size, seed), self.document.scaling_kind
        return rescale(sample, kind) if kind else sample

    @abstractmethod
    def _raw(self, size: int, seed: int) -> Document: ...


@dataclass(frozen=True, eq=False)
class FreshSamples(Samples):
    """New points from the distribution of a ready-made shape."""

    recipe: Recipe

    @property
    def usual_size(self) -> int:
        return max(len(self.document.training_points), MIN_SIZE)

    @property
    def max_size(self) -> int:
        return MAX_POINTS

    @property
    def curve_end(self) -> int:
        return max(self.usual_size, _CURVE_END)

    @property
    def share_a_target(self) -> bool:
        return not SHAPES[self.recipe.name].distribution.varies_by_seed

    @cached_property
    def bayes_error(self) -> float | None:
        """None also if the model has another task, or if each trial has its own."""
        if not known_origin(self.document) or (self.recipe.noise and not self.share_a_target):
            return None
        bayes = bayes_of(self.recipe)
        return bayes.error if bayes else None

    def description(self, size: int | None) -> str:
        points = "new points" if size is None else f"{size:,} new points"
        title = SHAPES[self.recipe.name].title
        drawn = title if self.share_a_target else f"a new {title.lower()}"
        return f"Each trial fits {points} of {drawn}, and tests on {TEST_SIZE:,} more."

    @cached_property
    def _shared(self) -> dict[str, object]:
        raw = unstandardize(self.document)
        return {name: getattr(raw, name) for name in ("settings", "column_names", "features", "target")}

    def _raw(self, size: int, seed: int) -> Document:
        return replace(fresh_sample(self.recipe, size, seed), **self._shared)  # type: ignore[arg-type]


class RandomSplits(Samples):
    """Random parts of the training points, with the classes in proportion. Test points take no part."""

    @cached_property
    def _pool(self) -> Document:
        return unstandardize(edits.keep(self.document, self.document.training_points))

    @property
    def usual_size(self) -> int:
        return max(round(_TRAINING_SHARE * len(self.document.training_points)), MIN_SIZE)

    @property
    def max_size(self) -> int:
        return len(self.document.training_points) - 1

    def check(self, size: int) -> None:
        if self.max_size < MIN_SIZE:
            raise UserError(f"trials need at least {MIN_SIZE + 1} training points")
        super().check(size)

    def description(self, size: int | None) -> str:
        some, count = "some" if size is None else f"{size:,}", len(self.document.training_points)
        return f"Each trial fits {some} of the {count:,} training points, at random, and tests on the rest."

    def _raw(self, size: int, seed: int) -> Document:
        rng, strata = np.random.default_rng(seed), self._pool.strata
        turns = np.empty(len(strata))  # each class is spread evenly from 0 to 1, and one of each comes first
        for stratum in np.unique(strata):
            members = rng.permutation((strata == stratum).nonzero()[0])
            turns[members] = (np.arange(len(members)) + rng.random()) / len(members)
            turns[members[0]] -= 1
        held_out = np.ones(len(strata), bool)
        held_out[turns.argsort()[:size]] = False
        # Shuffled, since a table is often sorted by class, and the perceptron takes rows in order.
        return edits.keep(replace(self._pool, held_out=held_out), rng.permutation(len(strata)))


def samples_for(document: Document) -> Samples:
    """Fresh samples while most of the points are still those of their shape."""
    origin = origin_of(document)
    return FreshSamples(document, origin.recipe) if origin else RandomSplits(document)
