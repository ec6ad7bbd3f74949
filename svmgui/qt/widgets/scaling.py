"""The choice of how features are scaled."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from svmgui.qt.widgets.basic import combo_box
from svmgui.svm.scaling import SCALINGS


def scaling_box() -> QComboBox:
    """Its items are None, and then the keys of SCALINGS."""
    box = combo_box(
        "Scaling",
        "How the features are scaled. It is learnt from the training points, and again in each fold",
        [("None", None), *((each.title, kind) for kind, each in SCALINGS.items())],
    )
    for at, each in enumerate(SCALINGS.values(), 1):
        box.setItemData(at, each.tip, Qt.ItemDataRole.ToolTipRole)
    return box
