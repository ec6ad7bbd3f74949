from svmgui.document.evaluation import EvaluationSettings  # noqa: F401  # TRANSITION
