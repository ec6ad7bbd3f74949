"""Standalone Python and R scripts that rebuild the QP and solve it with quadprog."""

import json
import textwrap
from string import Template

from svmgui.document.model import Document
from svmgui.locate import resource

MOST_DUAL_POINTS = 1_000  # the whole dual takes about 20 s a solve at this size
_KERNELS = {
    "py": {
        "linear": "X @ X.T",
        "poly": "({gamma!r} * X @ X.T + {coef0!r}) ** {degree}",
        "rbf": "np.exp(-{gamma!r} * ((X[:, None] - X) ** 2).sum(axis=2))",
    },
    "R": {
        "linear": "X %*% t(X)",
        "poly": "({gamma!r} * X %*% t(X) + {coef0!r})^{degree}",
        "rbf": "exp(-{gamma!r} * as.matrix(dist(X))^2)",
    },
}


def dump_script(document: Document, language: str) -> bytes:
    """`language` is "py" or "R". The linear hard margin is written as the primal, the rest as the dual."""
    (X, y), settings = document.training, document.settings
    if not document.has_both_classes:
        raise ValueError("a script needs points of both classes")
    primal = settings.can_penalize
    if not primal and len(y) > MOST_DUAL_POINTS:
        raise ValueError(
            f"a script solves the whole dual, which is too slow above {MOST_DUAL_POINTS:,} points; "
            "use a random sample"
        )
    true, false, infinity = ("True", "False", "np.inf") if language == "py" else ("TRUE", "FALSE", "Inf")
    numbered = zip(document.training_points + 1, X.tolist(), y.tolist(), strict=True)
    rows = (f"{number},{x1!r},{x2!r},{sign}" for number, (x1, x2), sign in numbered)
    # Names appear only in a comment, and JSON quoting keeps them on its one line.
    names = [json.dumps(name) for name in (*document.axes, *document.classes)]
    name = f"{'primal' if primal else 'dual'}.{language}.template"
    script = Template(resource("scripts", name).read_text("utf-8")).substitute(
        columns="Each point is its number, {}, {} and its class: 1 for {}, -1 for {}.".format(*names),
        points=textwrap.fill(", ".join(rows), 100, initial_indent="    ", subsequent_indent="    "),
        kernel=_KERNELS[language][settings.kernel].format(**vars(settings.kernel_function)),
        C=infinity if settings.hard else repr(float(settings.C)),
        linear=true if settings.linear else false,
        penalize=true if settings.penalize_bias else false,
    )
    return script.encode()
