"""A solution's predictions for new rows, as a table to show and as CSV."""

import csv
import io
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.files.tables import cells
from svmgui.files.tables.classes import class_labels
from svmgui.files.tables.new_rows import NewRows
from svmgui.files.tables.table import Column
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.result import Status

_ROWS_AT_ONCE = 2_000  # between two chances to cancel


@dataclass(frozen=True, eq=False)
class Predictions:
    """What one solution says of each new row."""

    solution: Solution
    rows: NewRows
    values: Array  # (rows, machines): f; NaN for a row with a reason
    decisions: Array  # (rows,): a class's position, a value, or +1 inside and −1 outside; or NaN
    reasons: Array  # (rows,) texts; empty for a row that was predicted

    @cached_property
    def columns(self) -> list[Column]:
        """`predicted`, f of each machine, and the reasons if there are any; under names that are free."""
        document, keys = self.solution.document, self.solution.keys
        labels = class_labels(document)
        predicted = Column("predicted", self.decisions)
        if document.target_column is None:
            words = dict(enumerate(labels)) if document.class_names else {1: "inside", -1: "outside"}
            texts = [cells.escaped(words.get(value, "")) for value in self.decisions.tolist()]
            predicted = Column("predicted", self.decisions, texts)
        titles = ["f(x)"]
        if len(keys) > 1:
            sides = [machine.sides for machine in self.solution.machines]
            titles = [f"f(x) {labels[a]} against {'the rest' if b is None else labels[b]}" for a, b in sides]
        columns = [predicted, *map(Column, titles, self.values.T)]
        if any(self.reasons):
            columns.append(Column("not predicted because", self.decisions, list(self.reasons)))
        taken = set(self.rows.table.names)
        return [Column(_free(each.name, taken), each.numbers, each.texts) for each in columns]

    @property
    def summary(self) -> str:
        count, lost = len(self.reasons), int(np.count_nonzero(self.reasons != ""))
        text = f"Predicted {count - lost:,} of {count:,} {'row' if count == 1 else 'rows'}."
        if lost:
            row = int((self.reasons != "").argmax())
            text += f" The first that was not is line {self.rows.table.lines[row]}: {self.reasons[row]}."
        return " ".join([text, *(f"Note: {note}." for note in self.rows.notes)])

    @property
    def warning(self) -> str:
        """Empty if the fit is a certified optimum."""
        certified = self.solution.status is Status.OPTIMAL
        return "" if certified else "The fit is not a certified optimum, so these predictions may be wrong."


def _free(name: str, taken: set[str]) -> str:
    return _free(f"{name} (new)", taken) if name in taken else name


def predict_rows(solution: Solution, rows: NewRows, checkpoint: Checkpoint = never_cancel) -> Predictions:
    """`rows` were matched with the solution's document."""
    predictor = solution.predictor
    if predictor is None or not predictor.solved:
        cause = predictor.explanation if predictor else str(solution.refusal)
        raise UserError(f"there is no model to predict with. {cause}")
    reasons = rows.reasons.copy()
    values = np.full((len(reasons), len(solution.keys)), np.nan)
    usable = (reasons == "").nonzero()[0]
    for start in range(0, len(usable), _ROWS_AT_ONCE):
        checkpoint()
        some = usable[start : start + _ROWS_AT_ONCE]
        with np.errstate(all="ignore"):
            values[some] = predictor.values(rows.inputs[some])
    finite = np.isfinite(values).all(axis=1)
    reasons[~finite & (reasons == "")] = "the kernel has no finite value there"
    values[~finite] = np.nan
    decisions = np.full(len(reasons), np.nan)
    if finite.any():
        decisions[finite] = predictor.decide(values[finite])
    return Predictions(solution, rows, values, decisions, reasons)


def dump_predictions(predictions: Predictions, checkpoint: Checkpoint = never_cancel) -> bytes:
    """The file's own columns, and then the predictions."""
    columns = [*predictions.rows.table.columns, *predictions.columns]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(cells.escaped(column.name) for column in columns)
    for row in range(len(predictions.reasons)):
        checkpoint()
        writer.writerow(_cell(column.verbatim(row)) for column in columns)
    whole = text.getvalue()
    # Excel reads UTF-8 only after a byte-order mark.
    return whole.encode("ascii" if whole.isascii() else "utf-8-sig", errors="replace")


def _cell(text: str) -> str:
    """A number stays a number, and no text becomes a formula."""
    try:
        return text if np.isfinite(float(text)) else cells.escaped(text)
    except ValueError:
        return cells.escaped(text)
