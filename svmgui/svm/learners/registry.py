"""Every learner that can stand beside the SVM."""

from svmgui.svm.learners.learner import Learner
from svmgui.svm.learners.logistic import Logistic
from svmgui.svm.learners.pegasos import Pegasos
from svmgui.svm.learners.perceptron import Perceptron
from svmgui.svm.learners.squared_hinge import SquaredHinge

_ROWS: tuple[Learner, ...] = (Perceptron(), Pegasos(), Logistic(), SquaredHinge())
LEARNERS = {row.name: row for row in _ROWS}
