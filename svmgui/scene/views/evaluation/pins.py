"""Pinned models: making a pin, fitting it, and its title."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from svmgui.document.document import Document
from svmgui.document.screen import PIN_LETTERS, Pin, Screen
from svmgui.document.solution import Solution, solve
from svmgui.scene.text.settings import setting_phrases
from svmgui.scene.text.words import shortened
from svmgui.scene.views.view import Scene
from svmgui.svm.methods.status import Status

# By each pin's document, so that a drag does not fit the pins again in every frame.
_FITS: WeakKeyDictionary[Document, Solution] = WeakKeyDictionary()


class FittedPin(NamedTuple):
    """A pin with its solution."""

    pin: Pin
    solution: Solution

    def title(self, others: Sequence[Document]) -> str:
        """Its name, or else what tells it from these documents."""
        pin, status = self.pin, self.solution.status
        doubt = "" if status is Status.OPTIMAL else f" ({status})"
        return f"{pin.letter}: {shortened(pin.name or _difference(pin.document, others), 40)}{doubt}"


def with_new_pin(screen: Screen, document: Document) -> tuple[Pin, ...]:
    """The screen's pins, and this document under the first free letter. There must be one."""
    taken = {pin.letter for pin in screen.pins}
    letter = next(letter for letter in PIN_LETTERS if letter not in taken)
    # A copy, so that the pin's fit is forgotten with the pin, and not kept by the undo history.
    pins = [*screen.pins, Pin(letter, replace(document), screen.plane)]
    return tuple(sorted(pins, key=lambda pin: pin.letter))


def fitted_pins(scene: Scene) -> tuple[FittedPin, ...]:
    return tuple(FittedPin(pin, _fit(pin, scene)) for pin in scene.screen.pins)


def _fit(pin: Pin, scene: Scene) -> Solution:
    solution = _FITS.get(pin.document)
    if solution is None:
        known = scene.solution if scene.solution.document.same_problem(pin.document) else None
        # A copy, since a value that holds its own key would never be forgotten.
        solution = solve(replace(pin.document), known, scene.checkpoint).focused(pin.screen.focus)
        _FITS[pin.document] = solution
    return solution


def _difference(document: Document, others: Sequence[Document]) -> str:
    """What tells this model from the others; its parameters, if nothing does."""
    phrases, theirs = setting_phrases(document), [setting_phrases(other) for other in others]
    own = [phrase for phrase in phrases if any(phrase not in each for each in theirs)]
    return ", ".join(own or phrases[2 : 2 + len(document.model.parameters)])
