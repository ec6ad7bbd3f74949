"""Three coordinates in a box: the points, the surface that they lie on, and the plane that cuts it."""

from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np

from svmgui.document.screen import bounds_around
from svmgui.scene.drawing.marks import marker_radius, markers_of
from svmgui.scene.drawing.shapes import Cloud, Figure, Fill, Label, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, blend, translucent
from svmgui.scene.drawing.tracing import Tracer
from svmgui.scene.drawing.viewport import Viewport, closed, corners_of
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.views.plane.contours import grid_over, grid_points
from svmgui.scene.views.space.camera import BOX_HEIGHT, FLOOR, Camera
from svmgui.scene.views.space.lifting import Lifted
from svmgui.scene.views.space.subject import side_colors
from svmgui.scene.views.space.surface import Seen, Surface, outline_around, sampled
from svmgui.svm.arrays import Array

MAX_STEMS = 60
_CELLS = 97
_WIRE_EVERY = 6
_PADDING = 0.12  # leaves room on the floor for the surface's rim
_RIM = 0.07
_NO_SEGMENTS = np.zeros((0, 2, 3))


@dataclass(frozen=True, eq=False)
class Box:
    """A lift with three coordinates, scaled to fit the box. Lines are (k, 2, 3) segments."""

    model: Lifted
    points: Array  # (len(shown), 3)
    feet: Array  # where each point's stem ends: the floor, or in regression f
    plane: Array | None  # (4,)
    wires: Array
    cuts: dict[float, Array]  # on the surface, at each level of f
    heights: Array | None = None  # (cells, cells), if the surface lies over the floor
    outline: Array | None = None  # the ring on the floor that it covers

    @classmethod
    def of(cls, model: Lifted) -> "Box":
        raised, m = model.coordinates, model.inputs.shape[1]
        floor = np.reshape(bounds_around(raised[:, :2], _PADDING), (2, 2))
        middle, half = floor.mean(axis=1), np.diff(floor)[:, 0] / 2
        extent, nodes, outline = [raised[:, 2]], np.zeros((0, 0, 3)), None
        if m <= 2:
            domain = bounds_around(model.inputs[:, [0, -1]], _PADDING if model.stands else 0.0)
            xs, ys = grid_over(domain, _CELLS)
            nodes = model.place(grid_points(xs, ys) if m == 2 else xs[:, None]).reshape(-1, _CELLS, 3)
        if model.stands and np.isfinite(nodes).all():
            outline = outline_around((raised[:, :2] - middle) / half, _RIM)
            covered = _inside(outline, (nodes[..., :2] - middle) / half)
            extent += [nodes[covered, 2], sampled(nodes[..., 2], outline)]
        if model.plane is not None and not model.plane[:2].any():  # a level plane stays in the box
            extent.append((np.array([0, *model.levels]) - model.plane[3]) / model.plane[2])
        low, high = (extreme(np.concatenate(extent)) for extreme in (np.min, np.max))
        room = max(high - low, 1e-9 * abs(high)) or 1.0
        origin, unit = np.append(middle, low - 0.16 * room), np.append(half, 1.18 * room / BOX_HEIGHT)
        points, nodes = (raised - origin) / unit, (nodes - origin) / unit
        feet = points * [1, 1, 0]
        if model.target_axis:
            feet = (model.place(model.inputs) - origin) / unit
        plane, cuts = None, {}
        if model.plane is not None:
            plane = np.append(model.plane[:3] * unit, model.plane @ np.append(origin, 1))
            if m == 2 and not model.target_axis:
                cuts = {at: _kept(_cut(nodes, plane, at), outline) for at in (*model.levels, 0.0)}
        lines = [*nodes[::_WIRE_EVERY], *(nodes.swapaxes(0, 1)[::_WIRE_EVERY] if m == 2 else ())]
        wires = _kept(_segments([line[:: 1 if m == 1 else 2] for line in lines]), outline)
        return cls(
            model, points, feet, plane, wires, cuts, None if outline is None else nodes[..., 2], outline
        )


def _segments(lines: list[Array]) -> Array:
    return np.concatenate([_NO_SEGMENTS, *(np.stack((line[:-1], line[1:]), axis=1) for line in lines)])


