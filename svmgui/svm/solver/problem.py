"""The dual problem, which every method states and every solver solves.

    min ½βᵀKβ − pᵀβ   with   0 ≤ sideᵥ βᵥ ≤ upperᵥ   and a fixed Σβ in each group

Variable v belongs to point v mod n. So a point has one variable, or in regression two, its *twins*.
The *scores* are Kβ, and the *residuals* p − Kβ. At the optimum each group has a *level*: no variable
that can rise has a residual above it, and none that can fall has one below it.
A problem with no bias has no group, and one level, which is 0.

A problem may add a *diagonal* to K. The solvers then see the sum as K, and the scores include it.
"""

from dataclasses import dataclass, field

import numpy as np

from svmgui.svm.arrays import Array, ones

TOLERANCE = 1e-6  # six decimals of f: more than is ever shown, and what doubles can usually prove


@dataclass(frozen=True, eq=False)
class Problem:
    """A dual problem, as stated above, apart from its kernel matrix."""

    n: int  # points
    p: Array  # (variables,)
    sides: Array  # (variables,), ±1
    upper: Array  # (variables,), the bound on |β|; it may be 0 or infinite
    C: float = 1.0  # `upper` for a weight of 1
    totals: tuple[float, ...] = (0.0,)  # Σβ over all variables; or over each side, +1 first; or none
    unit: float = 1.0  # the size of f that the solvers' tolerances are relative to
    diagonal: Array | None = None  # (n,), added to K; above 0, and with no bound, where `upper` is not 0
    low: Array = field(init=False, repr=False)  # (variables,), the bounds on β itself
    high: Array = field(init=False, repr=False)
    groups: Array = field(init=False, repr=False)  # (totals, variables), True for each member
    has_twins: bool = field(init=False, repr=False)

    def __post_init__(self) -> None:
        limit, sides = self.sides * self.upper, self.sides
        count = len(self.totals)
        groups = ones((count, len(sides)), bool) if count < 2 else np.array((sides > 0, sides < 0))
        vars(self).update(
            low=np.minimum(limit, 0), high=np.maximum(limit, 0), groups=groups, has_twins=len(sides) > self.n
        )

    @property
    def total(self) -> float:
        """Its first sum, which is the primal's price of b. With no sum, 0."""
        return self.totals[0] if self.totals else 0.0

    @property
    def sums_to_zero(self) -> bool:
        """Whether its equalities force Σβ = 0, so that the origin of feature space does not matter."""
        return bool(self.totals) and not sum(self.totals)

    def points(self, variables: Array) -> Array:
        """The point that each of these variables belongs to."""
        return variables % self.n if self.has_twins else variables

    def per_variable(self, per_point: Array) -> Array:
        """(n,) to (variables,)."""
        return np.concatenate((per_point, per_point)) if self.has_twins else per_point

    def net(self, beta: Array) -> Array:
        """(variables,) to (n,): the sum of each point's variables."""
        return beta[: self.n] + beta[self.n :] if self.has_twins else beta

    def cancelled(self, beta: Array) -> Array:
        """The same net β, with no twins that pull against each other, where the sums allow that."""
        if not self.has_twins or len(self.totals) > 1:
            return beta
        net = self.net(beta)
        return np.concatenate((np.maximum(net, 0), np.minimum(net, 0)))

    def diagonal_scores(self, beta: Array) -> Array:
        """(variables,) to (n,): the added diagonal's part of the scores, which is not in f."""
        return np.zeros(self.n) if self.diagonal is None else self.diagonal * self.net(beta)

    def slack_cost(self, slack: Array) -> float:
        """What the primal pays for (variables,) slack. A bound is a price on ξ, and a diagonal one on ξ²."""
        if self.diagonal is None:
            return float(self.upper @ slack)
        live = self.upper > 0
        return float(np.square(slack[live]) @ (0.5 / self.per_variable(self.diagonal)[live]))

    def of_group(self, per_group: list[float]) -> Array | float:
        """Each variable's group's value."""
        return per_group[0] if len(per_group) == 1 else np.where(self.groups[0], *per_group)
