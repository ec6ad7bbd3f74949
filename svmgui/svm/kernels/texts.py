"""Kernels for texts and sequences: the cosine of two texts' counts of their pieces."""

import re
from abc import abstractmethod
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Kernel, Reads

MAX_TEXTS = 10_000
MAX_LETTERS = 3_000_000  # in all; counting them takes a second or two
_WORD = re.compile(r"\w+")
_COMMON = 5e-3  # a dense product is the quicker for a piece that this share of the pairs have in common
_MAX_DENSE_CELLS = 4_000_000  # 32 MB

Span = tuple[int, int]


@dataclass(frozen=True)
class _Counts:
    kernel: Kernel
    row_of: dict[str, int]
    pieces: list[str]
    unit_rows: Any  # sparse (texts, pieces): each text's counts, scaled to length 1

    def of(self, texts: Array) -> Any:
        return self.unit_rows[np.array([self.row_of[text] for text in texts], np.intp)]


# The solver and the views ask about the same texts again and again.
_recent: deque[_Counts] = deque(maxlen=3)


@dataclass(frozen=True)
class TextKernel(Kernel):
    """A kernel that counts pieces of texts. A text with no piece in it has k = 0 with every text."""

    @property
    def reads(self) -> Reads:
        return Reads.TEXTS

    @property
    @abstractmethod
    def piece_title(self) -> str:
        """What it counts, in the plural."""

    @abstractmethod
    def spans(self, text: str) -> list[Span]:
        """Where each piece starts and ends."""

    @abstractmethod
    def pieces(self, text: str) -> list[str]:
        """One for each of `spans(text)`."""

    @abstractmethod
    def _counting_code(self, language: str) -> list[str]:
        """For each text of A and B, in a script: its Counter in `counts`, or in R its vector in `pieces`."""

    @property
    def latex(self) -> str:
        cosine = r"\frac{c(x) \cdot c(z)}{\Vert c(x) \Vert \, \Vert c(z) \Vert}"
        return rf"{cosine}, \quad c \text{{ counts {self.piece_title}}}"

    def statements(self, language: str) -> list[str]:
        if language == "py":
            return [
                "import collections, re",
                *self._counting_code(language),
                "column = {piece: j for j, piece in enumerate(set().union(*counts))}",
                "F = np.zeros((len(counts), len(column)))",
                "for row, count in zip(F, counts):",
                "    row[[column[piece] for piece in count]] = list(count.values())",
                "F /= np.maximum(np.linalg.norm(F, axis=1, keepdims=True), 1)",
                "F[: len(A)] @ F[len(A) :].T",
            ]
        return [
            *self._counting_code(language),
            "known <- unique(unlist(pieces))",
            "F <- do.call(rbind, lapply(pieces, function(p) tabulate(match(p, known), length(known))))",
            "F <- F / pmax(sqrt(rowSums(F^2)), 1)",
            "F[seq_along(A), , drop = FALSE] %*% t(F[-seq_along(A), , drop = FALSE])",
        ]

    def check(self, X: Array) -> None:
        check_texts(X)

    def prepare(self, X: Array, checkpoint: Checkpoint) -> None:
        self._counts(X, checkpoint=checkpoint)

    def __call__(self, A: Array, B: Array) -> Array:
        counts = self._counts(A, B)
        left, right = counts.of(A), counts.of(B)
        in_left, in_right = (np.bincount(side.indices, minlength=side.shape[1]) for side in (left, right))
        pairs = in_left * in_right
        common = np.flatnonzero(pairs > _COMMON * len(A) * len(B))
        common = common[np.argsort(-pairs[common])[: _MAX_DENSE_CELLS // max(1, len(A) + len(B))]]
        matrix = left[:, common].toarray() @ right[:, common].toarray().T
        pairs[common] = 0
        if len(rare := np.flatnonzero(pairs)):
            matrix += (left[:, rare] @ right[:, rare].T).toarray()
        return matrix

    def diagonal(self, X: Array) -> Array:
        return (np.diff(self._counts(X).of(X).indptr) > 0).astype(float)

    def weighted_sum(
        self, X: Array, centers: Array, weights: Array, checkpoint: Checkpoint = never_cancel
    ) -> Array:
        checkpoint()
        counts = self._counts(X, centers, checkpoint=checkpoint)
        return counts.of(X) @ (counts.of(centers).T @ weights)

    def piece_weights(self, centers: Array, weights: Array) -> dict[str, float]:
        """w = Σⱼ weightsⱼ φ(centersⱼ), for each piece that has a weight."""
        counts = self._counts(centers)
        w = counts.of(centers).T @ weights
        return {counts.pieces[j]: float(w[j]) for j in np.flatnonzero(w)}

    def _counts(self, *groups: Array, checkpoint: Checkpoint = never_cancel) -> _Counts:
        from scipy.sparse import csr_array

        texts = dict.fromkeys(text for group in groups for text in group.tolist())
        for known in tuple(_recent):
            if known.kernel == self and texts.keys() <= known.row_of.keys():
                return known
        column_of: dict[str, int] = defaultdict(count().__next__)
        rows = []
        for text in texts:
            checkpoint()
            rows.append(np.array([column_of[piece] for piece in self.pieces(text)], np.int32))
        ends = np.cumsum([0, *map(len, rows)])
        columns = np.concatenate([*rows, np.zeros(0, np.int32)])
        table = csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), len(column_of)))
        table.sum_duplicates()
        table.data /= np.repeat(np.sqrt(table.power(2).sum(axis=1)), np.diff(table.indptr))
        counts = _Counts(self, dict(zip(texts, count())), list(column_of), table)
        _recent.appendleft(counts)
        return counts


