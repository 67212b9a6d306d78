"""The MMA at work above its warp: the box fills a layer at a time, and one accumulator is followed."""

from model.topics.mma import Cell, Result, Run
from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.layout import Box
from scenes.kit.motion import clamp, lerp, part, pulse
from scenes.kit.number_cell import number_cell
from scenes.kit.theme import BACKGROUND, COMPUTE, INK, MATRIX_A, MATRIX_B, MUTED, READ, REGISTER
from scenes.kit.work_box import COLOURS, FACES, corners, morph
from scenes.pictures.tensor_cores import fragments, lanes
from scenes.pictures.tensor_cores.opening import box_in
from video.moment import Step

ROOM = Box(170, 150, 560, 600)
CARDS = [Box.around((1020 + 235 * place, 580), 140, 140) for place in range(4)]


def folding(c: Canvas, result: Result, t: float) -> None:
    """The flat tiles become the faces of an empty box."""
    with c.fade(1 - part(t, 0.75, 1)):
        fragments.unfolding(c, result, box_in(ROOM, result), 1 - part(t, 0, 0.75))


def _depth(step: Step[Run]) -> float:
    """The layers done so far."""
    return step.blend(lambda state: state.multiply_adds) / (step.trace.result.m * step.trace.result.n)


def filling(c: Canvas, step: Step[Run]) -> None:
    """The newest layer has its column of A and its row of B on its edges."""
    result = step.trace.result
    box, depth = box_in(ROOM, result), _depth(step)
    box.far_edges(c)
    first = step.before.k is None
    swept = part(step.t, 0.3, 1) if first else 1
    if swept:
        box.part((0, 0, 0), (result.m, result.n * swept, max(depth, 1))).solid(c, name="filled")
    with c.fade(clamp(6 * step.t) if first else 1):
        for face in FACES[:2]:
            box.slice(max(depth, 1) - 1).draw_face(c, face, COLOURS[face], name=f"newest:{face}")
    box.glass(c, strength=0)


def count(c: Canvas, step: Step[Run]) -> None:
    c.text(number(step.before.multiply_adds), (1420, 270), 120, COMPUTE, "right", font="bold", name="done")
    c.text("FMAs", (1450, 294), 52, MUTED)


def one_sum(c: Canvas, step: Step[Run], cell: Cell, t: float = 1) -> None:
    """One accumulator's latest term. Its numbers are `t` of the way from the box to their cards."""
    result, (row, column), k = step.trace.result, cell, step.before.k
    if k is None:
        return
    layer = box_in(ROOM, result).slice(_depth(step) - 1)
    followed = layer.patch("c", row, column)
    earlier = step.trace.states[step.at - 1].sums[row][column]
    terms = (
        (earlier, REGISTER, followed, "so far", "c"),
        (result.a.values[row][k], MATRIX_A, layer.patch("a", row, 0), "from A", "a"),
        (result.b.values[k][column], MATRIX_B, layer.patch("b", 0, column), "from B", "b"),
        (step.before.sums[row][column], REGISTER, followed, "now", "answer"),
    )
    with c.fade(clamp(5 * t)):
        c.polygon(followed, REGISTER, BACKGROUND)
    for card, sign, (value, colour, source, label, name) in zip(CARDS, " +×=", terms, strict=True):
        with c.fade(clamp(5 * t) * (t < 1)):
            c.polygon(morph(source, corners(card), part(t, 0, 0.8)), colour)
        with c.fade(part(t, 0.8, 1)):
            number_cell(c, card, value, colour, 64, name=f"layer:{name}")
            c.text(sign, card.at(0, 0.5, -47), 60, MUTED, "centre")
            c.text(label, card.at(0.5, 1, dy=40), READ, colour, "centre")
    with c.fade(part(t, 0.8, 1)):
        c.text("one accumulator", (1370, 460), READ, INK, "centre")


def handing_back(c: Canvas, result: Result, t: float) -> None:
    """The front face drops into the accumulators' registers."""
    box = box_in(ROOM, result)
    with c.fade(clamp(8 * t) * (t < 1)):
        fragments.onto_the_faces(c, result, box, 1 - t, "c")
    band = lanes.band(result, "c").inset(-8, -3 - 4 * pulse(t))
    c.rect(band, stroke=INK, thickness=4, radius=8, opacity=clamp(8 * t))


def next_box(c: Canvas, result: Result, kept: float, t: float) -> None:
    """A second box slides out behind the same face of A."""
    box = box_in(ROOM, result)
    box = box._replace(view=box.view._replace(unit=lerp(1, 0.84, part(t, 0, 0.4)) * box.view.unit))
    second = box.moved(columns=(result.n + 2) * part(t, 0.2, 1))
    for each in (second, box) if t else (box,):
        each.solid(c)
        each.draw_face(c, "c", REGISTER)
        with c.fade(kept):
            each.draw_face(c, "b", MATRIX_B)
    with c.fade(kept):
        box.draw_face(c, "a", MATRIX_A)
    with c.fade(part(t, 0.7, 1)):
        x, y = second.at(0, result.n, result.k / 2)
        c.text("the next B", (x + 50, y - 10), READ, MATRIX_B, font="bold")
        x, y = box.at(result.m, 0, result.k / 2)
        c.text("the same A", (x + 30, y + 64), READ, MATRIX_A, "right", font="bold")
