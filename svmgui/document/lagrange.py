"""What is typed and moved on the Lagrange page, and its examples."""

from dataclasses import dataclass, replace

from svmgui.errors import UserError

MIN_EXTENT, MAX_EXTENT = 0.001, 1e6
MAX_ALPHA = 8.0


@dataclass(frozen=True)
class LagrangeSettings:
    """A problem in two variables, with the user's point; or the SVM with one weight, with the user's α."""

    objective: str = "x1^2 + x2^2"  # F
    constraint: str = "x1 + x2 - 2"  # G
    inequality: bool = False  # G ≤ 0, and not G = 0
    extent: float = 3.0  # the picture shows at least −extent to extent of each variable
    point: tuple[float, float] = (2.0, 0.0)  # it is shown at the nearest allowed place
    svm: bool = False  # the SVM is shown in place of F and G
    alpha: float = 1.5

    def check(self) -> None:
        """A mistake in a formula is left for the page to point out."""
        if not MIN_EXTENT <= self.extent <= MAX_EXTENT:
            raise UserError(f'"extent" must be from {MIN_EXTENT:g} to {MAX_EXTENT:,.0f}')
        if not 0 <= self.alpha <= MAX_ALPHA:
            raise UserError(f'"alpha" must be from 0 to {MAX_ALPHA:g}')
        if max(map(abs, self.point)) > 10 * MAX_EXTENT:
            raise UserError(f'"point" must hold numbers of size at most {10 * MAX_EXTENT:,.0f}')

    @property
    def example(self) -> str | None:
        """The title of the example that states this problem."""
        if self.svm:
            return SVM_EXAMPLE
        return next((title for title, each in EXAMPLES.items() if each._problem == self._problem), None)

    @property
    def _problem(self) -> object:
        return self.objective, self.constraint, self.inequality

    def with_example(self, title: str) -> "LagrangeSettings":
        return replace(self, svm=True) if title == SVM_EXAMPLE else replace(EXAMPLES[title], alpha=self.alpha)


SVM_EXAMPLE = "The SVM with one weight"
EXAMPLES = {
    "The nearest point of a line": LagrangeSettings(),
    "An inequality with λ = 0": LagrangeSettings(inequality=True),
    "An inequality with λ > 0": LagrangeSettings(constraint="2 - x1 - x2", inequality=True),
    "A slope on a circle": LagrangeSettings("x1 + x2", "x1^2 + x2^2 - 2", extent=2.5, point=(1.4, -0.3)),
    "Two minima and two maxima": LagrangeSettings(
        "x1 * x2", "x1^2 / 4 + x2^2 - 2", extent=3.5, point=(0, 1.4)
    ),
    "The most entropy": LagrangeSettings(
        "x1 * log(x1) + x2 * log(x2)", "x1 + x2 - 1", extent=1.2, point=(0.8, 0.2)
    ),
    "A minimum without a λ": LagrangeSettings("x1", "x2^2 - x1^3", extent=2.0, point=(1.0, 1.0)),
}