@dataclass(frozen=True)
class SubstringKernel(TextKernel):
    """A kernel whose pieces are stretches of the text itself, in lower case."""

    @abstractmethod
    def _pieces_code(self, language: str) -> str:
        """The pieces of a lower-case `text`, in a script."""

    def pieces(self, text: str) -> list[str]:
        lower = text.replace("İ", "i").lower()  # the one capital whose small form is longer
        return [lower[start:end] for start, end in self.spans(text)]

    def _counting_code(self, language: str) -> list[str]:
        if language == "py":
            return [
                "texts = [text.lower() for text in (*A, *B)]",
                f"counts = [collections.Counter({self._pieces_code(language)}) for text in texts]",
            ]
        return [f"pieces <- lapply(tolower(c(A, B)), function(text) {self._pieces_code(language)})"]


@dataclass(frozen=True)
class Spectrum(SubstringKernel):
    """The spectrum kernel: the cosine of two texts' counts of each run of k letters."""

    name = title = "spectrum"
    k: int = 3

    @property
    def text(self) -> str:
        return "cosine of k-letter counts"

    @property
    def piece_title(self) -> str:
        return f"runs of {self.k} letters" if self.k > 1 else "letters"

    def spans(self, text: str) -> list[Span]:
        return list(enumerate(range(self.k, len(text) + 1)))

    def _pieces_code(self, language: str) -> str:
        if language == "py":
            return f"text[i : i + {self.k}] for i in range(len(text) - {self.k - 1})"
        starts = f"seq_len(max(nchar(text) - {self.k - 1}, 0))"
        return f'vapply({starts}, function(i) substr(text, i, i + {self.k - 1}), "")'


@dataclass(frozen=True)
class Words(SubstringKernel):
    """The bag-of-words kernel: the cosine of two texts' counts of each word."""

    name = title = "words"

    @property
    def text(self) -> str:
        return "cosine of word counts"

    @property
    def piece_title(self) -> str:
        return "words"

    def spans(self, text: str) -> list[Span]:
        return [word.span() for word in _WORD.finditer(text)]

    def _pieces_code(self, language: str) -> str:
        if language == "py":
            return r're.findall(r"\w+", text)'
        return r'regmatches(text, gregexpr("(*UCP)\\w+", text, perl = TRUE))[[1]]'


def check_texts(texts: Array) -> None:
    """Refuses more than the text kernels can take."""
    for size, limit, what in (
        (len(texts), MAX_TEXTS, "texts"),
        (sum(map(len, texts)), MAX_LETTERS, "letters"),
    ):
        if size > limit:
            raise UserError(f"{size:,} {what} are too many: the limit is {limit:,}; use a random sample")
