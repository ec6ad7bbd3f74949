"""The tables of solver.md and exactness.md: python -m tests.benchmarks.solver [table ...]"""

import argparse
import math
import os
import pickle
import subprocess
import sys
import time
import warnings
from typing import NamedTuple

import numpy as np
from sklearn import svm
from sklearn.datasets import load_breast_cancer, make_classification, make_moons
from threadpoolctl import threadpool_limits

import svmgui
from svmgui.svm.methods.registry import METHODS
from tests import awkward, oracle

DRAG_STEP = 0.02  # about four pixels
SLIDER_STEP = 10**0.05  # one notch of the C slider
VERDICTS = {"right": "Right", "unsure": "Says it is unsure", "wrong": "Claims success, but misses"}
RBF = {"kernel": "rbf", "gamma": 2.0}
MODELS = {
    "linear": {"kernel": "linear", "C": 1.0},
    "RBF": RBF | {"C": 10.0},
    "cubic": {"kernel": "poly", "C": 10.0, "gamma": 1.0, "degree": 3, "coef0": 1.0},
}


def moons(n=1000):
    return make_moons(n, noise=0.25, random_state=0)


def surface():
    X, _ = moons()
    return X, np.sin(2 * X[:, 0]) + X[:, 1] + np.random.default_rng(0).normal(0, 0.2, len(X))


def four_moons():
    X, y = moons()
    second = np.arange(len(y)) % 2
    return X + np.outer(second, [0, 1.5]), y + 2 * second


