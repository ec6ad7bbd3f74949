"""The tables of resources/docs/evaluation.md: python -m tests.benchmarks.validation [--threads]"""

import argparse
import os
import time
from unittest import mock

import numpy as np
from sklearn.datasets import make_classification, make_moons
from sklearn.svm import SVC, NuSVC
from threadpoolctl import threadpool_limits

from svmgui import cross_validate, fit_classes
from svmgui.svm import parallel
from svmgui.svm.analysis.grid_search import grid_search
from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.methods.model import Model
from svmgui.svm.progress import last_of
from svmgui.svm.ranges import Range

N = 1_000
MOONS = make_moons(N, noise=0.3, random_state=0)
CASES = {
    "moons, C = 1, γ = 2": (MOONS, {"C": 1.0, "gamma": 2.0}),
    "moons, C = 10, γ = 2": (MOONS, {"C": 10.0, "gamma": 2.0}),
    "moons, C = 0.01, γ = 2": (MOONS, {"C": 0.01, "gamma": 2.0}),
    "moons, C = 10, γ = 50": (MOONS, {"C": 10.0, "gamma": 50.0}),
    "moons, ν = 0.3, γ = 2": (MOONS, {"nu": 0.3, "gamma": 2.0}),
    "clean moons, C = 10, γ = 2": (make_moons(N, noise=0.1, random_state=0), {"C": 10.0, "gamma": 2.0}),
    "30 features, C = 10": (make_classification(N, 30, random_state=0), {"C": 10.0, "gamma": 1 / 30}),
}


def on_threads(count):
    return mock.patch.dict(os.environ, OMP_NUM_THREADS=str(count))


def print_threads():
    """By the wall clock, so the cores must be idle. The best of three."""
    X, y = make_moons(5000, noise=0.3, random_state=0)
    table, classes = make_classification(4000, 30, n_informative=15, n_classes=4, random_state=0)
    grid = {Range("C", 0.01, 1e4): 7, Range("gamma", 0.01, 1000): 6}
    cases = {
        "4 classes, 4,000 × 30": lambda: fit_classes(table, classes, kernel="rbf", C=10, gamma=1 / 150),
        "5 folds, 5,000 points, γ = 50": lambda: cross_validate(X, y, 5, "rbf", C=10, gamma=50),
        "42 cells, 1,000 points": lambda: last_of(
            grid_search(Model(Gaussian()), (*MOONS, None), None, grid, 5, N)
        ),
    }
    for name, work in cases.items():
        times = {1: [], parallel.cores(): []}
        for count in list(times) * 3:
            began = time.perf_counter()
            with on_threads(count):
                work()
            times[count].append(time.perf_counter() - began)
        print(f"{name:32}", ", ".join(f"{min(each):.2f} s on {count}" for count, each in times.items()))


def print_leave_one_out(every):
    """Against refitting with scikit-learn, in CPU time."""
    for name, ((X, y), settings) in CASES.items():
        began = time.process_time()
        result = cross_validate(X, y, "loo", "rbf", **settings)
        ours, began = time.process_time() - began, time.process_time()
        peer, points = (NuSVC if "nu" in settings else SVC)(**settings), np.arange(0, N, every)
        predictions = [peer.fit(np.delete(X, at, 0), np.delete(y, at)).predict(X[[at]])[0] for at in points]
        theirs = (time.process_time() - began) * N / len(points)
        differing = np.count_nonzero(result.predictions[points] != predictions)
        print(
            f"{name:28} {ours:6.3f} s against {theirs:5.1f} s: {theirs / ours:4.0f}×; "
            f"{result.status}, {result.errors} errors, {differing} of {len(points)} predictions differ"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="refit for every nth point, and scale that time")
    parser.add_argument("--threads", action="store_true", help="compare one thread with all cores instead")
    options = parser.parse_args()
    with threadpool_limits(1):
        if options.threads:
            print_threads()
        else:
            with on_threads(1):
                print_leave_one_out(options.every)