def _cut(nodes: Array, plane: Array, level: float) -> Array:
    """Where the plane's function has this value on the grid of nodes."""
    lines = Tracer(nodes @ plane[:3] + plane[3], FLOOR).lines(level)
    return _segments([np.column_stack([sampled(nodes[..., at], line) for at in range(3)]) for line in lines])


def _inside(ring: Array, places: Array) -> Array:
    outward = (np.roll(ring, -1, axis=0) - ring)[:, ::-1] * [1, -1]
    return (places @ outward.T <= (ring * outward).sum(axis=1)).all(axis=-1)


def _kept(segments: Array, outline: Array | None) -> Array:
    """Those over the outline; or, with none, those in the box."""
    if outline is not None:
        return segments[_inside(outline, segments[..., :2]).all(axis=1)]
    return segments[(np.abs(segments - [0, 0, BOX_HEIGHT / 2]) <= [1, 1, BOX_HEIGHT / 2]).all(axis=(1, 2))]


def box_figure(box: Box, camera: Camera, size: tuple[float, float], theme: Theme, paths: bool) -> Figure:
    """Painted from the back: what the surface hides, what lies beyond the plane, the plane, and the rest."""
    model, document = box.model, box.model.solution.document
    viewport = Viewport.showing(camera.bounds, size, equal=True, scale=theme.scale)
    rise, done = np.array([1, 1, camera.risen]), camera.cut == 1
    points, surface = box.points * rise, None
    if box.heights is not None and box.outline is not None:
        surface = Surface.of(box.heights * camera.risen, box.outline, camera, viewport.pixel[0])
    layers: list[list[Shape]] = [[], [], []]
    hidden, beyond, before = layers
    facing = 1.0 if box.plane is None else np.sign(camera.axes[:, 2] @ box.plane[:3])

    def layer_of(solid: Array) -> Array:
        far = np.zeros(len(solid), bool)
        if box.plane is not None and done:
            far = (solid @ box.plane[:3] + box.plane[3]) * facing < -1e-3
        return np.where(surface.shows(solid) if surface else True, 2 - far, 0)

    def draw(segments: Array, color: str, width: float, through: bool = True) -> None:
        where = layer_of(segments.mean(axis=1))
        for at in range(0 if through else 1, 3):
            layers[at].append(Stroke(camera(segments[where == at]), color, width))

    below, above = side_colors(model.solution, theme)
    if surface and box.outline is not None:
        values, levels, colors = _bands(box, done, theme)
        sides = (Seen.fills if paths else Seen.pictures)(surface.seen(values), levels, colors)
        for layer, side in zip((beyond, before), sides[:: 1 if facing > 0 else -1], strict=True):
            layer += side
        rim = closed(np.column_stack((box.outline, sampled(surface.heights, box.outline))))
        draw(_segments([rim]), theme.wash(theme.ink, 0.5), 1.1)
    wire = translucent(theme.ink, 0.13) if surface else theme.wash(theme.ink, 0.3)
    draw(box.wires * rise, wire, 0.8 if model.inputs.shape[1] == 2 else 2, through=False)
    for level, cut in box.cuts.items() if done else ():
        if level:
            draw(cut, above if level > 0 else below, 1.1)
        else:
            draw(cut, theme.ink, 2.2)
    if len(points) <= MAX_STEMS or model.target_axis:
        stems = np.stack((box.feet * rise, points), axis=1)
        hidden.append(Stroke(camera(stems[np.isfinite(box.feet[:, 2])]), translucent(theme.ink, 0.3)))
    where, labels = layer_of(points), document.strata[model.shown]
    radius, hollow = marker_radius(len(points), viewport), document.held_out[model.shown]
    clouds = [Cloud(camera(points[part]), labels[part], hollow[part], radius) for part in where == np.c_[:3]]
    # Hidden points show through more than hidden lines do.
    for markers in markers_of(clouds[0], theme):
        before.append(replace(markers, fill=markers.fill and translucent(markers.fill, 0.5), edge=None))
    for layer, cloud in zip(layers, clouds, strict=True):
        layer.append(cloud)
    cutting = _cutting_plane(box.plane, camera, theme) if box.plane is not None and camera.cut else []
    shapes = [
        *_floor(box, camera, radius, theme),
        *hidden,
        *beyond,
        *cutting,
        *before,
        *_titles(box, camera, theme),
    ]
    return Figure(viewport.bounds, shapes, places=camera(points))


