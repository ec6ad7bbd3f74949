"""Leave-one-out against refitting with scikit-learn, in CPU time: python -m tests.benchmarks.validation"""

import argparse
import time

import numpy as np
from sklearn.datasets import make_classification, make_moons
from sklearn.svm import SVC, NuSVC
from threadpoolctl import threadpool_limits

from svmgui.svm.analysis.cross_validate import cross_validate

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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="refit for every nth point, and scale that time")
    every = parser.parse_args().every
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
    with threadpool_limits(1):
        main()
