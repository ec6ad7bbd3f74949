"""The kernel matrix's eigenvalues: as bars, and what they say about the kernel."""

from dataclasses import dataclass

import numpy as np

from svmgui.document.screen import Bounds
from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Fill, Label, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import corners_of
from svmgui.scene.text.words import number
from svmgui.svm.arrays import EPSILON, Array
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.methods.result import Status
from svmgui.svm.solver.definite import is_definite

MAX_POINTS = 600  # their eigenvalues take a few hundredths of a second
_TEXT, _THINNEST, _WIDEST, _NUMBERED = 17, 5, 46, 36  # pixels


@dataclass(frozen=True, eq=False)
class Eigenvalues:
    """The spectrum of a kernel matrix."""

    values: Array  # from the largest; 0 where they are only rounding

    @classmethod
    def of(cls, matrix: Array, kernel: Kernel) -> "Eigenvalues":
        """A negative one counts by the same test as in the solver."""
        values = np.linalg.eigvalsh(matrix)[::-1]
        noise = len(values) * EPSILON * np.abs(values).max(initial=0)
        valid = kernel.definite or is_definite(matrix, kernel.stored_error)
        return cls(np.where((values if valid else np.abs(values)) > noise, values, 0.0))

    def meaning(self, solution: Solution) -> str:
        n, total, negative = len(self.values), len(solution.members), int((self.values < 0).sum())
        among = f" among {n} of the points" if n < total else ""
        if negative:
            lowest = number(self.values[-1])
            which = (
                f"The eigenvalue {lowest} is"
                if negative == 1
                else f"{negative} eigenvalues, down to {lowest}, are"
            )
            if solution.fit.status is Status.OPTIMAL:
                return (
                    f"{which} negative{among}, so no φ gives this matrix. But with Σβ = 0 only the centred "
                    "matrix counts, and that has no negative eigenvalue. So the fit is optimal."
                )
            return (
                f"{which} negative{among}, so this is not a valid kernel. No φ exists: with the eigenvector "
                f"v, Σ vᵢφ(xᵢ) would have the squared length {lowest}."
            )
        if solution.fit.status is Status.STATIONARY and n < total:
            return f"No eigenvalue is negative{among}, but the whole matrix is not known to be valid."
        rank = int(np.count_nonzero(self.values))
        return f"No eigenvalue is negative{among}; the numerical rank is {rank}."

    def bars(self, bounds: Bounds, pixel: float, theme: Theme) -> list[Shape]:
        """As many as fit: the largest, and after a gap the most negative."""
        left, right, bottom, top = bounds
        values, room = self.values, max(int((right - left) / pixel / _THINNEST), 4)
        title = "eigenvalues"
        if len(values) > room:
            tail = min(int((values < 0).sum()), room // 2)
            gap = [0.0] if tail else []
            values = np.concatenate((values[: room - tail - 1], gap, values[len(values) - tail :]))
            title = "outer eigenvalues" if tail else "largest eigenvalues"
        step = min((right - left) / len(values), _WIDEST * pixel)
        high, low = max(values[0], 0), min(values[-1], 0)
        base = bottom + pixel * (_TEXT if low else 2)
        unit = max(top - base - 2 * _TEXT * pixel, pixel) / (high - low or 1)
        base -= low * unit
        shapes: list[Shape] = [
            Label((left, top), title, theme.muted, (0, 0), size=0.88),
            Stroke(np.array([[(left, base), (left + step * len(values), base)]]), theme.muted),
        ]
        for at, value in enumerate(values.tolist()):
            x, color = left + at * step, theme.warning if value < 0 else theme.heat
            end = base + np.sign(value) * max(abs(value) * unit, 1.5 * pixel)  # the smallest still show
            shapes.append(Fill([corners_of((x + 0.12 * step, x + 0.88 * step, base, end))], color))
            last = at == len(values) - 1 and value < 0
            if (wide := step >= _NUMBERED * pixel) or at == 0 or last:
                edge = 0.9 if last else 0.1
                anchor = (0.5 if wide else edge, float(value >= 0))
                shapes.append(Label((x + step / 2, end), number(value, 3), color, anchor, size=0.85))
        return shapes
