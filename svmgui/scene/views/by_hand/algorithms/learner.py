"""What the views of learners share: the run, its moment, and its boundaries on the plane."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from svmgui.document.document import Document
from svmgui.document.learning import learner_C
from svmgui.document.screen import Start
from svmgui.document.screen_checks import MAX_COUNT
from svmgui.document.solution import Solution, solve
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Figure, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.text.fractions import written_vector
from svmgui.scene.text.words import number, shortened
from svmgui.scene.views.by_hand.algorithms.replay import Position, Replay
from svmgui.scene.views.by_hand.algorithms.view import AlgorithmView
from svmgui.scene.views.by_hand.trial import is_small_enough
from svmgui.scene.views.mathematics.markup import indexed
from svmgui.scene.views.plane.contours import segment
from svmgui.scene.views.plane.plot_context import Overlay, PlotContext
from svmgui.scene.views.view import Drawing, Scene
from svmgui.svm.analysis.smo import MAX_POINTS
from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.learners.features import written_features
from svmgui.svm.learners.learner import Trained
from svmgui.svm.learners.stepping import SteppingLearner, Update
from svmgui.svm.methods.method import DEFAULT_LOSS
from svmgui.svm.methods.result import Fit

_MAX_ENTRIES = 4  # of a vector that is written out


@dataclass(eq=False)
class Work:
    """What has been computed for one learner on one machine's points, and serves every step."""

    X: Array
    y: Array
    weights: Array
    zero: Trained  # the function at the start
    C: float
    bias: bool
    reference: Fit | None = None  # the SVM with which the learner is compared, once it is needed
    replays: dict[int | None, Replay] = field(default_factory=dict)  # at most one, by its seed
    endings: dict[int, Trained] = field(default_factory=dict)  # of whole runs, by their seeds


