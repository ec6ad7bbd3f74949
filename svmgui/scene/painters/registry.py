"""Every task's painter."""

from svmgui.document.document import Document
from svmgui.scene.painters.classification import ClassificationPainter
from svmgui.scene.painters.outlier_detection import OutlierPainter
from svmgui.scene.painters.painter import TaskPainter
from svmgui.scene.painters.regression import RegressionPainter
from svmgui.svm.tasks.task import Task

PAINTERS: dict[Task, TaskPainter] = {
    each.task: each for each in (ClassificationPainter(), RegressionPainter(), OutlierPainter())
}


def painter_of(document: Document) -> TaskPainter:
    """The painter of the document's task."""
    if document.task not in PAINTERS:
        raise LookupError(f"the task {document.task} has no painter in {__name__}")
    return PAINTERS[document.task]
