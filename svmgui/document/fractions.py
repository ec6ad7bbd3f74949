"""A solution in exact fractions, where it has been proved to be."""

from dataclasses import replace
from functools import lru_cache

from svmgui.document.solution import Solution
from svmgui.svm.analysis.exact import Exact, exact_fit
from svmgui.svm.arrays import Array


@lru_cache(maxsize=2)
def fractions_of(solution: Solution) -> Exact | None:
    """Of the machine in focus, in the document's numbering. Points that it was not fitted to keep floats."""
    exact = exact_fit(solution.fit, solution.training[0]) if solution.fit.solved else None
    if exact is None:
        return None

    def spread(name: str) -> Array:
        full = getattr(solution, name).astype(object)
        full[solution.members] = getattr(exact, name)
        return full

    return replace(exact, beta=spread("beta"), values=spread("values"), slack=spread("slack"))
