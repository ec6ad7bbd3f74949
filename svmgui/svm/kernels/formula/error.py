"""A mistake in a formula. It stands apart, so that catching one does not load the parser."""

from svmgui.errors import UserError


class FormulaError(UserError):
    """A mistake in a formula. `problem` lies in its characters from `position`, counted from 0, to `end`."""

    def __init__(self, problem: str, position: int = 0, end: int = 0, placed: bool = True) -> None:
        super().__init__(
            f"the kernel's formula, at character {position + 1}: {problem}" if placed else problem
        )
        self.problem = problem
        self.position = position
        self.end = max(end, position + 1)
