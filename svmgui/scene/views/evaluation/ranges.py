"""Which parameters the curve and the map run over, and from where to where."""

from svmgui.document import edits
from svmgui.document.document import Document
from svmgui.document.evaluation import EvaluationSettings
from svmgui.svm.analysis.grid_search import FoldScaling, usual_range
from svmgui.svm.analysis.power_grid import search_range
from svmgui.svm.methods.model import Model
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.ranges import Range


def range_of(name: str, settings: EvaluationSettings, document: Document) -> Range:
    """The user's range for this parameter, or else one that suits the points."""
    own = next((span for span in settings.ranges if span.name == name), None)
    return own or usual_range(name, document.model, *document.problem[:2])


def ranges_in(settings: EvaluationSettings, document: Document) -> list[Range]:
    """One for each parameter of the model."""
    return [range_of(name, settings, document) for name in document.model.parameters]


def curve_parameter(settings: EvaluationSettings, model: Model) -> str:
    return settings.swept if settings.swept in model.parameters else _shaping_parameter(model)


def curve_range(settings: EvaluationSettings, document: Document) -> Range:
    return range_of(curve_parameter(settings, document.model), settings, document)


def map_parameters(settings: EvaluationSettings, model: Model) -> tuple[str, ...]:
    """Across, and up. There is one if the model has only one parameter."""
    names = settings.mapped
    if len(set(names) & set(model.parameters)) < min(len(model.parameters), 2):
        names = (model.parameters[0], _shaping_parameter(model))
    return tuple(name for name in dict.fromkeys(names) if name in model.parameters)


def map_ranges(settings: EvaluationSettings, document: Document) -> tuple[Range, ...]:
    return tuple(map_range(name, settings, document) for name in map_parameters(settings, document.model))


def map_range(name: str, settings: EvaluationSettings, document: Document) -> Range:
    """The user's range for this parameter, or else the powers of two that suit the points."""
    own = next((span for span in settings.ranges if span.name == name), None)
    return own or search_range(name, document.model, *document.problem[:2], bool(document.scaling_kind))


def fold_scaling(document: Document) -> FoldScaling:
    return FoldScaling(document.scaling_kind, document.divisors)


def _shaping_parameter(model: Model) -> str:
    """The parameter that most shapes f: a count such as the degree, or else the kernel's first."""
    return min(
        model.kernel.parameters, key=lambda name: not PARAMETERS[name].whole, default=model.parameters[-1]
    )


def with_values(document: Document, values: dict[str, float]) -> Document:
    """With these parameters. A value for C means the soft margin."""
    soft = {"hard": False} if "C" in values and document.settings.is_hard else {}
    return edits.configure(document, **values, **soft)
