"""How the window would open a table: all its classes and columns, and the features that suit it best."""

from dataclasses import dataclass, replace

import numpy as np

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.screen import ranges_differ_widely
from svmgui.files.tables.choice import Choice, guess_choice
from svmgui.files.tables.columns import Use, columns_for
from svmgui.files.tables.points import Points, extract, sampled
from svmgui.files.tables.suggest import Suggestion, suggest
from svmgui.files.tables.table import Note, Table
from svmgui.files.tables.targets import target_format
from svmgui.svm.arguments import MAX_POINTS
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.scaling import STANDARD

OPENING = Choice(several=True, whole=True, sample=MAX_POINTS)
_PICTURED, _PROJECTED = 3_000, 400  # points; the second is the side of an eigenproblem


@dataclass(frozen=True)
class Proposal:
    """A table as it would be opened: the complete choice, the other features on offer, and the points."""

    table: Table
    choice: Choice
    suggestion: Suggestion
    points: Points

    @property
    def is_plain(self) -> bool:
        """Whether there is no doubt, and nothing to choose."""
        choice = self.choice
        others = columns_for(
            self.table,
            Use.NUMBERS,
            Use.CATEGORIES,
            Use.TEXT,
            without={*choice.features, choice.label, choice.weights},
        )
        few = len(choice.features) <= 2 or choice.reads is Reads.MATRIX
        return few and not others and not any(note.option for note in self.points.notes)


def propose(table: Table, given: Choice = OPENING, scaling_settled: bool = False) -> Proposal:
    """Until the scaling is settled, it standardizes where there is a choice and the ranges differ widely."""
    choice = guess_choice(table, given if scaling_settled else replace(given, scaling=None))
    suggestion = suggest(table, choice)
    if not given.features and choice.reads is Reads.NUMBERS and set(choice.features) <= set(suggestion.every):
        choice = replace(choice, features=suggestion.features)
    proposal = Proposal(table, choice, suggestion, _extracted(table, choice, suggestion))
    document = proposal.points.document
    free = not scaling_settled and not (proposal.is_plain and given is OPENING) and not document.image
    if free and choice.reads is Reads.NUMBERS and ranges_differ_widely(document.training[0]):
        choice = replace(choice, scaling=STANDARD)
        return Proposal(table, choice, suggestion, _extracted(table, choice, suggestion))
    return proposal


def _extracted(table: Table, choice: Choice, suggestion: Suggestion) -> Points:
    points = extract(table, choice)
    if suggestion.ranked and choice.features == suggestion.best:
        points = replace(points, document=replace(points.document, features_selected=True))
    if choice.reads is Reads.NUMBERS:
        points = replace(points, document=edits.configure(points.document, kernel=choice.target.first_kernel))
    if len(points.document.training_points) < MAX_POINTS or len(table.lines) == MAX_POINTS:
        return points
    note = Note(f"the limit is {MAX_POINTS:,} points, so a random sample of that many is taken", "--sample N")
    return replace(points, notes=(*points.notes, note))


def picture_of(document: Document) -> Document:
    """Some of the points in two columns: their own, or the principal components of their kernel."""
    room = target_format(document.task).plotted_features
    fits = 0 < len(document.input_columns) <= room
    document = sampled(document, _PICTURED if fits else _PROJECTED)
    if fits:
        columns = [(document.column_names[at], document.X[:, at]) for at in document.input_columns]
    else:
        K = document.kernel(document.inputs, document.inputs)
        K = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
        values, vectors = np.linalg.eigh(K / (np.abs(K).max() or 1))
        sizes = np.sqrt(values.clip(0) * np.abs(K).max())
        columns = [
            (f"principal component {at}", vectors[:, -at] * sizes[-at])
            for at in range(1, min(room, len(K)) + 1)
        ]
    if (target := document.target_column) is not None:
        columns.append((document.column_names[target], document.targets))
    column_names, numbers = zip(*[*columns, ("point", np.arange(1.0, len(document) + 1))][:2], strict=True)
    flat = edits.new(
        np.transpose(numbers),
        document.labels,
        column_names=column_names,
        classes=document.classes,
        held_out=document.held_out,
    )
    return edits.configure(flat, task=document.task)
