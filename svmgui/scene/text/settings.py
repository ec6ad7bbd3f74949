"""A model's settings in words, for captions."""

import math
from collections.abc import Iterable, Mapping

from svmgui.document.document import Document
from svmgui.scene.text.words import counted, number, shortened
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.scaling import SCALINGS


def symbol_of(name: str) -> str:
    """Within a sentence."""
    symbol = PARAMETERS[name].symbol
    return symbol.lower() if len(symbol) > 2 else symbol


def values_text(values: Mapping[str, float]) -> str:
    return ", ".join(
        "hard margin" if value == math.inf else f"{symbol_of(name)}\xa0=\xa0{number(value)}"
        for name, value in values.items()
    )


def setting_phrases(document: Document, omit: Iterable[str] = ()) -> list[str]:
    """The method, the kernel, each parameter but those to omit, and the points."""
    model, settings, kernel = document.model, document.settings, document.kernel
    typed = f"φ = ({kernel.phi})" if kernel.phi else f"k = {kernel.description}"
    named = not kernel.phi and kernel.description == kernel.name
    phrases = [model.title, f"{kernel.title} kernel" if named else shortened(typed, 60)]
    phrases += [values_text({name: model.value(name)}) for name in model.parameters if name not in omit]
    if len(document.class_names) > 2:
        phrases.append("one against " + ("one" if settings.multiclass == "ovo" else "the rest"))
    if model.class_weight:
        weights = " : ".join(map(number, settings.class_weights))
        phrases.append("balanced classes" if settings.balanced else f"class weights {weights}")
    if document.scaling_kind:
        phrases.append(SCALINGS[document.scaling_kind].adjective)
    noun = "weighted training point" if (document.point_weights != 1).any() else "training point"
    return [*phrases, counted(len(document.training_points), noun)]


def settings_text(document: Document, omit: Iterable[str] = ()) -> str:
    return ", ".join(setting_phrases(document, omit)) + "."
