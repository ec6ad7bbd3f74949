"""Any view, with the model's settings in its caption."""

from dataclasses import replace

from svmgui.scene.drawing.shapes import Figure
from svmgui.scene.text.settings import settings_text
from svmgui.scene.views.kind import Drawing, Scene, ViewKind


def with_settings(kind: ViewKind) -> ViewKind:
    def prepare(scene: Scene) -> Drawing:
        drawing, settings = kind.prepare(scene), settings_text(scene.solution.document)

        def captioned(size: tuple[float, float]) -> Figure:
            figure = drawing(size)
            return replace(figure, caption=f"{settings}\n{figure.caption}".rstrip())

        return captioned

    return replace(kind, prepare=prepare)
