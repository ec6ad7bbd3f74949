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

MOST_VARIABLES = 3_000  # the tableau and the matrix then take 72 MB each
_MOST_EVENTS = 200  # a longer path is cycling, or no faster than solving again
_PLAY = 1e-9  # a gradient may cross 0 by this much, so that rounding frees no twin of a free point
_CRUMB = 1e-12  # of the largest β: this near a bound is on it


class Tableau:
    def __init__(self, dual: Dual) -> None:
        """Raises LinAlgError if the free variables are dependent."""
        problem, standing = dual.problem, dual.standing
        self.dual, self.K = dual, dual.space.block(np.arange(problem.n))
        self.group = problem.groups.argmax(axis=0)
        self.free, levels = standing.rising & standing.falling, []
        for members, ends in zip(problem.groups, standing.ends, strict=True):
            levels.append(level := ends[0] if np.isfinite(ends[0]) else ends[1])
            if not self.free[members].any():  # the variable that decides the level stands in for one
                movable = members & (problem.upper > 0)
                self.free[np.where(movable, np.abs(standing.residual - level), np.inf).argmin()] = True
        gradient, play = problem.of_group(levels) - standing.residual, _PLAY * problem.unit
        # What is not held is watched: a free β within its bounds, and a gradient on its side of 0.
        self.watched = np.where(self.free, dual.beta, gradient)
        self.floor = np.where(self.free, problem.low, np.where(standing.rising, -play, -np.inf))
        self.ceiling = np.where(self.free, problem.high, np.where(standing.falling, play, np.inf))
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

    def without(self, point: int, totals: tuple[float, ...]) -> Dual | None:
        """The optimum with these sums and this point's β held at 0; None if it cannot be certified."""
        old, problem = self.dual, self.dual.problem
        leaving, upper = np.arange(point, len(problem.p), problem.n), problem.upper.copy()
        upper[leaving] = 0
        try:
            beta = _Path(self, leaving, np.subtract(totals, problem.totals)).end()
        except np.linalg.LinAlgError:
            return None
        problem, size = replace(problem, upper=upper, totals=totals), np.abs(beta)
        crumb = _CRUMB * size.max()
        beta = np.where(size <= crumb, 0, np.where(size >= upper - crumb, problem.sides * upper, beta))
        change = problem.net(beta - old.beta)
        moved = change.nonzero()[0]
        shift = change @ self.K if 4 * len(moved) > problem.n else change[moved] @ self.K[moved]
        rounding = old.rounding + old.space.rounding(moved, change[moved])
        dual = Dual(old.space, problem, beta, old.scores + shift, rounding)
        feasible = (beta * problem.sides).min() >= 0
        balanced = np.abs(problem.groups @ beta - totals).max() <= 1e-10 * size.sum()
        optimal = dual.standing.spread / 2 + rounding <= TOLERANCE * min(problem.unit, 1)
        return dual if feasible and balanced and optimal else None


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
        for _ in range(_MOST_EVENTS):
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
