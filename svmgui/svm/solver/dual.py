"""A feasible point of the dual, with its scores kept in step.

    max Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼk(xᵢ, xⱼ)   with   0 ≤ αᵢ ≤ C,  Σαᵢyᵢ = 0

In β = αy this is min ½βᵀKβ − yᵀβ with low ≤ β ≤ high and Σβ = 0.
"""

import math

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.solver.spaces import Space

_HARMLESS_ROUNDING = 2e-8


class Dual:
    def __init__(
        self, space: Space, y: Array, C: float, beta: Array, scores: Array | None = None, rounding: float = 0
    ) -> None:
        self.space, self.y, self.C, self.beta = space, y, C, beta
        limit = y * C
        self.low, self.high = np.minimum(limit, 0), np.maximum(limit, 0)
        self.rounding = rounding  # how far `scores` may be from Kβ
        self.extended = False
        if scores is None:
            self.rescore(extend=False)
        else:
            self.scores = scores

    def move(self, points: Array, values: Array) -> None:
        """Set β at these points, and update the scores for what changed."""
        change = values - self.beta[points]
        changed = change.nonzero()[0]
        points, change = points[changed], change[changed]
        self.beta[points] = values[changed]
        self.scores = self.scores + self.space.scores(points, change)
        self.rounding += self.space.rounding(points, change)

    def rescore(self, extend: bool = True) -> None:
        """Recompute the scores from β, in extended precision if doubles would blur them."""
        support = self.beta.nonzero()[0]
        weights = self.beta[support]
        self.rounding = self.space.rounding(support, weights)
        self.extended = extend and self.rounding > _HARMLESS_ROUNDING / 4
        if self.extended:
            self.scores = self.space.extended_scores(support, weights)
            self.rounding = self.space.rounding(support, weights, extended=True)
        else:
            self.scores = self.space.scores(support, weights)

    @property
    def blurred(self) -> bool:
        return self.rounding > _HARMLESS_ROUNDING

    def free(self) -> Array:
        return ((self.beta > self.low) & (self.beta < self.high)).nonzero()[0]

    def balance(self, reluctance: Array) -> None:
        """Restore Σβ = 0 after points came or went, changing the least reluctant points first."""
        excess = float(self.beta.sum())
        if abs(excess) <= 1e-13 * float(np.abs(self.beta).sum()):
            return
        target = self.low if excess > 0 else self.high
        room = np.minimum(np.abs(self.beta - target), abs(excess))
        order = room.nonzero()[0]
        order = order[reluctance[order].argsort()]
        order = order[: np.searchsorted(room[order].cumsum(), abs(excess)) + 1]
        values = target[order]
        rest = abs(excess) - room[order[:-1]].sum()
        last = order[-1]
        values[-1] = np.clip(self.beta[last] - math.copysign(rest, excess), self.low[last], self.high[last])
        self.move(order, values)

    def tidy(self) -> None:
        """Put β that rounding left beside a bound on it, and make Σβ = 0 to the last bit."""
        free = self.free()
        values = self.beta[free]
        sizes = np.abs(values)
        support = self.beta[self.beta != 0]
        if len(free):
            largest = self.C if len(support) > len(free) else float(sizes.max())
            crumb = max(min(1e-9 * largest, 1e-10 / (self.space.largest or 1.0)), 1e-15 * largest)
            if sizes.min() <= crumb or sizes.max() >= self.C - crumb:
                snapped = np.where(sizes >= self.C - crumb, self.y[free] * self.C, values)
                self.move(free, np.where(sizes <= crumb, 0, snapped))
                self.tidy()
                return
        excess = math.fsum(support.tolist())
        if excess and len(free):
            # The smallest β has the finest last bit, so it can take up the excess exactly.
            point = free[sizes.argmin()]
            if not 0 < (self.beta[point] - excess) * self.y[point] < self.C:
                return
            drift = abs(excess) * self.space.largest
            if drift < 1e-12:
                self.beta[point] -= excess
                self.rounding += drift
            else:
                self.move(np.array([point]), np.array([self.beta[point] - excess]))