def table(n, m):
    return make_classification(n, m, n_informative=min(m // 2, 20), random_state=0)


def cancer():
    X, y = load_breast_cancer(return_X_y=True)
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def texts():
    rng = np.random.default_rng(0)
    y = np.arange(2000) % 2
    shares = 1 + 0.3 * rng.random((2, 26))
    letters = list("abcdefghijklmnopqrstuvwxyz")
    return ["".join(rng.choice(letters, 200, p=shares[label] / shares[label].sum())) for label in y], y


def one_class(X, _, **settings):
    return svmgui.fit_one_class(X, **settings)


class Case(NamedTuple):
    title: str
    data: object
    settings: dict
    ours: object = svmgui.fit
    peer: object = svm.SVC


FAMILY = (
    Case("RBF, γ = 2, 1,000 points", moons, RBF),
    Case("RBF, γ = 50, 1,000 points", moons, RBF | {"gamma": 50.0}),
    Case("RBF, γ = 50, 10,000 points", lambda: moons(10_000), RBF | {"gamma": 50.0}),
    Case("RBF, 2,000 × 30, C = 10", lambda: table(2000, 30), RBF | {"gamma": 1 / 150, "C": 10.0}),
    Case(
        "Hard linear, 1,000 × 1,000",
        lambda: table(1000, 1000),
        {"kernel": "linear", "C": math.inf},
    ),
    Case("ε-SVR, ε = 0.1", surface, RBF, svmgui.fit_regression, svm.SVR),
    Case("ν-SVC, ν = 0.3", moons, RBF | {"nu": 0.3}, peer=svm.NuSVC),
    Case("One-class, ν = 0.1", moons, RBF | {"nu": 0.1}, one_class, svm.OneClassSVM),
    Case("ν-SVR, ν = 0.5", surface, RBF | {"nu": 0.5}, svmgui.fit_regression, svm.NuSVR),
    Case("Four classes", four_moons, RBF, svmgui.fit_classes),
)
WIDE = (
    Case("569 × 30, linear", cancer, MODELS["linear"]),
    Case("569 × 30, RBF", cancer, RBF | {"gamma": 1 / 30, "C": 1.0}),
    Case("5,000 × 100, linear", lambda: table(5000, 100), MODELS["linear"] | {"C": 0.1}),
    Case("100 × 20,000, linear", lambda: table(100, 20_000), MODELS["linear"]),
)
FORMULA = Case("1,000, a formula", moons, {"kernel": "1 / (1 + 2 * dist(x, z)^2)", "C": 10.0})
FIRST = Case("RBF, γ = 50, 3,000 points", lambda: moons(3000), RBF | {"gamma": 50.0})
LARGE = (
    Case("200,000, linear", lambda: moons(200_000), MODELS["linear"]),
    Case("200,000, cubic", lambda: moons(200_000), MODELS["cubic"]),
    Case("200,000, degree 8", lambda: moons(200_000), MODELS["cubic"] | {"degree": 8}),
    *(
        Case(f"20,000, RBF, γ = {gamma:,}", lambda: moons(20_000), MODELS["RBF"] | {"gamma": gamma})
        for gamma in (2, 50, 1000)
    ),
    *WIDE[2:],
    Case("2,000 texts of 200 letters, spectrum", texts, {"kernel": "spectrum"}),
)


def timed(function, *args, **options):
    """The result, and the CPU time in ms."""
    began = time.process_time()
    result = function(*args, **options)
    return result, (time.process_time() - began) * 1000


def certified(case, X, y, **changes):
    fit, ms = timed(case.ours, X, y, **case.settings | changes)
    assert fit.status == "optimal", case.title
    return fit, ms


def repeated(measure, most=31, budget=300):
    """Up to `most` times in ms, or as many as the budget allows. The first five get a larger one."""
    times = []
    while len(times) < most and sum(times) < budget * (4 if len(times) < 5 else 1):
        times.append(measure())
    return times


def peer_time(case, X, y):
    """LIBSVM has no hard margin. On separable points, a C above every α gives the same answer."""
    settings = {name: 1e10 if value == math.inf else value for name, value in case.settings.items()}
    return np.median(repeated(lambda: timed(case.peer(**settings).fit, X, y)[1]))


def cold_times(case, X, y):
    return repeated(lambda: certified(case, X, y)[1])


def drag_times(case, X, y):
    """Each refit follows a move of a support vector that is free at that moment."""
    rng = np.random.default_rng(0)
    fit, X = certified(case, X, y)[0], X.copy()

    def step():
        nonlocal fit
        machine, rows = fit, np.arange(len(X))
        if isinstance(fit, svmgui.Predictor):
            key = list(fit.machines)[rng.integers(len(fit.machines))]
            machine, rows = fit.machines[key], fit.members[key]
        free = np.flatnonzero((machine.alpha > 0) & ~machine.at_bound)
        direction = rng.normal(size=X.shape[1])
        X[rows[rng.choice(free if len(free) else machine.support)]] += (
            direction * DRAG_STEP / math.hypot(*direction)
        )
        fit, ms = certified(case, X, y, start=fit)
        return ms

    return repeated(step, 100)


def slider_times(case, X, y):
    fit, times = certified(case, X, y)[0], []
    for notch in [*range(1, 11), *range(9, -11, -1)]:
        fit, ms = certified(case, X, y, start=fit, C=case.settings["C"] * SLIDER_STEP**notch)
        times.append(ms)
    return times


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def ms_text(ms):
    return f"{ms:,.0f}" if ms >= 100 else f"{ms:.3g}" if ms >= 10 else f"{ms:.2f}"


def cell(times, peer):
    ratio = peer / np.median(times)
    return f"{ms_text(np.median(times))} **{ratio:.{int(ratio < 10) + int(ratio < 1)}f}×**"


def print_comparison(case, *measures):
    """A shared machine's speed drifts, so the columns take turns, and each shows its quickest turn."""
    X, y = case.data()
    peer_case = case._replace(settings=MODELS["RBF"]) if case is FORMULA else case
    turns, began = [], time.process_time()
    while len(turns) < 5 and time.process_time() - began < 2.5:
        turns.append([peer_time(peer_case, X, y), *(np.median(measure(case, X, y)) for measure in measures)])
    peer, *ours = np.min(turns, axis=0)
    row(case.title, ms_text(peer), *(cell(ms, peer) for ms in ours))


def print_family():
    heading("Case", "scikit-learn", "From nothing", "Drag")
    for case in FAMILY:
        print_comparison(case, cold_times, drag_times)


def print_sizes():
    heading("Case", "scikit-learn", "From nothing", "Drag", "C slider")
    sized = [
        Case(f"{n:,}, {name}", lambda n=n: moons(n), MODELS[name])
        for n in (100, 1000, 10_000)
        for name in MODELS
    ]
    for case in (*sized, FORMULA, *WIDE):
        print_comparison(case, cold_times, drag_times, slider_times)


FRESH_PROCESS = """
import pickle, resource, sys, time
from svmgui import fit
X, y, settings, drags = pickle.load(sys.stdin.buffer)
result, times = None, []
for _ in range(1 + drags):
    began = time.process_time()
    result = fit(X, y, start=result, **settings)
    times.append((time.process_time() - began) * 1000)
    if drags:
        X = X.copy()
        X[next(point for point in result.support if not result.at_bound[point]), 0] += 0.02
print(result.status, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, *times)
"""


def in_fresh_process(case, drags=0):
    """The last status, the peak memory in MB, and the ms of the first fit and of each drag after it."""
    status, memory, *times = subprocess.check_output(
        [sys.executable, "-c", FRESH_PROCESS],
        input=pickle.dumps((*case.data(), case.settings, drags)),
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    ).split()
    return status.decode(), int(memory), [*map(float, times)]


def print_first():
    heading("The first fit of a process", "scikit-learn", "From nothing", "First drag", "Later drags")
    peer, runs = peer_time(FIRST, *FIRST.data()), [in_fresh_process(FIRST, 10) for _ in range(3)]
    assert all(status == "optimal" for status, _, _ in runs)
    times = np.array([times for _, _, times in runs])
    row(FIRST.title, ms_text(peer), *(cell(part, peer) for part in (times[:, 0], times[:, 1], times[:, 2:])))


def print_large():
    heading("Case", "Status", "Seconds", "Peak memory, MB")
    for case in LARGE:
        status, memory, (ms,) = in_fresh_process(case)
        row(case.title, status, f"{ms / 1000:.2f}", memory)


def peer_verdict(X, y, settings, tolerance, allowed):
    try:
        with warnings.catch_warnings(action="ignore"):
            peer = svm.SVC(tol=tolerance, max_iter=300_000, **{"coef0": 1.0} | settings).fit(X, y)
    except ValueError:
        return "unsure"
    alpha = np.zeros(len(y))
    alpha[peer.support_] = np.abs(peer.dual_coef_[0])
    if oracle.kkt_breach(X, y, alpha, peer.intercept_[0], **settings) <= allowed:
        return "right"
    return "unsure" if peer.fit_status_ else "wrong"


def our_verdicts(cases):
    return np.array([awkward.verdict(*case) for case in cases])


def verdict_row(*titles, verdicts):
    row(*titles, f"{len(verdicts):,}", *(f"{np.mean(verdicts == kind):.1%}" for kind in VERDICTS))


def print_exactness():
    cases = [("c-svc", *awkward.case(seed)) for seed in range(1800)]
    soft = [case for case in cases if case[3]["C"] < math.inf]
    ordinary = np.array([np.abs(X).max() < 10 and settings["C"] <= 10 for _, X, _, settings in soft])
    found = {"svmgui | 10⁻⁶": our_verdicts(soft)} | {
        title: np.array([peer_verdict(*case[1:], *limits) for case in soft])
        for title, limits in {
            "LIBSVM, its default | 10⁻³": (1e-3, 1e-3),
            "LIBSVM, tol = 10⁻⁷ | 10⁻⁶": (1e-7, 1e-6),
        }.items()
    }
    heading("Sets", "Solver", "Breach allowed", "Count", *VERDICTS.values())
    for title, among in (("Ordinary", ordinary), ("Extreme", ~ordinary)):
        for solver, verdicts in found.items():
            verdict_row(title, solver, verdicts=verdicts[among])
    verdict_row(
        "Hard margin",
        "svmgui | 10⁻⁶",
        verdicts=our_verdicts(case for case in cases if case[3]["C"] == math.inf),
    )


def print_methods():
    heading("Sets", "Count", *VERDICTS.values())
    cases = [awkward.family_case(seed) for seed in range(2700)]
    found, within = our_verdicts(cases), [awkward.within_doubles(*case) for case in cases]
    for method in awkward.METHODS:
        verdict_row(METHODS[method].title, verdicts=found[[case[0] == method for case in cases]])
    verdict_row("All", verdicts=found)
    verdict_row("Terms below 10¹⁰", verdicts=found[within])


TABLES = {
    "large": print_large,  # first, since a child's peak memory starts from its parent's
    "family": print_family,
    "sizes": print_sizes,
    "first": print_first,
    "exactness": print_exactness,
    "methods": print_methods,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; all by default")
    names = parser.parse_args().tables or TABLES
    with threadpool_limits(1):
        for name in names:
            TABLES[name]()
