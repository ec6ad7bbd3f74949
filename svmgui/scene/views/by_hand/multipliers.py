"""The view of your multipliers: a report, and a table of what the KKT conditions need at each point."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from svmgui.document.document import Document
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.by_hand.task_words import words_for
from svmgui.scene.views.by_hand.trial import (
    UNMET,
    YourMultipliers,
    is_small_enough,
    need_text,
    require_workable,
    trial_of,
    trial_report,
    typed_for,
)
from svmgui.scene.views.mathematics.markup import Writer, colored, escaped, line, table, table_row
from svmgui.scene.views.mathematics.matrices import plain_equivalent
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.plot_context import Overlay
from svmgui.scene.views.space.subject import HIDDEN
from svmgui.scene.views.view import Content, Scene, SolutionUse, View
from svmgui.svm.analysis.multipliers import Trial
from svmgui.svm.analysis.smo import MAX_POINTS
from svmgui.svm.arrays import Array

_MAX_PRINTED_ROWS = 40


class Column(IntEnum):
    """A column of the table of multipliers."""

    NAME = 0
    TARGET = 1
    MULTIPLIER = 2
    VALUE = 3
    NEED = 4

    def heading(self, document: Document) -> str:
        return ("Point", "y", document.task.letter, "f", "KKT needs")[self]


@dataclass(frozen=True, eq=False)
class MultipliersReport:
    """Typed multipliers, checked. Its table has a row for each point of the machine in focus."""

    solution: Solution
    trial: Trial  # with f at every point already computed, so that a cell is quick
    failing: Array  # by row
    summary: str  # HTML

    def text(self, row: int, column: Column, with_place: bool = True) -> str:
        document, trial = self.solution.document, self.trial
        if column is Column.NAME:
            name = shortened(document.point_name(self.solution.members[row]), 12)
            if with_place and len(document.input_columns) in (1, 2):
                name += f"  ({', '.join(number(value, 3) for value in trial.X[row])})"
            return name
        if column is Column.TARGET:
            target = words_for(document.task).target
            return target(self.solution.training[1][row]) if target else ""
        if column is Column.MULTIPLIER:
            return number(trial.multipliers[row])
        if column is Column.VALUE:
            return number(tidy(trial.values[row]))
        if not self.is_judged:
            return need_text(trial, row)
        return f"{UNMET if self.failing[row] else '✓'} {need_text(trial, row)}"

    @cached_property
    def is_judged(self) -> bool:
        """Whether the rows say which conditions hold. Before anything is typed, nearly none would."""
        return bool(self.trial.beta.any() or self.trial.optimal)

    def color(self, row: int, column: Column, theme: Theme) -> str:
        if column is Column.MULTIPLIER:
            return theme.own
        if column is Column.VALUE:
            return theme.ink
        if column is Column.NEED:
            if not self.is_judged:
                return theme.muted
            return theme.own if self.failing[row] else theme.good
        return theme.of_label(int(self.solution.document.strata[self.solution.members[row]]))


class MultipliersView(View[MultipliersReport]):
    """Multipliers that the user types, checked against the KKT conditions."""

    name, title, tip = "alpha", "Your α", "Type multipliers, and see which KKT condition fails where"
    panel = Panel.BY_HAND
    uses_solution = SolutionUse.PART
    keywords = ("multipliers", "dual variables")
    needs = f"at most {MAX_POINTS} training points"

    def title_for(self, document: Document) -> str:
        return f"Your {document.task.letter}"

    def applies(self, document: Document) -> bool:
        return is_small_enough(document)

    def can_be_exported(self, document: Document) -> bool:
        return True  # so that the refusal names the limit

    def question(self, scene: Scene) -> object:
        return scene.solution, scene.screen.multipliers, scene.screen.layers, scene.theme

    def compute(self, scene: Scene) -> Iterator[MultipliersReport]:
        solution, screen = scene.solution, scene.screen
        require_workable(solution)
        write = Writer(solution, screen, scene.theme)
        if plain_equivalent(write) and not screen.revealed:  # the bounds that ν leads to are part of it
            raise UserError(HIDDEN)
        trial = trial_of(solution, typed_for(solution, screen.multipliers))
        yield MultipliersReport(solution, trial, trial.failing, trial_report(write, trial, screen.revealed))

    def draw(self, result: MultipliersReport, scene: Scene) -> Content:
        return Content(line(result.summary))

    def draw_on_paper(self, result: MultipliersReport, scene: Scene) -> Content:
        document, theme = result.solution.document, scene.theme
        columns = list(Column)
        if words_for(document.task).target is None:
            columns.remove(Column.TARGET)
        right = range(1, len(columns) - 1)
        rows = [table_row((colored(column.heading(document), theme.muted) for column in columns), right)]
        printed = _printed_rows(result)
        for row in printed:
            cells = (colored(escaped(result.text(row, at)), result.color(row, at, theme)) for at in columns)
            rows.append(table_row(cells, right))
        text = line(result.summary) + table(rows)
        if more := len(result.failing) - len(printed):
            text += line(colored(f"The table leaves out {more:,} of the points.", theme.muted))
        return Content(text)

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        return screen.page == self.name and bool(screen.multipliers)

    def overlay(self, result: MultipliersReport, scene: Scene) -> Overlay | None:
        if not result.trial.beta.any():
            return None
        return YourMultipliers(scene.screen.multipliers, len(result.solution.document))


def _printed_rows(result: MultipliersReport) -> list[int]:
    """Of a long table, first the points with a multiplier, and then those that fail."""
    multipliers = result.trial.multipliers
    by_interest = sorted(
        range(len(multipliers)), key=lambda row: (not multipliers[row], not result.failing[row])
    )
    return sorted(by_interest[:_MAX_PRINTED_ROWS])