def _bands(box: Box, cut: bool, theme: Theme) -> tuple[Array, list[float], list[str]]:
    """f over the floor, the levels that part the surface, and its colours: paler between the margins."""
    assert box.heights is not None
    ground = blend(theme.paper, theme.ink, 0.12 if theme.dark else 0.0)
    if box.plane is None or not cut:
        plain = blend(ground, painter_of(box.model.solution.document).surface_color(theme), 0.3)
        return np.ones_like(box.heights), [0], [plain, plain]
    steps = np.linspace(-1, 1, _CELLS)
    values = box.plane[0] * steps + box.plane[1] * steps[:, None] + box.plane[2] * box.heights + box.plane[3]
    below, above = side_colors(box.model.solution, theme)
    bands = [(below, 0.42), (below, 0.2), (above, 0.2), (above, 0.42)]
    colors = [blend(ground, *band) for band in (bands if box.model.levels else bands[::3])]
    return values, sorted([0, *box.model.levels]), colors


def _corners() -> Array:
    return np.column_stack((corners_of(FLOOR), np.zeros(4)))


def _floor(box: Box, camera: Camera, radius: float, theme: Theme) -> list[Shape]:
    floor = camera(_corners())
    post = floor[floor[:, 0].argmin()] + camera(np.array([[0, 0, 0], [0, 0, BOX_HEIGHT]]))
    shapes: list[Shape] = [
        Fill([floor], theme.wash(theme.ink, 0.04)),
        Stroke([closed(floor), post], theme.wash(theme.ink, 0.4), 1),
    ]
    if box.model.stands:  # the floor is the original plane
        shadows, labels = camera(box.points * [1, 1, 0]), box.model.solution.document.strata
        shapes.append(Cloud(shadows, labels[box.model.shown], np.zeros(len(shadows), bool), 0.4 * radius))
        if box.cuts and camera.cut == 1:
            shapes.append(Stroke(camera(box.cuts[0] * [1, 1, 0]), theme.ink, 1.4))
    return shapes


def _titles(box: Box, camera: Camera, theme: Theme) -> list[Shape]:
    floor, names = camera(_corners()), box.model.names
    top = floor[floor[:, 0].argmin()] + camera(np.array([0, 0, BOX_HEIGHT]))
    middles = (floor + np.roll(floor, -1, axis=0)) / 2
    labels: list[Shape] = [Label(top, names[2], theme.muted, anchor=(0.9, 1))]
    for name, edges in zip(names, (middles[::2], middles[1::2]), strict=False):
        nearer = edges[edges[:, 1].argmin()]
        labels.append(Label(nearer, name, theme.muted, anchor=(0.5 - 0.6 * nearer[0], -0.15)))
    return labels


def _cutting_plane(plane: Array, camera: Camera, theme: Theme) -> list[Shape]:
    """The polygon in which the plane meets the box. In the replay it comes down from above."""
    corners = np.array(list(product((-1.0, 1.0), (-1.0, 1.0), (0, BOX_HEIGHT))))
    sides = corners @ plane[:3] + plane[3] - plane[2] * (1 - camera.cut) * BOX_HEIGHT
    crossings = [
        corners[i] + (corners[j] - corners[i]) * (sides[i] / (sides[i] - sides[j]))
        for i, j in combinations(range(8), 2)
        if i ^ j in (1, 2, 4) and (sides[i] < 0) != (sides[j] < 0)
    ]
    if not crossings:
        return []
    polygon = camera(np.array(crossings))
    polygon = polygon[np.arctan2(*(polygon - polygon.mean(axis=0)).T).argsort()]
    return [
        Fill([polygon], translucent(theme.muted, 0.16)),
        Stroke([closed(polygon)], theme.wash(theme.ink, 0.6), 1.1),
    ]
