"""The views of the mathematics: the problem, typeset with its live numbers, and the losses."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from svmgui.document.learning import learner_result
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.text.results import certificate_text
from svmgui.scene.views.evaluation.learners import chosen_learners, learner_text
from svmgui.scene.views.mathematics.derivation import derivation_page
from svmgui.scene.views.mathematics.loss import LOSS_LEARNERS, loss_figure
from svmgui.scene.views.mathematics.markup import Writer
from svmgui.scene.views.mathematics.matrices import matrices_page
from svmgui.scene.views.mathematics.notations import other_notations
from svmgui.scene.views.mathematics.pages import dual_page, kkt_page, primal_page
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.view import Content, Plot, Scene, Size, View

_MAX_STEPS = 9  # of any derivation
_MAX_MARKED = 50  # of a selection; a page lists fewer points than this


def marked_points(scene: Scene) -> tuple[int, ...]:
    """Those under the mouse and those selected."""
    return (*scene.hover, *scene.screen.selected[:_MAX_MARKED])


def writer_of(scene: Scene) -> Writer:
    return Writer(scene.solution, scene.screen, scene.theme, marked_points(scene))


_PROBLEMS_TAB = "Primal and dual"


class TextView(View[str]):
    """A page of text and formulas."""

    lists_points: ClassVar[bool] = False  # if so, it shades those that are marked

    @abstractmethod
    def write(self, writer: Writer) -> str:
        """HTML in which $…$ is a formula."""

    def question(self, scene: Scene) -> object:
        screen = scene.screen
        marked = marked_points(scene) if self.lists_points else ()
        return scene.solution, scene.theme, screen.layers, screen.unfolded, screen.dual_matrices, marked

    def compute(self, scene: Scene) -> Iterator[str]:
        yield self.write(writer_of(scene))

    def draw(self, result: str, scene: Scene) -> Content:
        return Content(result)


class PrimalView(TextView):
    """The primal problem."""

    name, title, tip = "primal", "Primal", "The primal problem"
    panel = Panel.THEORY
    tab = _PROBLEMS_TAB
    keywords = ("objective", "optimization problem", "constraints", "other notations", "lambda")

    def question(self, scene: Scene) -> object:
        return super().question(scene), scene.screen.notations

    def write(self, writer: Writer) -> str:
        return primal_page(writer, other_notations(writer, writer.screen.notations))

    def draw_on_paper(self, result: str, scene: Scene) -> Content:
        """Paper cannot unfold a title, so a folded one is left out."""
        return Content(result if scene.screen.notations else primal_page(writer_of(scene)))


class DerivationView(TextView):
    """The steps from the Lagrangian to the dual, each of which unfolds."""

    name, title, tip = "derivation", "Derivation", "From the Lagrangian to the dual, step by step"
    panel = Panel.THEORY
    tab = _PROBLEMS_TAB
    lists_points = True
    keywords = ("Lagrangian", "proof", "derive")

    def write(self, writer: Writer) -> str:
        return derivation_page(writer, unfolded=set(writer.screen.unfolded))

    def draw_on_paper(self, result: str, scene: Scene) -> Content:
        """Every step, since paper cannot unfold one."""
        return Content(derivation_page(writer_of(scene), unfolded=range(1, _MAX_STEPS + 1)))


class DualView(TextView):
    """The dual problem, and f as a sum over the support vectors."""

    name, title, tip = "dual", "Dual", "The dual problem, and w as a sum over the support vectors"
    panel = Panel.THEORY
    tab = _PROBLEMS_TAB
    lists_points = True
    keywords = ("dual problem", "Lagrange multipliers", "Wolfe dual", "duality gap")

    def write(self, writer: Writer) -> str:
        return dual_page(writer)


class KKTView(TextView):
    """The Karush–Kuhn–Tucker conditions, each with its residual."""

    name, title, tip = "kkt", "KKT", "The conditions that prove this is the optimum"
    panel = Panel.THEORY
    keywords = ("Karush-Kuhn-Tucker", "complementary slackness", "optimality conditions", "certificate")

    def write(self, writer: Writer) -> str:
        return kkt_page(writer)


class QPView(TextView):
    """The problem as a quadratic programme in standard form."""

    name, title, tip = "qp", "QP", "The matrices that a QP solver takes"
    panel = Panel.THEORY
    keywords = ("quadratic program", "quadratic programming", "quadprog", "standard form")

    def write(self, writer: Writer) -> str:
        has_primal = writer.solution.document.settings.linear  # a kernel's primal has no finite matrices
        return matrices_page(writer, dual=writer.screen.dual_matrices or not has_primal)


class LossView(View[str]):
    """The points on their loss curve. Its result tells of the chosen learners that have other losses."""

    name, title, tip = "loss", "Loss", "The points on the hinge, and on other losses"
    panel = Panel.THEORY
    plots = (Plot("Loss", with_axes=True, with_legend=True),)
    keywords = ("hinge loss", "logistic regression", "least squares", "loss function")

    def question(self, scene: Scene) -> object:
        return scene.solution, scene.screen.learners

    def compute(self, scene: Scene) -> Iterator[str]:
        if not scene.solution.fit.solved:
            raise UserError(f"there is no f to take the loss of ({certificate_text(scene.solution)})")
        learners = [each for each in chosen_learners(scene) if each in LOSS_LEARNERS]
        yield "\n".join(
            learner_text(learner_result(scene.solution, each, scene.checkpoint)) for each in learners
        )

    def draw(self, result: str, scene: Scene) -> Content:
        def figure(size: Size) -> Figure:
            plain = loss_figure(scene.solution, size, scene.theme)
            return replace(plain, caption=result or plain.caption)

        return Content(drawings=[figure])
