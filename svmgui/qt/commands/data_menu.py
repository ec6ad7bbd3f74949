"""The Data menu."""

from svmgui.document import datasets
from svmgui.qt.commands.actions import Command, Entries, Menu
from svmgui.qt.commands.editing import Editing
from svmgui.qt.storage.filing import Filing


def data_menu(filing: Filing, editing: Editing) -> Menu:
    def real(name: str, title: str) -> Command:
        return Command(
            f"&{title}",
            f"Open two features of the {title} data",
            lambda: filing.show_data(datasets.real_data(name), title),
        )

    def shape(name: str, title: str) -> Command:
        return Command(
            f"{title}…",
            "Generate points of this shape",
            lambda: filing.show_data(editing.ask_for_shape(name), title),
        )

    entries: Entries = [
        *(real(name, each.title) for name, each in datasets.REAL_DATA.items()),
        None,
        *(shape(name, each.title) for name, each in datasets.SHAPES.items()),
        None,
        Command("Standardi&ze", "Scale each axis to mean 0 and deviation 1", editing.standardize),
        Command("R&andom sample…", "Keep a seeded random sample of the points", editing.sample),
    ]
    return Menu("&Data", entries)
