"""Independent fits on threads. The solver's C and numpy's BLAS release the GIL, so large fits overlap.

A job never knows whether it has a thread of its own, so its result cannot depend on the number of cores.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from svmgui.svm.arrays import Cancelled, Checkpoint

Item = TypeVar("Item")
Result = TypeVar("Result")

# The smaller a fit, the more of its time is Python's. More threads would only fight the window for the GIL.
POINTS_PER_THREAD = 500
_MEMORY = 600_000_000  # bytes of kernel values, in all the fits that are in memory at once
_MEMORY_OF_ONE = 200_000_000  # the most that one fit holds, as a matrix or as a cache
_POLL_SECONDS = 0.005
_nested = ContextVar("nested", default=False)  # whether the cores are already taken by an outer call


def cores() -> int:
    """Those that this process may use, or fewer if OMP_NUM_THREADS says so."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    limit = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(count, int(limit) or count) if limit.isdecimal() else count


def _room_for(points: int) -> int:
    """How many fits of so many points may be in memory at once."""
    return _MEMORY // min(8 * points**2, _MEMORY_OF_ONE)


def results(
    job: Callable[[Item, Checkpoint], Result], items: Iterable[Item], points: int, checkpoint: Checkpoint
) -> Iterator[Result]:
    """`job(item, checkpoint)` for each item, in order. Each job fits about so many points.

    Items are drawn only a little ahead of the results. They are drawn, and `checkpoint` is called, on the
    caller's thread alone. An exception, or closing the iterator, cancels the jobs that still run.
    """
    threads = points // POINTS_PER_THREAD
    if threads > 1:
        alone = isinstance(items, Sized) and len(items) < 2
        threads = 1 if alone or _nested.get() else min(threads, cores())
    if threads < 2:
        return (job(item, checkpoint) for item in items)
    ahead = min(2 * threads, _room_for(points))  # more than threads, so that a slow job leaves no core idle
    return _on_threads(job, iter(items), checkpoint, threads, ahead)


def _on_threads(
    job: Callable[[Item, Checkpoint], Result],
    items: Iterator[Item],
    checkpoint: Checkpoint,
    threads: int,
    ahead: int,
) -> Iterator[Result]:
    """At most `ahead` jobs are waiting, running or finished but not yet handed over."""
    from concurrent.futures import Future, ThreadPoolExecutor, wait  # slow to import, and seldom needed

    stopped = threading.Event()

    def job_checkpoint() -> None:
        if stopped.is_set():
            raise Cancelled

    context = copy_context()  # it carries numpy's error state to the threads
    context.run(_nested.set, True)
    # A pool of its own, so that a long search never makes a drag's fit wait in a queue.
    pool = ThreadPoolExecutor(threads, "svmgui fit")
    submitted: deque[Future[Result]] = deque()

    def submit_more() -> None:
        for item in islice(items, ahead - len(submitted)):
            submitted.append(pool.submit(copy_context().run, job, item, job_checkpoint))

    with _BLAS.on_one_thread():
        try:
            context.run(submit_more)
            while submitted:
                checkpoint()
                if wait([submitted[0]], _POLL_SECONDS).done:
                    yield submitted.popleft().result()
                    context.run(submit_more)
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)


class _BlasLimit:
    """Keeps BLAS from starting threads on top of ours. The limit is the whole process's, so it is counted."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._holders = 0
        self._limiter: Any = None

    @contextmanager
    def on_one_thread(self) -> Iterator[None]:
        with self._lock:
            if not self._holders:
                self._limiter = _blas_libraries().limit(limits=1)
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._limiter.restore_original_limits()


@cache
def _blas_libraries() -> Any:
    """Finding them takes milliseconds."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


_BLAS = _BlasLimit()
