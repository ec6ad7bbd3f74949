"""Take one point out of a solved dual: the decremental path of Cauwenberghs and Poggio, on a tableau.

Each variable has a β and a gradient, of which one is held: the gradient at 0 if it is free, and β if it is
at a bound. While no variable changes sides, the others are linear in the held ones. The tableau is that
linear map at the optimum. So a path on which s variables change sides needs only s × s systems, however
many are free. Its end is checked against the KKT conditions, with scores from the kernel matrix.
"""

from dataclasses import replace

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.solver.certificate import TOLERANCE
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.problem import Problem

MAX_VARIABLES = 3_000  # the tableau and the matrix then take 72 MB each
_MAX_EVENTS = 200  # a longer path is cycling, or no faster than solving again
_PLAY = 1e-9  # a gradient may cross 0 by this much, so that rounding frees no twin of a free point
_NEGLIGIBLE = 1e-40  # of the largest kernel value: products of less are subnormal, which is slow
_CRUMB = 1e-12  # of the largest β: this near a bound is on it


class Tableau:
    """The linear map, at a solved dual, from the values that are held to those that follow them."""

    def __init__(self, dual: Dual) -> None:
        """Raises LinAlgError if the free variables are dependent."""
        problem, kkt = dual.problem, dual.kkt
        self.dual, self.K = dual, dual.space.block(np.arange(problem.n))
        self.K = np.where(np.abs(self.K) < _NEGLIGIBLE * dual.space.largest, 0, self.K)
        self.group = problem.groups.argmax(axis=0)
        self.free, levels = kkt.rising & kkt.falling, []
        for members, ends in zip(problem.groups, kkt.ends, strict=True):
            levels.append(level := ends[0] if np.isfinite(ends[0]) else ends[1])
            if not self.free[members].any():  # the variable that decides the level stands in for one
                movable = members & (problem.upper > 0)
                self.free[np.where(movable, np.abs(kkt.residual - level), np.inf).argmin()] = True
        gradient, play = problem.of_group(levels) - kkt.residual, _PLAY * problem.unit
        # What is not held is watched: a free β within its bounds, and a gradient on its side of 0.
        self.watched = np.where(self.free, dual.beta, gradient)
        self.floor = np.where(self.free, problem.low, np.where(kkt.rising, -play, -np.inf))
        self.ceiling = np.where(self.free, problem.high, np.where(kkt.falling, play, np.inf))
        self.rates = self._swept()

    def _swept(self) -> Array:
        """(variables + groups, variables): how all that is watched follows each held value, and each sum."""
        problem = self.dual.problem
        K, sums = np.tile(self.K, (2, 2)) if problem.has_twins else self.K, problem.groups
        system = np.block([[K, sums.T], [sums, np.zeros((len(sums), len(sums)))]])
        basis = np.append(self.free, np.ones(len(sums), bool)).nonzero()[0]
        inverse, rows = np.linalg.inv(system[np.ix_(basis, basis)]), system[basis]
        solved = inverse @ rows
        system -= rows.T @ solved
        system[basis], system[:, basis] = solved, -solved.T
        system[np.ix_(basis, basis)] = inverse
        return np.ascontiguousarray(system[:, : len(K)])

    def without(self, points: Array, shares: Array) -> list[Dual | None]:
        """For each point, the optimum with its β held at 0 and every sum multiplied by its share.

        None where that cannot be certified. Many at once, since their scores are then one matrix product.
        """
        old = self.dual
        with np.errstate(all="ignore"):
            ends = [self._end(*pair) for pair in zip(points.tolist(), shares.tolist(), strict=True)]
            changes = np.array([old.problem.net(beta - old.beta) for _, beta in ends])
            moved = np.flatnonzero(changes.any(axis=0))
            changes = changes[:, moved]
            duals = [
                Dual(old.space, *end, old.scores + shift, old.rounding + old.space.rounding(moved, change))
                for end, change, shift in zip(ends, changes, changes @ self.K[moved], strict=True)
            ]
            return [dual if _is_optimal(dual) else None for dual in duals]

    def _end(self, point: int, share: float) -> tuple[Problem, Array]:
        old = self.dual.problem
        leaving, upper = np.arange(point, len(old.p), old.n), old.upper.copy()
        upper[leaving] = 0
        problem = replace(old, upper=upper, totals=tuple(share * total for total in old.totals))
        try:
            beta = _Path(self, leaving, np.subtract(problem.totals, old.totals)).end()
        except np.linalg.LinAlgError:
            return problem, np.full(len(upper), np.nan)
        crumb = _CRUMB * (size := np.abs(beta)).max()
        return problem, np.where(size <= crumb, 0, np.where(size >= upper - crumb, old.sides * upper, beta))


