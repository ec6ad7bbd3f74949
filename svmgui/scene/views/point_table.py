"""The table of points as a view. The window shows an editable table, and paper shows its first rows."""

from collections.abc import Iterator

from svmgui.scene.text.features import column_titles
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.mathematics.markup import escaped, line, table, table_row
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.view import Content, Scene, SolutionUse, View

_MAX_ROWS, _MAX_COLUMNS = 40, 6  # on paper; a CSV holds them all


class PointTableView(View[None]):
    """Each point's numbers, with its multiplier and its f."""

    name, title, tip = "points", "Table", "Each point's numbers, which you can edit"
    panel = Panel.TABLE
    uses_solution = SolutionUse.PART
    waits_for_fit = False  # the points can be edited while a fit is running
    keywords = ("points", "data table", "spreadsheet", "coordinates", "rows")

    def question(self, scene: Scene) -> object:
        return None

    def compute(self, scene: Scene) -> Iterator[None]:
        yield None

    def draw(self, result: None, scene: Scene) -> Content:
        return Content()

    def draw_on_paper(self, result: None, scene: Scene) -> Content:
        solution, document = scene.solution, scene.solution.document
        points = range(min(len(document), _MAX_ROWS))
        columns = [("Point", [document.point_name(point) for point in points])]
        if document.texts is not None:
            columns.append(("Text", [document.texts[point] for point in points]))
        for column in document.chosen[:_MAX_COLUMNS]:
            columns.append(
                (column_titles(document)[column], [number(document.X[at, column]) for at in points])
            )
        if document.class_names:
            columns.append(("Class", [document.class_names[document.labels[point]] for point in points]))
        if scene.screen.revealed and solution.fit.solved:
            multipliers = document.task.multipliers(solution.beta)
            columns.append((document.task.letter, [number(multipliers[point]) for point in points]))
            columns.append(("f", [number(tidy(solution.values[point])) for point in points]))
        titles = [f"<b>{escaped(shortened(title, 16))}</b>" for title, _ in columns]
        rows = [titles, *([escaped(shortened(cells[point], 24)) for _, cells in columns] for point in points)]
        text = table(table_row(row, right=range(1, len(columns))) for row in rows)
        if len(document) > len(points) or len(document.chosen) > _MAX_COLUMNS:
            text += line("This is only a part of the table. Export a CSV to get all of it.")
        return Content(text)
