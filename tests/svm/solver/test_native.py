"""The C library: its answers, its boundary and its absence. CI also runs these under the sanitizers."""

import ctypes
import math
import os
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import svmgui
from svmgui.svm.arrays import never_cancel
from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.solver import driver, native
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.native import calls, rounds
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import space_of
from tests import awkward

FORMULA = "1 / (1 + 2 * dist(x, z)^2)"
# Columns and settings that reach each source of kernel values.
SOURCES = {
    "features": (2, {"kernel": "poly"}),
    "many features": (12, {"kernel": "linear"}),
    "gaussian": (2, {"kernel": "rbf", "gamma": 5}),
    "wide gaussian": (12, {"kernel": "rbf", "gamma": 0.1}),
    "matrix": (120, {"kernel": "rbf", "gamma": 0.01}),
    "caller": (2, {"kernel": FORMULA}),
}


class Cancelled(Exception):
    pass


def points(n, m=2, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, m))
    y = np.where(np.sin(2 * X[:, 0]) + X[:, 1] + rng.normal(0, 0.4, n) > 0, 1.0, -1.0)
    y[:2] = 1, -1
    return X, y


def unsolved(n, kernel, checkpoint=never_cancel):
    """A C-SVC with C = 10, at β = 0."""
    X, y = points(n)
    problem = Problem(n, y, y, np.full(n, 10.0), 10.0)
    return Dual(space_of(X, kernel, checkpoint), problem, np.zeros(n), np.zeros(n))


def cold_and_dragged(method, X, y, settings):
    cold, moved = awkward.fit(method, X, y, **settings), X.copy()
    moved[cold.support[0]] += 0.05
    return cold, awkward.fit(method, moved, y, start=cold, **settings)


@pytest.fixture
def load(monkeypatch):
    """Loads the library again, from a given file."""

    def forget():
        native.library.cache_clear()
        native.function.cache_clear()

    def from_file(path):
        monkeypatch.setenv("SVMGUI_LIBRARY", str(path))
        forget()

    yield from_file
    forget()


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("method", awkward.METHODS)
def test_it_agrees_with_the_quadprog_working_set(method, source, monkeypatch):
    m, settings = SOURCES[source]
    X, y = points(157, m)
    X, y = X + 0.5, y + X[:, 0] * method.endswith("svr")
    settings = settings | ({} if method in ("c-svc", "epsilon-svr") else {"nu": 0.6})
    fits = cold_and_dragged(method, X, y, settings)
    monkeypatch.setattr(native, "library", lambda: None)
    for fit, expected in zip(fits, cold_and_dragged(method, X, y, settings), strict=True):
        assert fit.status == expected.status == "optimal"
        assert fit.values == pytest.approx(expected.values, abs=1e-5)


@pytest.mark.parametrize("n", [2, 3, 7, 8, 9, 15, 16, 17, 33, 129, 2500, 2501])
def test_it_needs_no_finisher_at_the_edges_of_its_strips_and_tiles(n):
    dual = unsolved(n, Gaussian(2.0))
    assert rounds.approach(dual, 400)
    dual.rescore()
    assert dual.settled and abs(dual.beta.sum()) < 1e-9


@pytest.mark.parametrize(
    ("n", "settings"),
    [
        (2700, {"kernel": FORMULA}),  # too many rows to keep
        (2700, {"kernel": "linear"}),
        (3300, {"kernel": "rbf", "gamma": 300, "C": 10}),  # too many free variables for one round
        (200, {"kernel": "rbf", "gamma": 50, "C": math.inf}),
        (200, {"kernel": "rbf", "gamma": 1e4}),  # too narrow for a product
    ],
)
def test_large_and_extreme_fits_are_certified(n, settings):
    assert [fit.status for fit in cold_and_dragged("c-svc", *points(n), settings)] == ["optimal"] * 2


def test_awkward_sets_are_never_claimed_wrongly():
    assert "wrong" not in [awkward.verdict(*awkward.family_case(seed)) for seed in range(90)]


@pytest.mark.parametrize(("n", "gamma"), [(300, 2.0), (2600, 2.0), (2600, 100.0)])
def test_rbf_scores_are_within_their_stated_rounding(n, gamma):
    space, rng = unsolved(n, Gaussian(gamma)).space, np.random.default_rng(1)
    chosen, weights = rng.choice(n, 37), rng.normal(size=37)
    expected = np.exp(-gamma * np.square(space.X[:, None] - space.X[chosen]).sum(axis=2)) @ weights
    assert np.abs(space.scores(chosen, weights) - expected).max() <= space.rounding(chosen, weights)


@pytest.mark.skipif("SVMGUI_LIBRARY" in os.environ, reason="one build was chosen")
def test_every_instruction_set_of_this_processor_gives_the_answer(load):
    X, y = points(400)
    best, expected = Path(native.library()._name), svmgui.fit(X, y, "rbf", 10, 20)
    assert best.stem == f"level{native.library().instruction_level()}"
    for level in range(native.library().instruction_level()):
        load(best.with_stem(f"level{level}"))
        fit = svmgui.fit(X, y, "rbf", 10, 20)
        assert fit.status == "optimal" and fit.values == pytest.approx(expected.values, abs=1e-5)