_WORK: WeakKeyDictionary[Solution, dict[str, Work]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class LearnerMoment:
    """The state of a learner after some steps. It is also the overlay that shows it."""

    solution: Solution
    label: str  # of its boundary
    position: Position
    text: str
    level: float | None = None  # the height in the chart with which it is compared
    goal: Trained | None = None  # the function that it approaches
    endings: tuple[Trained, ...] = ()  # of other runs
    on_its_way: bool = False

    @property
    def count(self) -> int:
        return self.position.count

    @property
    def is_last(self) -> bool:
        return self.position.ending is not None

    def __call__(self, context: PlotContext) -> list[Shape]:
        if not self._belongs_in(context):
            return []
        theme, update = context.theme, self.position.update
        shapes = self.ending_shapes(context, labelled=update is None)
        if self.goal:
            lines = _boundary(context, self.goal)
            context.labeller.along(lines, "optimum with no bias", theme.own, (0.85, 0.7))
            shapes.append(Stroke(lines, theme.own, 1.2, dash=4))
        if update is None:
            return shapes
        lines = _boundary(context, self.position.now)
        context.labeller.along(lines, self.label, theme.own, (0.3, 0.15))
        point = int(self.solution.members[update.row])
        name = shortened(self.solution.document.point_name(point), 12)
        return [
            *shapes,
            Stroke(_boundary(context, self.position.before), translucent(theme.own, 0.3), 1.6),
            Stroke(lines, theme.own, 2.4),
            Markers(context.places[[point]], "circle", 15, None, theme.own, 2.4),
            Label(context.places[point], f"point {name}", theme.own, (0.5, 1), (0, -17), theme.paper),
        ]

    def ending_shapes(self, context: PlotContext, labelled: bool = True) -> list[Shape]:
        """Only the boundaries at which the other runs end."""
        if not (self.endings and self._belongs_in(context)):
            return []
        boundaries, color = [_boundary(context, each) for each in self.endings], context.theme.rival
        if labelled:
            context.labeller.along(boundaries[-1], self.label, color, (0.2, 0.85))
        return [Stroke([line for lines in boundaries for line in lines], translucent(color, 0.65), 1.2)]

    def _belongs_in(self, context: PlotContext) -> bool:
        return context.solution.fit is self.solution.fit


def _boundary(context: PlotContext, trained: Trained) -> list[Array]:
    if not trained.beta.any():
        return []
    if context.is_input_plane and trained.kernel.linear and trained.w is not None:
        return segment(context.viewport.bounds, np.append(trained.w, trained.b)) if trained.w.any() else []
    return context.level_lines(trained.values)


class LearnerView(AlgorithmView[LearnerMoment]):
    """A learner that takes one point at a time, on the points of the machine in focus."""

    learner: ClassVar[SteppingLearner]
    max_steps = MAX_COUNT
    text_lines = 6
    needs = f"points with classes, and at most {MAX_POINTS} of them unless the kernel is linear"

    @abstractmethod
    def is_step(self, update: Update) -> bool:
        """Whether the player stops at this look at a point."""

    @abstractmethod
    def moment(self, scene: Scene, work: Work, position: Position) -> LearnerMoment:
        """The position in words, and all that it is compared with."""

    @abstractmethod
    def chart(self, moment: LearnerMoment, theme: Theme) -> Figure:
        """The objective up to this step."""

    def applies(self, document: Document) -> bool:
        return bool(document.class_names) and (document.settings.linear or is_small_enough(document))

    def starts(self, solution: Solution) -> dict[Start, str]:
        return {Start.ZERO: "Rows in order", Start.RANDOM: "Random order"}

    def compute(self, scene: Scene) -> Iterator[LearnerMoment]:
        work, playback = self._work_for(scene.solution), scene.screen.playback(self.name)
        seed = playback.seed if playback.start is Start.RANDOM else None
        replay = work.replays.pop(seed, None)  # taken out, so that no two threads wind it
        if replay is None or replay.count > playback.steps:
            updates = self.learner.run(
                work.zero.kernel, work.X, work.y, work.C, work.weights, seed, bias=work.bias
            )
            objective = partial(self.objective, work)
            replay = Replay(updates, work.zero, self.is_step, objective)
        position = replay.position_at(playback.steps, scene.checkpoint)
        work.replays = {seed: replay}
        yield self.moment(scene, work, position)

    def objective(self, work: Work, trained: Trained) -> float:
        """The height of its chart."""
        return self.learner.objective(trained, work.y, work.C, work.weights)

    def drawings(self, result: LearnerMoment, scene: Scene) -> list[Drawing | None]:
        return [lambda size: self.chart(result, scene.theme)]

    def overlay(self, result: LearnerMoment, scene: Scene) -> Overlay:
        return result if scene.screen.page == self.name else result.ending_shapes

    def _work_for(self, solution: Solution) -> Work:
        known = _WORK.setdefault(solution, {})
        if self.name not in known:
            if solution.refusal:
                raise UserError(str(solution.refusal))
            (X, y), document = solution.training, solution.document
            if not (solution.keys and (y > 0).any() and (y < 0).any()):
                raise UserError(f"{self.learner.title} needs training points of both classes")
            if len(X) > MAX_POINTS and not document.settings.linear:
                raise UserError(f"With this kernel, this page takes up to {MAX_POINTS} points.")
            features = written_features(document.kernel, X)
            w = None if features is None else np.zeros(features.shape[1])
            zero = Trained(document.kernel, X, np.zeros(len(X)), 0.0, w)
            known[self.name] = Work(
                X, y, solution.fit.weights, zero, learner_C(solution), document.settings.fit_intercept
            )
        return known[self.name]


def reference_fit(solution: Solution, work: Work, checkpoint: Checkpoint, **settings: Any) -> Fit:
    """The plain SVM of the same points and kernel, with these settings. It is fitted once."""
    if work.reference is None:
        document = solution.document
        plain = replace(document.settings, use_nu=False, loss=DEFAULT_LOSS, penalize_bias=False, **settings)
        work.reference = (
            solve(replace(document, settings=plain), solution, checkpoint).focused(solution.focus).fit
        )
    return work.reference


def point_text(solution: Solution, work: Work, update: Update) -> str:
    """Its name, and its y·f before the update."""
    name = shortened(solution.document.point_name(int(solution.members[update.row])), 12)
    return f"point {name} has y·f\xa0=\xa0{number(work.y[update.row] * update.value)}"


def vector_text(values: Array) -> str:
    return written_vector(values, _MAX_ENTRIES, None).replace(" ", "\xa0")


def term_symbols(work: Work, row: int) -> str:
    """What a point adds to w: y·x, with φ under a kernel, and with the point's weight unless that is 1."""
    weight = "" if work.weights[row] == 1 else f"{number(work.weights[row])}·"
    return f"{weight}y·{'x' if work.zero.kernel.linear else 'φ(x)'}"


def added_text(work: Work, row: int, step_size: float) -> str:
    """The same in numbers, with its sign: − 2·(1, 1). Only where w can be written out."""
    features, size = written_features(work.zero.kernel, work.X[row : row + 1]), step_size * work.weights[row]
    assert features is not None
    factor = "" if size == 1 else f"{number(size)}·"
    return f"{'+' if work.y[row] > 0 else '−'}\xa0{factor}{vector_text(features[0])}"


def coefficient_text(solution: Solution, position: Position, row: int) -> str:
    """Where w cannot be written out: how the point's own coefficient has changed."""
    name = indexed("β", solution.document.point_name(int(solution.members[row])))
    old, new = (number(each.beta[row]) for each in (position.before, position.now))
    return f"In w\xa0=\xa0Σ\xa0βᵢφ(xᵢ), {name}:\xa0{old}\xa0→\xa0{new}"
