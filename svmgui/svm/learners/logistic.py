"""Logistic regression: minimize ½‖w‖² + C Σ sᵢ log(1 + e^(−yᵢ f(xᵢ)))."""

from svmgui.svm.learners.losses import LOGISTIC
from svmgui.svm.learners.smooth import SmoothLearner


class Logistic(SmoothLearner):
    """Logistic regression. Its loss is never 0, so every point moves its boundary."""

    name = "logistic"
    title = "logistic regression"
    tip = "The same problem as the SVM's, with the logistic loss in place of the hinge"
    loss = LOGISTIC
