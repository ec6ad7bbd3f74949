"""The view of SMO, step by step."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from svmgui.document.document import Document
from svmgui.document.screen import Multiplier, Screen, Start
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.scene.views.by_hand.algorithms.smo_parabola import parabola_figure
from svmgui.scene.views.by_hand.algorithms.smo_steps import SmoMoment, box_figure, chart_figure
from svmgui.scene.views.by_hand.algorithms.view import AlgorithmView
from svmgui.scene.views.by_hand.trial import best_dual, is_small_enough, require_workable, trial_of, typed_for
from svmgui.scene.views.mathematics.markup import Writer
from svmgui.scene.views.mathematics.matrices import plain_equivalent
from svmgui.scene.views.view import Drawing, Plot, Scene
from svmgui.svm.analysis.multipliers import Trial
from svmgui.svm.analysis.smo import MAX_POINTS, MAX_STEPS, Run, first_multipliers, require_balance, run_smo

Origin = tuple[Multiplier, ...] | None
"""The typed multipliers from which SMO starts; None for its own start."""


@dataclass
class _Work:
    """What has been computed from one origin, and serves every step."""

    origin: Origin
    start: Trial
    best: float
    run: Run | None = None


_WORK: WeakKeyDictionary[Solution, _Work] = WeakKeyDictionary()


class SmoView(AlgorithmView[SmoMoment]):
    """A moment of sequential minimal optimization: the pair's box and parabola, and the objectives."""

    name, title, tip = "smo", "SMO", "Watch the dual being solved, two multipliers at a time"
    plots = (
        Plot("The pair's box"),
        Plot("The dual along the pair's line"),
        Plot("The primal and the dual", with_axes=True),
    )
    keywords = ("sequential minimal optimization", "solver", "algorithm", "training steps")
    needs = f"a model with a bias, and at most {MAX_POINTS} training points"
    max_steps = MAX_STEPS
    text_lines = 3

    def applies(self, document: Document) -> bool:
        return document.model.method.fit_intercept and is_small_enough(document)

    def can_be_exported(self, document: Document) -> bool:
        return True  # so that the refusal names the cause

    def starts(self, solution: Solution) -> dict[Start, str]:
        problem = solution.fit.problem
        return {
            Start.ZERO: "From the start" if problem and problem.total else "From zero",
            Start.TYPED: f"From your {solution.document.task.letter}",
        }

    def question(self, scene: Scene) -> object:
        return super().question(scene), _origin(scene.screen)

    def compute(self, scene: Scene) -> Iterator[SmoMoment]:
        work, wanted = (
            _work_for(scene.solution, _origin(scene.screen)),
            scene.screen.playback(SmoView.name).steps,
        )
        if not wanted:
            yield _moment(scene, work, None)
        elif (known := work.run) is not None and _reaches(known, wanted):
            yield _moment(scene, work, known)
        else:
            for run in run_smo(work.start, scene.checkpoint):
                if _reaches(run, wanted):
                    work.run = run
                    yield _moment(scene, work, run)
                    return
                if known is None or len(run) > len(known):  # so that the page never goes backwards
                    yield _moment(scene, work, run)

    def drawings(self, result: SmoMoment, scene: Scene) -> list[Drawing | None]:
        of_step = [
            partial(figure, result, theme=scene.theme) if result.step else None
            for figure in (box_figure, parabola_figure)
        ]
        return [*of_step, lambda size: chart_figure(result, scene.theme)]


def _origin(screen: Screen) -> Origin:
    return screen.multipliers if screen.playback(SmoView.name).start is Start.TYPED else None


def _reaches(run: Run, count: int) -> bool:
    return run.finished or len(run) >= count


def _work_for(solution: Solution, origin: Origin) -> _Work:
    if (known := _WORK.get(solution)) and known.origin == origin:
        return known
    require_workable(solution)
    fit = solution.fit
    if not (fit.certified and fit.problem):
        raise UserError(f"There is no optimum for SMO to reach. {fit.explanation}".rstrip())
    require_balance(fit.problem)
    if origin is None:
        start = trial_of(solution, solution.per_point(first_multipliers(fit.problem)))
    else:
        start = trial_of(solution, typed_for(solution, origin))
    if not start.feasible:
        raise UserError(
            f"SMO keeps {solution.document.task.letter} feasible, so it must start so. Yours is not."
        )
    work = _WORK[solution] = _Work(origin, start, best_dual(solution))
    return work


def _moment(scene: Scene, work: _Work, run: Run | None) -> SmoMoment:
    """The screen's step, or the run's last if it has fewer."""
    wanted = scene.screen.playback(SmoView.name).steps
    count = 0 if run is None else min(wanted, len(run))
    trial, step, note = work.start, None, ""
    if run is not None and count:
        trial, step = run.after(count), run.step(count)
    elif equivalent := plain_equivalent(Writer(scene.solution, scene.screen, scene.theme)):
        note = f"This is {equivalent}."
    return SmoMoment(
        scene.solution,
        work.start,
        work.best,
        trial,
        objectives=(trial.primal, trial.dual),
        optimal=trial.optimal,
        run=run,
        count=count,
        step=step,
        note=note,
        on_its_way=run is not None and not _reaches(run, wanted),
    )
