"""svmgui.fit against scikit-learn's SVC.fit: python -m tests.benchmarks.solver"""

import argparse
import collections
import math
import time
import warnings

import numpy as np
from sklearn.datasets import make_moons
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import svmgui
from tests import awkward, oracle

MODELS = {
    "linear": {"kernel": "linear", "C": 1.0},
    "rbf": {"kernel": "rbf", "C": 10.0, "gamma": 2.0},
    "cubic": {"kernel": "poly", "C": 10.0, "gamma": 1.0, "degree": 3, "coef0": 1.0},
}
LARGE = (
    (200_000, MODELS["linear"]),
    (200_000, MODELS["cubic"]),
    (200_000, MODELS["cubic"] | {"degree": 8}),
    *((20_000, MODELS["rbf"] | {"gamma": gamma}) for gamma in (2.0, 50.0, 1000.0)),
)
DRAG_STEP = 0.02  # about four pixels
SLIDER_STEP = 10**0.05  # one notch of the C slider


def timed(function, *args, **options):
    began = time.perf_counter()
    result = function(*args, **options)
    return result, (time.perf_counter() - began) * 1000


def certified(X, y, **settings):
    fit, ms = timed(svmgui.fit, X, y, **settings)
    assert fit.status == "optimal"
    return fit, ms


def drag_times(X, y, settings):
    """Each refit follows a move of a support vector that is free at that moment."""
    rng = np.random.default_rng(0)
    fit, X, times = svmgui.fit(X, y, **settings), X.copy(), []
    for _ in range(100):
        free = np.flatnonzero((fit.alpha > 0) & (fit.alpha < settings["C"]))
        angle = rng.uniform(0, 2 * np.pi)
        X[rng.choice(free if len(free) else fit.support)] += DRAG_STEP * np.array(
            [np.cos(angle), np.sin(angle)]
        )
        fit, ms = certified(X, y, start=fit, **settings)
        times.append(ms)
    return times


def slider_times(X, y, settings):
    fit, times = svmgui.fit(X, y, **settings), []
    for notch in [*range(1, 11), *range(9, -11, -1)]:
        fit, ms = certified(X, y, start=fit, **settings | {"C": settings["C"] * SLIDER_STEP**notch})
        times.append(ms)
    return times


def print_speeds(sizes):
    print("Median ms (95th percentile), and times faster than SVC.fit\n")
    print("| Points | Kernel | SVC.fit | Drag | C slider | From nothing |\n|---|---|---|---|---|---|")
    for n in sizes:
        X, y = make_moons(n, noise=0.25, random_state=0)
        repeats = 5 if n > 1000 else 31
        for name, settings in MODELS.items():
            peer = np.median([timed(SVC(**settings).fit, X, y)[1] for _ in range(repeats)])
            cold = [certified(X, y, **settings)[1] for _ in range(repeats)]
            cells = [
                f"{np.median(ms):.2f} ({np.percentile(ms, 95):.2f}) **{peer / np.median(ms):.1f}×**"
                for ms in (drag_times(X, y, settings), slider_times(X, y, settings), cold)
            ]
            print(f"| {n:,} | {name} | {peer:.2f} | {' | '.join(cells)} |", flush=True)


def print_large():
    print("\n| Points | Settings | Status | From nothing, s |\n|---|---|---|---|")
    for n, settings in LARGE:
        fit, ms = timed(svmgui.fit, *make_moons(n, noise=0.25, random_state=0), **settings)
        words = ", ".join(f"{name} {value}" for name, value in settings.items())
        print(f"| {n:,} | {words} | {fit.status} | {ms / 1000:.2f} |", flush=True)


def our_verdict(X, y, settings):
    fit = svmgui.fit(X, y, **settings)
    if fit.status == "not_separable":
        return "right" if oracle.separating_room(X, y, **settings) < 1e-7 else "wrong"
    if fit.status == "optimal":
        return "right" if oracle.kkt_breach(X, y, fit.alpha, fit.b, **settings) <= 1e-6 else "wrong"
    return "says it is unsure"


def peer_verdict(X, y, settings):
    """LIBSVM has no hard margin, so it gets C = 1e10, and a tolerance tighter than the one checked."""
    settings = {"coef0": 1.0} | settings | {"C": min(settings["C"], 1e10)}
    try:
        with warnings.catch_warnings(action="ignore"):
            peer = SVC(tol=1e-7, max_iter=1_000_000, **settings).fit(X, y)
    except ValueError:
        return "says it is unsure"
    alpha = np.zeros(len(y))
    alpha[peer.support_] = np.abs(peer.dual_coef_[0])
    if oracle.kkt_breach(X, y, alpha, peer.intercept_[0], **settings) <= 1e-6:
        return "right"
    return "says it is unsure" if peer.fit_status_ else "wrong"


def print_exactness(count):
    cases = [awkward.case(seed) for seed in range(count)]
    soft = [case for case in cases if case[2]["C"] < math.inf]
    hard = [case for case in cases if case[2]["C"] == math.inf]
    kinds = ("right", "says it is unsure", "wrong")
    print(f"\n{count:,} awkward sets; right means a KKT breach of at most 1e-6, or a true 'not separable'\n")
    print("| Solver | Sets | Right | Says it is unsure | Claims success, but misses |\n|---|---|---|---|---|")
    for solver, verdict in (("svmgui", our_verdict), ("LIBSVM", peer_verdict)):
        for margin, group in (("soft", soft), ("hard", hard)):
            tally = collections.Counter(verdict(*case) for case in group)
            shares = " | ".join(f"{tally[kind] / len(group):.1%}" for kind in kinds)
            print(f"| {solver} | {len(group):,} {margin} | {shares} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[100, 1000, 10_000])
    parser.add_argument("--awkward", type=int, default=450, help="how many awkward sets to try")
    parser.add_argument("--large", action="store_true", help="also time the largest sets")
    options = parser.parse_args()
    with threadpool_limits(1):
        print_speeds(options.sizes)
        if options.large:
            print_large()
        if options.awkward:
            print_exactness(options.awkward)
