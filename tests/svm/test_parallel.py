import itertools
import threading

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from threadpoolctl import threadpool_info, threadpool_limits

import svmgui
from svmgui.svm import parallel
from svmgui.svm.analysis.grid_search import grid_search
from svmgui.svm.analysis.validation import validating
from svmgui.svm.arrays import Cancelled, never_cancel
from svmgui.svm.kernels.gaussian import Gaussian
from svmgui.svm.methods import predictor
from svmgui.svm.methods.model import Model
from svmgui.svm.ranges import Range

LARGE = 3 * parallel.POINTS_PER_THREAD
PATIENCE = 20  # seconds; only a test that fails waits so long
X, Y = make_blobs(120, centers=4, cluster_std=3, random_state=0)


@pytest.fixture
def three_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 3)


def thread_of(*_):
    return threading.current_thread()


def run(job, items, points=LARGE, checkpoint=never_cancel):
    return list(parallel.results(job, items, points, checkpoint))


def until_cancelled(checkpoint):
    for _ in range(PATIENCE * 1000):
        checkpoint()
        threading.Event().wait(0.001)
    pytest.fail("the job was not cancelled")


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_jobs_run_at_once_and_their_results_keep_their_order(three_cores):
    meeting = threading.Barrier(3, timeout=PATIENCE)

    def job(item, _):
        meeting.wait()
        return item

    assert run(job, range(9)) == list(range(9))


def test_small_fits_and_single_jobs_stay_on_the_callers_thread(three_cores):
    assert {*run(thread_of, range(4), 999), *run(thread_of, [0]), *run(thread_of, [], 0)} == {thread_of()}


@pytest.mark.parametrize(
    ("limit", "most"), [("1", 1), ("1,4", 1), ("999", None), ("0", None), ("many", None)]
)
def test_omp_num_threads_limits_the_cores(monkeypatch, limit, most):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    everything = parallel.cores()
    monkeypatch.setenv("OMP_NUM_THREADS", limit)
    assert parallel.cores() == (most or everything)
    assert most is None or set(run(thread_of, range(4))) == {thread_of()}


def test_nested_work_starts_no_more_threads(three_cores):
    def stays(*_):
        return set(run(thread_of, range(3))) == {thread_of()}

    assert all(run(stays, range(8)))
    assert all(run(lambda item, _: item, (stays() for _ in range(8))))
    assert not stays()


@pytest.mark.parametrize(("points", "ahead"), [(1000, 4), (LARGE, 6), (3000, 6), (20_000, 3)])
def test_few_jobs_are_in_memory_at_once(three_cores, points, ahead):
    items = itertools.count()
    results = parallel.results(lambda item, _: item, items, points, never_cancel)
    assert [next(results), next(results)] == [0, 1] and next(items) == ahead + 1
    results.close()


def test_the_checkpoint_is_called_on_the_callers_thread_and_stops_every_job(three_cores):
    callers, before, began = set(), set(threading.enumerate()), threading.Event()

    def job(_, checkpoint):
        began.set()
        until_cancelled(checkpoint)

    def checkpoint():
        callers.add(thread_of())
        if began.is_set():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(job, range(50), checkpoint=checkpoint)
    assert callers == {thread_of()} and set(threading.enumerate()) <= before


def test_an_error_or_a_closed_iterator_stops_the_other_jobs(three_cores):
    before = set(threading.enumerate())

    def job(item, checkpoint):
        return until_cancelled(checkpoint) if item is None else 1 / item

    with pytest.raises(ZeroDivisionError):
        run(job, [1, 0, None, None])
    results = parallel.results(job, [1, None, None], LARGE, never_cancel)
    assert next(results) == 1
    results.close()
    assert set(threading.enumerate()) <= before


def test_jobs_keep_numpys_error_state_and_blas_is_limited_only_meanwhile(three_cores):
    with threadpool_limits(2), np.errstate(over="ignore"):
        parallel._blas_libraries.cache_clear()
        before = blas_threads()
        first, second = (
            parallel.results(lambda *_: np.geterr()["over"], range(2), LARGE, never_cancel) for _ in range(2)
        )
        assert next(first) == next(second) == "ignore"
        first.close()
        assert blas_threads() <= {1}
        second.close()
        assert blas_threads() == before


def classes(strategy, kernel):
    fit = svmgui.fit_classes(X, Y, strategy, kernel, gamma=0.1)
    moved = svmgui.fit_classes(X + np.eye(*X.shape), Y, strategy, kernel, gamma=0.1, start=fit)
    return np.hstack([fit.values(X), moved.values(X)])


def searched():
    counts = {Range("C", 0.1, 10): 3, Range("gamma", 0.01, 1): 2}
    searches = list(grid_search(Model(Gaussian()), (X, Y, None), (X, Y), counts, 3, 1000))
    assert [len(search.trials) for search in searches] == list(range(7))
    return np.array([trial[1:] for trial in searches[-1].trials])


@pytest.mark.parametrize(
    "work",
    [
        lambda: classes("ovo", "rbf"),
        lambda: classes("ovr", "poly"),
        lambda: classes("ovr", "sigmoid"),
        lambda: svmgui.cross_validate(X, Y, 5, "rbf").values,
        lambda: svmgui.cross_validate(X[:30], Y[:30] % 2, "loo", "sigmoid", gamma=0.01).values,
        searched,
    ],
    ids=["pairs", "one against the rest", "indefinite", "folds", "leave-one-out", "grid"],
)
def test_results_are_the_same_to_the_last_bit_on_any_number_of_cores(monkeypatch, work):
    threads, fit_machine = set(), predictor.fit_machine

    def watched(*arguments):
        threads.add(thread_of())
        return fit_machine(*arguments)

    monkeypatch.setattr(predictor, "fit_machine", watched)
    monkeypatch.setattr(parallel, "POINTS_PER_THREAD", 1)
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    alone = work()
    assert threads == {thread_of()}
    monkeypatch.setattr(parallel, "cores", lambda: 4)
    np.testing.assert_array_equal(work(), alone)
    assert len(threads) > 1


def test_folds_on_threads_report_progress_and_can_be_cancelled(monkeypatch, three_cores):
    whole = svmgui.fit_classes(X, Y, kernel="rbf")
    monkeypatch.setattr(parallel, "POINTS_PER_THREAD", 1)
    assert list(validating(whole, Y, None, 4, never_cancel)) == [0, 0.25, 0.5, 0.75]

    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        list(validating(whole, Y, None, 4, cancel))
