"""What trials found, in the same words in the window and on the command line."""

from svmgui.document.caveats import trial_caveats
from svmgui.document.trials import Trials
from svmgui.scene.text.words import counted
from svmgui.scene.views.evaluation.labels import failure, rate


def learner_name(trials: Trials) -> str:
    """For a legend."""
    return trials.against.title.removeprefix("the ") if trials.against else ""


def trial_sentences(trials: Trials) -> list[str]:
    """The result at the largest size, how it was found, and every reason to doubt it."""
    task, last = trials.samples.document.task, trials.by_size[trials.sizes[-1]]
    is_curve, parts = len(trials.sizes) > 1, []
    if trials.done < 1:
        parts.append(f"{trials.done:.0%} done.")
    if last.certified:
        where = f" at {trials.sizes[-1]:,} points" if is_curve else ""
        parts.append(
            f"Mean test {task.error_name}{where}: {rate(task, last.mean('test_error'))} "
            f"in {counted(len(last.certified), 'trial')}."
        )
        if trials.against:
            parts.append(
                f"The SVM beats {trials.against.title} in {last.wins:.0%} of them, "
                f"and ties in {last.ties:.0%}."
            )
    parts.append(trials.samples.description(None if is_curve else trials.sizes[0]))
    if failures := trials.failures:
        causes = ", ".join(
            f"{count:,} {failure(status) or 'stationary'}" for status, count in failures.items()
        )
        parts.append(f"Left out, with no certified answer: {causes}.")
    if stopped := sum(not trial.against_finished for trial in trials.certified):
        parts.append(f"In {counted(stopped, 'trial')} the other learner stopped at its limit of steps.")
    return parts + trial_caveats(trials.samples.document)
