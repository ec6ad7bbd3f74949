"""The calls into the C solver: the `Job` of solver.h, its workspace, and the answers to its requests."""

import ctypes
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.solver.native import ADDRESS, COUNT, NUMBER, doubles, function, integers

if TYPE_CHECKING:
    from svmgui.svm.solver.spaces.general import Space

_MAX_SPARE = 200_000_000  # bytes of a workspace that is kept, most of which are never touched
_spare_workspaces: list[Array] = []  # touching fresh memory would take as long as a small fit


class Source(IntEnum):
    """Where the values of K come from."""

    MATRIX = 0
    FEATURES = 1
    GAUSSIAN = 2
    CALLER = 3


class Request(IntEnum):
    """What the C asks of its caller."""

    GO_ON = 0
    BLOCK = 1
    ROWS = 2
    SCORES = 3


@ctypes.CFUNCTYPE(None, ctypes.py_object, COUNT, ctypes.POINTER(COUNT), COUNT, ADDRESS, ADDRESS)
def _ask(job: "Job", request: int, points: Any, count: int, given: int, out: int) -> None:
    """An exception cannot pass through C. It is kept, and `Job.run` raises it when the C has stopped."""
    try:
        job.space.checkpoint()
        if request != Request.GO_ON:
            chosen = np.array(points[:count])
            if request == Request.BLOCK:
                _view(out, count * count)[:] = job.space.block(chosen).ravel()
            elif request == Request.ROWS:
                stride = -(-job.n // 8) * 8  # `padded` in solver.h
                _view(out, count * stride).reshape(count, stride)[:, : job.n] = job.space.rows(chosen)
            else:
                _view(out, job.n)[:] += job.space.scores(chosen, _view(given, count))
        job.answered = True
    except BaseException as error:
        job.error = error


_ASK = ctypes.cast(_ask, ADDRESS).value


def _view(address: int, count: int) -> Array:
    return np.frombuffer(memoryview((NUMBER * count).from_address(address)))


class Job(ctypes.Structure):
    """All that one call is given and gives back. solver.h explains the fields."""

    _fields_ = (
        *((name, COUNT) for name in ("source", "n", "depth")),
        *((name, ADDRESS) for name in ("table", "order", "scores", "workspace")),
        ("workspace_bytes", COUNT),
        *((name, ADDRESS) for name in ("ask", "caller")),
        *((name, COUNT) for name in ("answered", "variables", "groups")),
        *((name, ADDRESS) for name in ("p", "low", "high", "sides", "norms", "beta")),
        *((name, NUMBER) for name in ("amplification", "unit", "rounding", "spent")),
        *((name, COUNT) for name in ("hard", "stopped")),
    )
    error: BaseException | None = None

    def __init__(self, space: "Space", source: Source, table: Array | None, scores: Array) -> None:
        _check_layout()
        n = len(space.X)
        self.space, self.source, self.n = space, source, n
        self.held = table, scores  # an address alone keeps no array alive
        self.scores, self.ask, self.caller = doubles(scores, n, written=True), _ASK, id(self)
        if table is not None:
            self.depth = n if source is Source.MATRIX else len(table)
            self.table = doubles(table, self.depth, n)
        if source is Source.GAUSSIAN and space.order is not None:
            self.order = integers(space.order, n)

    def run(self, call: Callable[..., bool], workspace_bytes: int, *arguments: int | None) -> bool:
        """Call a function of the library whose first argument is the job."""
        workspace = _workspace(workspace_bytes // 8)
        self.workspace = doubles(workspace, len(workspace), written=True)
        self.workspace_bytes = workspace_bytes
        result = call(ctypes.addressof(self), *arguments)
        if workspace.nbytes <= _MAX_SPARE:
            _spare_workspaces.append(workspace)
        if self.stopped:  # with no error, Ctrl+C came just as `_ask` was entered
            raise self.error or KeyboardInterrupt
        return result


@cache
def _check_layout() -> None:
    if function("job_size", COUNT)() != ctypes.sizeof(Job):
        raise RuntimeError("The C library was built from other sources. Run native/build.py.")


def _workspace(size: int) -> Array:
    """So many doubles, for one thread alone."""
    try:
        spare = _spare_workspaces.pop()
    except IndexError:
        return np.empty(size)
    return spare if len(spare) >= size else np.empty(size)


def gaussian_scores(space: "Space", left: Array, points: Array, weights: Array) -> Array:
    """(n,): K[:, points] @ weights, from an RBF space's `left`."""
    count, scores = len(points), np.zeros(len(space.X))
    points, weights = np.ascontiguousarray(points, np.int64), np.ascontiguousarray(weights, float)
    job = Job(space, Source.GAUSSIAN, left, scores)
    size = function("scores_workspace_size", COUNT, COUNT, COUNT)(count, len(left))
    call = function("gaussian_scores", ctypes.c_bool, ADDRESS, COUNT, ADDRESS, ADDRESS)
    if not job.run(call, size, count, integers(points, count), doubles(weights, count)):
        raise IndexError("A point is out of range")
    return scores
