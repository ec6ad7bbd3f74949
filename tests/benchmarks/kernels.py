"""Processor time for formulas and texts: python -m tests.benchmarks.kernels"""

import time

import numpy as np

from svmgui.document import edits
from svmgui.document.datasets import generate
from svmgui.document.settings import Settings, kernel_setting
from svmgui.document.solution import solve

KERNELS = (
    "rbf",
    "exp(-gamma * dist(x, z)^2)",
    "exp(-gamma * dist(x, z))",
    "rbf(x, z) + linear(x, z)",
    "exp(-gamma * sum(sin(x - z)^2))",
    "exp(2 * gamma * dot(x, z) - gamma * dot(x, x) - gamma * dot(z, z))",  # RBF, but not proved valid
)
GRID = np.random.default_rng(0).normal(size=(360 * 360, 2))


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), 1000 * (time.process_time() - start)


def drag(kernel, n):
    """The median refit while a support vector moves, and f on the finest grid."""
    document = edits.configure(generate("moons", n), **kernel_setting(kernel))
    solution, times = solve(document), []
    point = solution.fit.support[:1]
    for _ in range(30):
        document = edits.shift(document, point, (0.01, 0.01))
        solution, spent = timed(solve, document, solution)
        times.append(spent)
    grid = timed(solution.fit.sketch, GRID)[1]
    print(f"{n:5} {np.median(times):7.1f} ms a refit, {grid:5.0f} ms a grid  {solution.status}  {kernel}")


def texts(letters, **settings):
    """2,000 random texts of 200 letters, with a motif in half of them."""
    rng = np.random.default_rng(settings.get("k", 0))
    rows, labels = rng.choice(list(letters), (2000, 200)), np.arange(2000) % 2
    rows[::2, 50:59] = list(" gattaca ")
    solution, spent = timed(
        solve, edits.new(labels=labels, texts=map("".join, rows), settings=Settings(**settings))
    )
    print(f"{len(set(letters)):2} letters {spent:7.0f} ms  {solution.status}  {settings}")


if __name__ == "__main__":
    for n in (200, 2000):
        for kernel in KERNELS:
            drag(kernel, n)
    for letters in ("acgt", "abcdefghijklmnopqrstuvwxyz     "):
        for k in (1, 3, 5, 8):
            texts(letters, kernel="spectrum", k=k)
    texts(letters, kernel="words")
