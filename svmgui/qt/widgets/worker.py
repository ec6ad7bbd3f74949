"""Work off the window's thread: one job runs, and one waits until a newer one replaces it."""

import threading
import time
import weakref
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from svmgui.svm.arrays import Cancelled, Checkpoint

Job = Callable[[Checkpoint], Any]
"""Returns its result; or returns an iterator, whose items are results as they grow."""

PATIENCE = 0.25  # seconds for which an outdated job may still finish and be shown
_PROGRESS_SECONDS = 0.15
_LINGER_SECONDS = 2.0


class Worker(QObject):
    """A thread for one kind of job, which delivers each result on the window's thread."""

    done = Signal(object)
    failed = Signal(Exception)
    _posted = Signal()
    _all: ClassVar["weakref.WeakSet[Worker]"] = weakref.WeakSet()

    def __init__(self) -> None:
        super().__init__()
        self._state = threading.Condition()
        self._thread: threading.Thread | None = None
        self._pending: Job | None = None
        self._running = self._outdated = self._dropped = False
        self._began = 0.0
        self._outcome: tuple[Any] | Exception | None = None
        self._partial: tuple[Any] | None = None  # the running job's newest result, if not yet posted
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._all.add(self)

    @property
    def idle(self) -> bool:
        """Whether every result has been delivered."""
        with self._state:
            return not (self._running or self._pending or self._outcome)

    def submit(self, job: Job, outdates: bool = True) -> None:
        with self._state:
            self._pending = job
            self._outdated |= outdates
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="svmgui worker", daemon=True)
                self._thread.start()
            self._state.notify_all()

    def cancel(self) -> None:
        """Nothing that was submitted so far will be delivered."""
        with self._state:
            self._pending = self._outcome = None
            self._dropped = True

    def wait(self, seconds: float | None) -> bool:
        """Deliver the result now if it comes in time."""
        with self._state:
            finished = self._state.wait_for(lambda: not (self._running or self._pending), seconds)
        self._deliver()
        return finished

    def deliver_partial(self) -> None:
        """Deliver what the running job has yielded so far, without waiting for its next step."""
        with self._state:
            partial, self._partial = self._partial, None
            if self._running and not self._dropped:
                self._outcome = partial or self._outcome
        self._deliver()

    @classmethod
    def finish_all(cls) -> None:
        """A thread that is still computing when Python exits can abort the process."""
        workers = list(cls._all)
        for worker in workers:
            worker.cancel()
        for worker in workers:
            worker.wait(None)

    @classmethod
    def release_all(cls) -> list["Worker"]:
        """For the caller to delete, once no window is left."""
        workers = list(cls._all)
        cls._all.clear()
        return workers

    def _checkpoint(self) -> None:
        if self._dropped or (self._outdated and time.monotonic() - self._began > PATIENCE):
            raise Cancelled

    def _serve(self) -> None:
        while job := self._next_job():
            self._run(job)
            del job  # or its data would live while the thread lingers

    def _run(self, job: Job) -> None:
        try:
            with np.errstate(all="ignore"):  # overflow shows as a result that is not certified
                result = job(self._checkpoint)
                if isinstance(result, Iterator):
                    result = self._follow(result)
            self._post((result,))
        except Cancelled:
            pass
        except Exception as error:
            self._post(error)

    def _next_job(self) -> Job | None:
        with self._state:
            self._running, self._partial = False, None
            self._state.notify_all()
            if not self._state.wait_for(lambda: self._pending, _LINGER_SECONDS):
                self._thread = None
                return None
            job, self._pending = self._pending, None
            self._running, self._outdated, self._dropped, self._began = True, False, False, time.monotonic()
            return job

    def _follow(self, results: Iterator[Any]) -> Any:
        result, due = None, self._began + PATIENCE
        for result in results:
            self._checkpoint()
            self._partial = (result,)
            if time.monotonic() > due:
                self._post((result,))
                due = time.monotonic() + _PROGRESS_SECONDS
        return result

    def _post(self, outcome: tuple[Any] | Exception) -> None:
        with self._state:
            self._partial = None
            if self._dropped:
                return
            self._outcome = outcome
        self._posted.emit()

    def _deliver(self) -> None:
        with self._state:
            outcome, self._outcome = self._outcome, None
        if isinstance(outcome, Exception):
            self.failed.emit(outcome)
        elif outcome:
            self.done.emit(outcome[0])
