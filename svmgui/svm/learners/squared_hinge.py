"""The squared hinge: minimize ½‖w‖² + C Σ sᵢ max(0, 1 − yᵢ f(xᵢ))²."""

from svmgui.svm.learners.losses import SQUARED_HINGE
from svmgui.svm.learners.smooth import SmoothLearner


class SquaredHinge(SmoothLearner):
    """The SVM with squared slack, as a learner that can stand beside any other model."""

    name = "squared-hinge"
    title = "squared hinge"
    tip = "The SVM with squared slack"
    loss = SQUARED_HINGE
