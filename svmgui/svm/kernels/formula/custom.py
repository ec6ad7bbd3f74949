"""The two kernels that a user can write: k(x, z) itself, or a feature map φ."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from svmgui.svm.arrays import Array, chunks
from svmgui.svm.kernels.formula.error import FormulaError
from svmgui.svm.kernels.formula.evaluation import Pairs
from svmgui.svm.kernels.formula.syntax import Node, parse
from svmgui.svm.kernels.formula.validity import Proof
from svmgui.svm.kernels.formula.writing import SUBSCRIPTS, written
from svmgui.svm.kernels.protocol import Kernel, Reads
from svmgui.svm.kernels.registry import KERNELS, built_in

_LARGEST_VALUE = 1e100  # the solver squares kernel values and sums them
_CHECKED_PAIRS = 16_384  # all the pairs of 128 points; few enough to check in each frame of a drag
_FEWEST_CHECKED = 8  # points that every point is tried against
_PY_HELPERS = {
    "total(": "total = lambda v: np.atleast_2d(v).sum(axis=0)",
    "rows(": "rows = lambda v: np.atleast_2d(v).T",
}


@dataclass(frozen=True)
class Custom(Kernel):
    """A kernel that the user wrote in the formula language."""

    title = "custom"
    _several: ClassVar[bool] = False
    source: str
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0
    k: int = 3

    @cached_property
    def trees(self) -> tuple[Node, ...]:
        return parse(self.source, self._several)

    @cached_property
    def _nodes(self) -> list[Node]:
        """Each after its arguments."""
        return [node for tree in self.trees for node in tree.walk()]

    @cached_property
    def _coordinates(self) -> list[Node]:
        """Such as x1 and z2."""
        return [node for node in self._nodes if node.name in ("x", "z") and node.value]

    @cached_property
    def _values(self) -> dict[str, float]:
        return {"gamma": self.gamma, "degree": self.degree, "coef0": self.coef0, "k": self.k}

    @cached_property
    def _built_ins(self) -> dict[str, Kernel]:
        return {node.name: built_in(node.name, self._values) for node in self._nodes if node.name in KERNELS}

    @property
    def amplification(self) -> float:
        return 4.0  # an epsilon for each of a typical formula's steps

    @property
    def parameters(self) -> tuple[str, ...]:
        used = {node.name for node in self._nodes}.union(
            *(part.parameters for part in self._built_ins.values())
        )
        return tuple(name for name in self._values if name in used)

    def _check_columns(self, X: Array) -> None:
        if (X.ndim == 1) != (self.reads == Reads.TEXTS):
            need = "these points are texts, which only spectrum, words and graph compare"
            raise self._mistake(
                need if X.ndim == 1 else "spectrum, words and graph compare texts, and these are numbers"
            )
        for node in self._coordinates if X.ndim == 2 else ():
            if node.value > X.shape[1]:
                has = f"{X.shape[1]:,} features" if X.shape[1] > 1 else "one feature"
                raise FormulaError(f"there is no {node.name}{node.value}: the model has {has}", *node.span)

    def _mistake(self, problem: str) -> FormulaError:
        """One that lies in the formula as a whole."""
        return FormulaError(problem, 0, len(self.source))

    def _check_values(self, values: Array, A: Array, B: Array | None, largest: float) -> None:
        """`values` is (len(A), len(B)), or (len(A), any) with no B. Blames the innermost part at fault."""
        if (np.abs(values) <= largest).all():
            return
        i, j = np.argwhere(~(np.abs(values) <= largest))[0]
        pair = Pairs(self._values, A[[i]], A[[i]] if B is None else B[[j]])
        where = f"x = {_shown(A[i])}"
        if not self._several:
            where += f", z = {_shown(A[i] if B is None else B[j])}"
        for node in self._nodes:
            if node.arguments and not np.isfinite(value := pair.value(node)).all():
                fault = "has no value" if np.isnan(value).any() else "is infinite"
                raise FormulaError(f"{self.source[slice(*node.span)]} {fault} at {where}", *node.span)
        raise self._mistake(f"it is too large to compute with at {where}")

    def _helpers(self, expression: str, language: str) -> list[str]:
        helpers = [line for call, line in _PY_HELPERS.items() if call in expression]
        return [*helpers, *(kernel.code(language, name) for name, kernel in self._built_ins.items())]


@dataclass(frozen=True)
class Formula(Custom):
    """A kernel that is given by a formula for k(x, z)."""

    name = "formula"

    def __post_init__(self) -> None:
        if self.reads == Reads.TEXTS:
            of_texts = [node for node in self._nodes if node.name in KERNELS and self._reads_texts(node)]
            whole = {id(part) for node in of_texts for part in node.arguments if not part.value}
            for node in self._nodes:
                if node.name in ("x", "z") and id(node) not in whole:
                    raise FormulaError(
                        "a text can only be compared whole, by spectrum, words or graph", *node.span
                    )

    def _reads_texts(self, node: Node) -> bool:
        return self._built_ins[node.name].reads == Reads.TEXTS

    @cached_property
    def reads(self) -> Reads:
        texts = any(part.reads == Reads.TEXTS for part in self._built_ins.values())
        return Reads.TEXTS if texts else Reads.NUMBERS

    @property
    def reads_graphs(self) -> bool:
        return any(part.reads_graphs for part in self._built_ins.values())

    def faults(self, X: Array) -> dict[int, str]:
        parts = self._built_ins.values() if X.ndim == 1 else ()
        return {row: fault for part in parts for row, fault in part.faults(X).items()}

    @cached_property
    def definite(self) -> bool | None:
        return Proof(self._values).is_kernel(self.trees[0]) or None

    @cached_property
    def gaussian_gamma(self) -> float | None:
        return Proof(self._values).gaussian_gamma(self.trees[0])

    @property
    def description(self) -> str:
        return self.source

    @property
    def text(self) -> str:
        return written(self.trees[0], "text")

    @property
    def latex(self) -> str:
        return written(self.trees[0], "latex")

    def statements(self, language: str) -> list[str]:
        texts = self.reads == Reads.TEXTS
        value = written(self.trees[0], language, self._values, texts)
        if texts:
            steps = [value]
        elif language == "py":
            steps = ["z = B.T", f"np.vstack([np.zeros(len(B)) + ({value}) for x in A[:, :, None]])"]
        else:
            steps = [
                f"one <- function(x, z) {value}",
                "values <- apply(B, 1, function(z) apply(A, 1, one, z))",
                "matrix(values, nrow(A))",
            ]
        return [*self._helpers(value, language), *steps]

    def check(self, X: Array) -> None:
        for part in self._built_ins.values() if X.ndim == 1 else ():
            part.check(X)
        self._check_values(self.diagonal(X)[:, None], X, None, _LARGEST_VALUE)
        if not len(X):
            return
        step = -(-len(X) // max(_CHECKED_PAIRS // len(X), _FEWEST_CHECKED))
        sample = X[::step]
        # A formula that is proved valid is symmetric, and largest on the diagonal.
        if not self.definite:
            self._check_values(K := self(X, sample), X, sample, _LARGEST_VALUE)
            K = K[::step]
            if np.abs(K - K.T).max() > 1e-9 * np.abs(K).max():
                i, j = np.unravel_index(np.abs(K - K.T).argmax(), K.shape)
                raise self._mistake(
                    f"a kernel must be symmetric, but k(x, z) = {K[i, j]:.4g} and k(z, x) = {K[j, i]:.4g} "
                    f"at x = {_shown(sample[i])}, z = {_shown(sample[j])}"
                )

    def _check_columns(self, X: Array) -> None:
        super()._check_columns(X)
        if self.trees[0].is_vector and X.shape[1] > 1:
            raise self._mistake("it gives a number for each feature; add them up with sum(…), dot or dist")

    def __call__(self, A: Array, B: Array) -> Array:
        self._check_columns(A)
        if len(parts := chunks(len(A), len(B))) == 1:
            return np.require(
                Pairs(self._values, A, B).matrix(self.trees[0]), float, ["C", "WRITEABLE", "OWNDATA"]
            )
        matrix = np.empty((len(A), len(B)))
        for rows in parts:
            matrix[rows] = Pairs(self._values, A[rows], B).matrix(self.trees[0])
        return matrix

    def diagonal(self, X: Array) -> Array:
        self._check_columns(X)
        return Pairs(self._values, X).matrix(self.trees[0])[:, 0].copy()


@dataclass(frozen=True)
class FeatureMap(Custom):
    """The kernel φ(x)·φ(z) of a typed map φ. A part such as x^2 stands for one for each coordinate."""

    name = "map"
    _several = True

    def __post_init__(self) -> None:
        for node in self._nodes:
            if node.name == "z":
                raise FormulaError("φ maps one point, x; there is no z", *node.span)

    @property
    def phi(self) -> str:
        return self.source

    @property
    def text(self) -> str:
        return f"φ(x)·φ(z), with φ(x) = ({self._parts('text')})"

    @property
    def latex(self) -> str:
        return rf"\varphi(x) \cdot \varphi(z), \quad \varphi(x) = \left({self._parts('latex')}\right)"

    def _parts(self, language: str) -> str:
        return ", ".join(written(tree, language, self._values) for tree in self.trees)

    def part_names(self, m: int) -> list[str]:
        """One for each row of `features`, in plain text."""
        names = []
        for tree in self.trees:
            text = written(tree, "text")
            several = tree.is_vector and m > 1
            indices = (str(j + 1).translate(SUBSCRIPTS) for j in range(m))
            names += [(f"({text})" if tree.arguments else text) + j for j in indices] if several else [text]
        return names

    def statements(self, language: str) -> list[str]:
        parts = self._parts(language)
        if language == "py":
            stack = f"np.vstack([np.zeros(x.shape[1]) + part for part in [{parts}]])"
            return [*self._helpers(parts, language), f"phi = lambda x: {stack}", "phi(A.T).T @ phi(B.T)"]
        phi = f"phi <- function(X) matrix(apply(X, 1, function(x) c({parts})), ncol = nrow(X))"
        return [phi, "t(phi(A)) %*% phi(B)"]

    def check(self, X: Array) -> None:
        self._check_values(self.features(X).T, X, None, _LARGEST_VALUE**0.5)

    def __call__(self, A: Array, B: Array) -> Array:
        with np.errstate(all="ignore"):
            return self.features(A).T @ self.features(B)

    def diagonal(self, X: Array) -> Array:
        features = self.features(X)
        return np.einsum("ij,ij->j", features, features)

    def has_few_features(self, m: int) -> bool:
        return True

    def features(self, X: Array) -> Array:
        self._check_columns(X)
        pairs = Pairs(self._values, X)
        return np.vstack([pairs.rows(tree).T for tree in self.trees], dtype=np.result_type(X, float))


def _shown(point: Array | str) -> str:
    if isinstance(point, str):
        return repr(point[:20])
    return "(" + ", ".join(f"{value:.4g}" for value in point[:3]) + (", …)" if len(point) > 3 else ")")
