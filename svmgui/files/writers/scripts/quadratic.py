"""Scripts that rebuild the QP and solve it with quadprog."""

from svmgui.document.document import Document
from svmgui.errors import UserError
from svmgui.files.writers.scripts.source import Language, Points
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.anchored import Anchored
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.solver.definite import is_definite

MAX_DUAL_POINTS = 3_000  # the script holds the whole kernel matrix, and in regression four copies of it


def quadprog_script(document: Document, language: Language) -> str:
    """A linear hard margin with fewer features than points is written as the primal, the rest as the dual."""
    points, model, settings = Points(document), document.model, document.settings
    X, kernel = document.inputs[points.rows], model.kernel
    penalizes = settings.penalizes and not points.voting
    primal = penalizes or (settings.can_penalize and X.shape[1] <= len(X))
    if not primal and len(X) > MAX_DUAL_POINTS:
        raise UserError(
            f"a quadprog script holds the whole dual, which is too large above {MAX_DUAL_POINTS:,} points; "
            "use a random sample, or a scikit-learn script"
        )
    kernel.check(X)
    convex = _is_definite(kernel, X)
    anchored = not (convex or model.method.origin_matters or kernel.definite is False)
    if not (_is_definite(Anchored.of(kernel, X), X) if anchored else convex):
        raise UserError(
            f"quadprog solves only convex problems, and the {kernel.title} kernel is indefinite; "
            "a scikit-learn script can fit it"
        )
    sections = ["quadprog", *points.sections]
    if points.voting:
        sections.append("classes")
    sections += ["shortest", "primal"] if primal else ["kernel", "shortest", "dual", "machine"]
    sections += ["report", "linear report" if kernel.linear else "kernel report", "multipliers"]
    if anchored:
        sections.insert(sections.index("shortest"), "anchored kernel")
        sections.insert(sections.index("multipliers"), "anchored b")
    # Centring keeps the digits, but would change a problem in which the origin matters.
    centred = not penalizes and not model.method.origin_matters
    values = points.values(language) | {
        "penalize": language.literal(penalizes),
        "middle": f"{language.mean}  # centring keeps the digits" if centred else language.origin,
        "signed": model.task.multiplier_code.format("beta[i]"),
        "machine": points.filled(language.machine(model.method.script), language),
    }
    return language.script([*sections, points.voting or "one machine"], values)


def _is_definite(kernel: Kernel, X: Array) -> bool:
    return is_definite(kernel(X, X), kernel.stored_error) if kernel.definite is None else kernel.definite
