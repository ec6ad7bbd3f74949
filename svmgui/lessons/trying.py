"""When a student has tried a prediction out, so that it may be explained."""

from dataclasses import replace

from svmgui.document.screen import NO_PAGE
from svmgui.document.screen_checks import same_work
from svmgui.lessons.lesson import Show, Step
from svmgui.lessons.locks import Lock
from svmgui.lessons.progress import Attempt

# Looking around tries nothing. Pins are compared by their content instead.
_PASSED_OVER = ("bounds", "zoom", "equal_scales", "selected", "pins", "camera", "enlarged")


def _awaits_solution(step: Step) -> bool:
    return not step.screen.revealed and Lock.SOLUTION not in step.locks


def has_something_to_try(step: Step) -> bool:
    said = step.prediction is not None and bool(step.prediction.to_try)
    return step.show is Show.PLANE and (said or step.goal is not None or _awaits_solution(step))


def is_tried_out(step: Step, predicted: Attempt, now: Attempt) -> bool:
    """By the goal or by revealing the solution, if the step has either; else by a change since predicting."""
    if not has_something_to_try(step):
        return True
    if step.goal or _awaits_solution(step):
        return bool(step.goal and now.met) or (_awaits_solution(step) and now.screen.revealed)
    return _has_changed(predicted, now) and _has_changed(Attempt.untouched(step), now)


def _has_changed(before: Attempt, now: Attempt) -> bool:
    screen = replace(now.screen, **{name: getattr(before.screen, name) for name in _PASSED_OVER})
    if screen.page == NO_PAGE:  # closing a panel shows nothing new
        screen = replace(screen, page=before.screen.page)
    return not (
        now.document.same_as(before.document)
        and screen == before.screen
        and same_work(now.screen, before.screen)
    )