def _is_optimal(dual: Dual) -> bool:
    problem, sizes = dual.problem, dual.beta * dual.problem.sides
    balanced = np.abs(problem.groups @ dual.beta - problem.totals).max() <= 1e-10 * sizes.sum()
    breach = dual.kkt.max_violation / 2 + dual.rounding
    return bool(sizes.min() >= 0 and balanced and breach <= TOLERANCE * min(problem.unit, 1))


class _Path:
    """As time runs from 0 to 1, the leaving β fall to 0 and the sums change."""

    def __init__(self, tableau: Tableau, leaving: Array, sum_changes: Array) -> None:
        self.tableau, self.beta, self.free = tableau, tableau.dual.beta.copy(), tableau.free.copy()
        self.watched, self.floor, self.ceiling = np.array((tableau.watched, tableau.floor, tableau.ceiling))
        self.switched: dict[int, float] = {}  # the variables on another side than at first, and their speed
        self.drive = sum_changes @ tableau.rates[len(self.beta) :]
        self.leaving = leaving
        self.floor[leaving], self.ceiling[leaving] = -np.inf, np.inf
        for variable in leaving.tolist():
            if self.free[variable]:
                self.switched[variable], self.free[variable] = -self.beta[variable], False
            else:
                self.drive -= self.beta[variable] * tableau.rates[variable]
        for variable in list(self.switched):
            own = tableau.group[variable]
            self._keep_one_free(variable, up=sum_changes[own] + self.beta[variable] > 0)

    def end(self) -> Array:
        """(variables,): the last β."""
        time_left = 1.0
        for _ in range(_MAX_EVENTS):
            rate = self._rate()
            waits = (np.where(rate > 0, self.ceiling, self.floor) - self.watched) / rate
            waits[rate == 0] = np.inf
            first = int(waits.argmin())
            wait = min(max(waits[first], 0.0), time_left)
            self.watched += wait * rate
            if not (time_left := time_left - wait) > 0:
                break
            self._switch(first, up=rate[first] > 0)
        self.beta[self.leaving] = 0
        return np.where(self.free, self.watched, self.beta)

    def _rate(self) -> Array:
        if not self.switched:
            return self.drive
        switched = np.array(list(self.switched))
        rows = self.tableau.rates.take(switched, axis=0)
        own = np.linalg.solve(
            rows.take(switched, axis=1).T, list(self.switched.values()) - self.drive[switched]
        )
        rate = self.drive + own @ rows
        rate[switched] = own
        return rate

    def _switch(self, variable: int, up: bool) -> None:
        """Hold a free variable at the bound that it has reached, or free a held one."""
        problem = self.tableau.dual.problem
        if self.switched.pop(variable, None) is None:
            self.switched[variable] = 0.0
        self.free[variable] = freed = not self.free[variable]
        if freed:
            self.watched[variable] = self.beta[variable]
            self.floor[variable], self.ceiling[variable] = problem.low[variable], problem.high[variable]
            return
        play = _PLAY * problem.unit
        self.beta[variable], self.watched[variable] = (problem.high if up else problem.low)[variable], 0
        self.floor[variable], self.ceiling[variable] = (-np.inf, play) if up else (-play, np.inf)
        self._keep_one_free(variable, up)

    def _keep_one_free(self, held: int, up: bool) -> None:
        """A group with no free variable shifts its level, until one can go on where `held` stopped."""
        members = self.tableau.dual.problem.groups[self.tableau.group[held]]
        if (self.free & members).any():
            return
        rooms = np.where(members, self.watched - self.floor if up else self.ceiling - self.watched, np.inf)
        if (room := rooms.min()) == np.inf:
            raise np.linalg.LinAlgError("no variable can take over")
        self.watched[members] += -room if up else room
        self._switch(int(rooms.argmin()), up)
