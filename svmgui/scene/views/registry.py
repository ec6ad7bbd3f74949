"""Every view, by name. Each folder lists its own in `rows.py`."""

from svmgui.scene.views.evaluation import rows as tuning
from svmgui.scene.views.mathematics import rows as mathematics
from svmgui.scene.views.plane import rows as plane
from svmgui.scene.views.space import rows as space

VIEWS = {kind.name: kind for folder in (plane, space, tuning, mathematics) for kind in folder.ROWS}