@pytest.mark.parametrize(
    "array",
    [
        np.zeros((3, 4), np.float32),
        np.zeros((3, 4), np.int64),
        np.zeros((3, 4), np.dtype(float).newbyteorder()),
        np.zeros((3, 5)),
        np.zeros(12),
        np.zeros((4, 3)).T,
        np.zeros((3, 8))[:, ::2],
        np.zeros(97, np.uint8)[1:].view(float).reshape(3, 4),
    ],
)
def test_an_array_of_another_type_or_layout_is_refused(array):
    with pytest.raises(TypeError, match="C needs contiguous float64"):
        native.doubles(array, 3, 4)


def test_a_read_only_array_may_be_read_but_not_written():
    array = np.zeros(3)
    assert native.doubles(array, 3, written=True) == array.ctypes.data
    array.flags.writeable = False
    assert native.doubles(array, 3) == array.ctypes.data
    with pytest.raises(TypeError, match="read-only"):
        native.doubles(array, 3, written=True)


def test_sizes_and_indices_that_do_not_fit_are_refused():
    dual = unsolved(50, Gaussian(2.0))
    for point in (-1, 50):
        with pytest.raises(IndexError):
            calls.gaussian_scores(dual.space, dual.space.left, np.array([point]), np.ones(1))
    with pytest.raises(TypeError):
        rounds.approach(dual, 1, np.zeros(49))
    dual.space = unsolved(49, Gaussian(2.0)).space
    with pytest.raises(TypeError):
        rounds.approach(dual, 1)


def test_the_job_has_one_size_in_c_and_in_python():
    assert native.function("job_size", native.COUNT)() == ctypes.sizeof(calls.Job)


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1e308])
def test_values_that_are_not_a_kernels_do_not_stop_it_returning(bad):
    dual = unsolved(150, Gaussian(2.0))
    dual.space.matrix = dual.space.block(np.arange(150))
    dual.space.matrix[::7, ::3] = bad
    rounds.approach(dual, 50)
    assert not np.any((dual.beta < dual.low) | (dual.beta > dual.high))


@pytest.mark.parametrize("error", [Cancelled, KeyboardInterrupt])
@pytest.mark.parametrize("gamma", [50.0, 1e4], ids=["values from C", "values from Python"])
@pytest.mark.parametrize("allowed", [1, 2, 3])
def test_cancelling_stops_it_at_once_and_leaves_the_dual_as_it_was(allowed, gamma, error):
    asked = []

    def checkpoint():
        asked.append(True)
        if len(asked) > allowed:
            raise error

    dual = unsolved(2000, Gaussian(gamma), checkpoint)
    with pytest.raises(error):
        rounds.approach(dual, 400)
    assert len(asked) == allowed + 1 and not dual.beta.any() and not dual.scores.any()


def test_other_threads_run_during_a_call(monkeypatch):
    """With the switch interval out of reach, the other thread can run only if the call releases the lock."""
    go, ran, run = threading.Event(), threading.Event(), calls.Job.run
    monkeypatch.setattr(calls.Job, "run", lambda *arguments: go.set() or (run(*arguments), ran.is_set()))
    other, interval = threading.Thread(target=lambda: go.wait() and ran.set()), sys.getswitchinterval()
    other.start()
    sys.setswitchinterval(100)
    try:
        assert rounds.approach(unsolved(2000, Gaussian(50.0)), 400) == (True, True)
    finally:
        sys.setswitchinterval(interval)
        go.set()
        other.join()


def test_fits_on_threads_equal_fits_one_by_one():
    def beta(job):
        m, settings = job
        return svmgui.fit(*points(400, m), **settings).beta.tolist()

    jobs = [*SOURCES.values()] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(beta, jobs)) == [*map(beta, jobs)]


@pytest.mark.parametrize("source", SOURCES)
def test_earlier_fits_change_no_bit_of_the_answer(source):
    m, settings = SOURCES[source]
    calls._spare_workspaces.clear()
    first = svmgui.fit(*points(300, m), **settings)
    svmgui.fit(*points(900, seed=1), "rbf", 10, 30)
    for workspace in calls._spare_workspaces:
        workspace[:] = math.nan
    assert svmgui.fit(*points(300, m), **settings).beta.tolist() == first.beta.tolist()


def test_the_first_fit_after_loading_runs_in_c(load, monkeypatch):
    load(native.library()._name)
    monkeypatch.setattr(driver, "refine", lambda *_: pytest.fail("the working set was needed"))
    assert svmgui.fit(*points(500), "rbf", gamma=50).status == "optimal"


@pytest.mark.parametrize("content", [None, b"", b"not a library" * 99], ids=["missing", "empty", "damaged"])
def test_without_the_library_fits_are_the_same_after_one_warning(content, load, tmp_path):
    X, y = points(200)
    expected = svmgui.fit(X, y, "rbf")
    if content is not None:
        (tmp_path / "library").write_bytes(content)
    load(tmp_path / "library")
    with warnings.catch_warnings(record=True, action="always") as caught:
        fits = [svmgui.fit(X, y, "rbf") for _ in range(2)]
    assert len(caught) == 1 and "slower" in str(caught[0].message)
    assert all(fit.status == "optimal" and fit.beta == pytest.approx(expected.beta, abs=1e-5) for fit in fits)
