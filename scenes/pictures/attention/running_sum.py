"""Online softmax: scores stand under an exponential curve, and their weights lie end to end as a sum.

When the maximum rises the curve slides right, so that every weight, and the sum, shrinks by one factor.
"""

import math
from collections.abc import Sequence
from itertools import accumulate

from model.topics.softmax import Result, Run, State
from scenes.kit.canvas import Canvas
from scenes.kit.equation import Term, equation
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, along, clamp, lerp, part, stagger
from scenes.kit.plot import Axis
from scenes.kit.short_figure import figure
from scenes.kit.theme import BACKGROUND, COMPUTE, DIM, INK, LINE, MUTED, PANEL, READ, REGISTER, SMALL
from scenes.pictures.attention.plane import centred, value_arrow
from video.drawing.glyphs import text_width
from video.moment import Step

CARDS = Box(STAGE.left + 6, STAGE.top + 8, STAGE.width - 12, 84)
GRAPH = Box(130, 330, 950, 380)  # as tall as a weight of one
SUM = Box(GRAPH.left, 862, GRAPH.width, 62)
SUM_LABEL = SUM.at(0, 0, dy=-46)
LONGEST_WEIGHT = GRAPH.height
VALUE_LENGTH = 58  # of the arrow on a card
NARROWEST_CARD = 150  # that has room for a score and a value
CURVE_POINTS = 48
CURVE_REACH = 8  # this far below the maximum, the curve is on the axis
STEM = 14


def cards(c: Canvas, step: Step[Run], face_up: bool = False, forgotten: float = 0) -> None:
    """Each score with its value, face down until it is read. `forgotten` dims the group in hand as well."""
    result, before, state = step.trace.result, step.before, step.after
    for index, score in enumerate(result.values):
        box = card(index, result.count)
        read = 1 if face_up else lerp(index < before.seen, index < state.seen, part(step.t, 0, 0.4))
        was, now = (1 if index < each.first else forgotten * (index < each.seen) for each in (before, state))
        with c.fade(lerp(1, DIM, lerp(was, now, step.eased))):
            c.rect(box, PANEL, LINE, radius=10)
            with c.fade(read):
                _face(c, result, index, figure(score))
    if state.phase not in ("start", "divide") and not face_up:
        here, there = (_group(each, result.count) for each in (before if step.at else state, state))
        outline = here.towards(there, step.eased)
        c.rect(
            outline, stroke=INK, thickness=3, radius=14, opacity=(1 - forgotten) * clamp(step.position * 3)
        )


def card(index: int, count: int) -> Box:
    return CARDS.cell(0, index, 1, count, min(16, 240 / count))


def value_on_card(result: Result, index: int) -> tuple[Point, Point]:
    box = card(index, result.count)
    roomy = box.width >= NARROWEST_CARD
    return centred(result.vectors[index], box.at(0.74 if roomy else 0.5, 0.5), min(VALUE_LENGTH, box.width))


def graph(c: Canvas, step: Step[Run], primed: bool = False) -> None:
    """While `primed`, the maximum is m′, and the one before it m."""
    values, before, after = step.trace.result.values, step.before, step.after
    axis, pinned = _axis(values), _pinned_to(step)
    _axes(c, axis)
    _overtaken(c, axis, step)
    if pinned is not None:
        curve(c, step.trace.result, pinned, symbol="m′" if primed else "m")
        if primed and before.previous_maximum is not None:
            x, _ = peak(step.trace.result, before.previous_maximum)
            c.text(f"m = {figure(before.previous_maximum)}", (x, GRAPH.top - 50), READ, MUTED, "centre")
    elif after.maximum is not None:
        curve(c, step.trace.result, after.maximum, part(step.t, 0, 0.5))
    for index, term in enumerate(terms(step)):
        grown = 1 if index < len(before.terms) else part(step.t, 0.4, 1)
        c.rect(_stem(axis, values[index], term * grown), REGISTER, radius=2, name=f"stem:{index}")
    scores(c, step)


def bare_graph(c: Canvas, step: Step[Run], grown: float) -> None:
    """The whole row at once, with every weight rising to the curve."""
    result, weights = step.trace.result, step.trace.states[-1].terms
    _axes(c, _axis(result.values), clamp(grown * 4))
    for index, (score, weight) in enumerate(zip(result.values, weights, strict=True)):
        height = weight * stagger(grown, index, len(weights))
        c.rect(_stem(_axis(result.values), score, height), REGISTER, radius=2)
    scores(c, step)


def placing(c: Canvas, step: Step[Run]) -> None:
    """The way from each card to its place on the line."""
    values = step.trace.result.values
    for index in range(len(values)):
        c.line(_route(values, index), LINE, 3, drawn=stagger(clamp(step.position), index, len(values), 0.6))


def scores(c: Canvas, step: Step[Run]) -> None:
    """Each drops from its card to its place on the line."""
    values, before, after = step.trace.result.values, step.before, step.after
    for index in range(after.seen):
        place, count = index - after.first, after.seen - after.first
        landed = 1 if index < before.seen else stagger(step.t, place, count, 0.6)
        with c.fade(clamp(landed * 8)):
            c.dot(along(_route(values, index), landed), 11, INK, name=f"score:{index}")


def curve(
    c: Canvas, result: Result, maximum: float, drawn: float = 1, pinned: float = 1, symbol: str = "m"
) -> None:
    points = _exponential(_axis(result.values), maximum)
    c.line(points, INK, 5, drawn=drawn)
    with c.fade(part(drawn, 0.7, 1) * pinned):
        c.dot(points[-1], 11, INK, name="peak")
        words = f"{symbol} = {figure(maximum) if maximum in result.values else f'{maximum:.1f}'[:8]}"
        half = text_width(words, 44) / 2
        x = min(max(points[-1][0], GRAPH.left + half), GRAPH.right + 50 - half)
        c.text(words, (x, GRAPH.top - 50), 44, INK, "centre", name="maximum")


def point_at_maximum(c: Canvas, result: Result, shown: float) -> None:
    """From the curve's peak to the place in the row where that score comes."""
    box = card(result.values.index(result.maximum), result.count)
    x, y = peak(result, result.maximum)
    c.arrow([(x + 24, y), (box.centre[0], y), box.at(0.5, 1, dy=12)], INK, 5, drawn=shown)
    c.rect(box.inset(-5), stroke=INK, thickness=5, radius=14, opacity=shown)


def peak(result: Result, maximum: float) -> Point:
    """The top of the curve, when it is pinned to this score."""
    return GRAPH.at(_axis(result.values).share(maximum), 0)


def shrinking(step: Step[Run]) -> tuple[State, float]:
    """The state that rescales, and how far its ghosts are shown: 0 if there is none."""
    if step.after.phase == "rescale":
        return step.after, part(step.t, 0, 0.15) if step.t else 1
    return step.before, (1 - part(step.t, 0, 0.3)) * (step.before.phase == "rescale")


def times_factor(state: State) -> str:
    return f"× {state.factor:.2f}" if state.factor >= 0.01 else f"× {figure(state.factor)}"


def factor_on_graph(c: Canvas, step: Step[Run], shown: float) -> None:
    state, ghosts = shrinking(step)
    with c.fade(ghosts * shown):
        at = GRAPH.at(0, 0, 30, 130)
        c.text(times_factor(state), at, 56, COMPUTE, font="bold", plate=BACKGROUND, name="shrink")


def sum_bar(c: Canvas, step: Step[Run], scaled_as: Run | None = None) -> None:
    """New weights fly from the graph to the end of the bar, which may share another run's scale."""
    before, values, weights = step.before, step.trace.result.values, terms(step)
    unit = min(LONGEST_WEIGHT, SUM.width / max(state.sum for state in (scaled_as or step.trace).states))
    state, ghosts = shrinking(step)
    total = sum(weights) if step.after.phase == "rescale" else before.sum
    with c.fade(ghosts):
        old = SUM._replace(width=state.previous_sum * unit)
        c.line([old.at(0, 0), old.at(1, 0), old.at(1, 1), old.at(0, 1)], MUTED, 2.5, dash=8)
        if old.width - total * unit > 60:
            c.arrow([old.at(1, 0.5, -12), SUM.at(0, 0.5, total * unit + 12)], COMPUTE, 6)
        c.text(times_factor(state), SUM.at(0, 0, 370, -46), 44, COMPUTE, font="bold", name="shrink-sum")
    known = len(before.terms)
    for index, brick in enumerate(_end_to_end(weights, unit)):
        flown = stagger(clamp((step.t - 0.3) / 0.7), index - known, len(weights) - known, 0.6)
        if flown := 1 if index < known else flown:
            box = _stem(_axis(values), values[index], weights[index]).thrown(brick, flown)
            c.rect(box, REGISTER, BACKGROUND, thickness=min(3, box.width / 4), name=f"weight:{index}")
    with c.fade(step.blend(lambda each: each.sum > 0)):
        (symbol,) = equation(c, [Term("ℓ", REGISTER)], SUM_LABEL, 60, "left")
        c.text(f"= {total:.2f}", symbol.at(1, 0.5, 18), 52, REGISTER, name="sum")


def terms(step: Step[Run]) -> list[float]:
    """The weights, on their way from one state's to the next."""
    if step.t and step.after.phase == "rescale":
        return [term * step.after.factor**step.eased for term in step.before.terms]
    return list(step.after.terms)


def _face(c: Canvas, result: Result, index: int, score: str) -> None:
    box = card(index, result.count)
    if box.width >= NARROWEST_CARD:
        value_arrow(c, *value_on_card(result, index), 5)
        box = box._replace(width=box.width * 0.58)
    if text_width(score, SMALL) < box.width - 10:
        c.text(score, box.centre, 38, INK, "centre", within=box.width - 10)


def _pinned_to(step: Step[Run]) -> float | None:
    old, new = step.before.maximum, step.after.maximum
    return None if old is None or new is None else lerp(old, new, step.eased)


def _end_to_end(lengths: Sequence[float], unit: float) -> list[Box]:
    starts = accumulate(lengths, initial=0.0)
    return [
        Box(SUM.left + start * unit, SUM.top, length * unit, SUM.height)
        for start, length in zip(starts, lengths, strict=False)
    ]


def _group(state: State, count: int) -> Box:
    return Box.spanning(card(state.first, count), card(state.seen - 1, count)).inset(-min(6, 120 / count), -6)


def _axis(values: Sequence[float]) -> Axis:
    margin = max(0.04 * (max(values) - min(values)), 0.2, 1e-6 * abs(values[0]))
    return Axis(min(values) - 4 * margin, max(values) + margin)


def _foot(axis: Axis, value: float) -> Point:
    return GRAPH.at(axis.share(value), 1)


def _route(values: Sequence[float], index: int) -> list[Point]:
    return [card(index, len(values)).at(0.3, 1), _foot(_axis(values), values[index])]


def _stem(axis: Axis, value: float, weight: float) -> Box:
    x, y = _foot(axis, value)
    return Box(x - STEM / 2, y - weight * GRAPH.height, STEM, weight * GRAPH.height)


def _axes(c: Canvas, axis: Axis, upright: float = 1) -> None:
    c.line([GRAPH.at(0, 1), GRAPH.at(1, 1)], LINE, 2.5)
    c.text("score", GRAPH.at(1, 1, dy=84), READ, MUTED, "right")
    for value in axis.ticks()[:: 1 if len(axis.ticks()) < 6 else 2]:
        c.text(figure(value), GRAPH.at(axis.share(value), 1, dy=38), 28, MUTED, "centre")
    with c.fade(upright):
        c.line([GRAPH.at(0, 0), GRAPH.at(0, 1)], LINE, 2.5)
        c.line([GRAPH.at(0, 0), GRAPH.at(1, 0)], LINE, 2, dash=10)
        c.text("1", GRAPH.at(0, 0, -18), READ, MUTED, "right")
        c.text("weight", GRAPH.at(0, 0, 20, 40), READ, REGISTER, plate=BACKGROUND)


def _overtaken(c: Canvas, axis: Axis, step: Step[Run]) -> None:
    """A score beyond the curve's end is ringed. As the curve slides to it, ghosts stay behind."""
    for state, shown in ((step.before, 1 - part(step.t, 0, 0.3)), (step.after, part(step.t, 0.7, 1))):
        old, new = state.maximum, state.block_maximum
        if state.phase == "read" and old is not None and new is not None and new > old:
            c.rect(
                Box.around(_foot(axis, new), 42, 42), stroke=COMPUTE, thickness=4, radius=21, opacity=shown
            )
    state, ghosts = shrinking(step)
    if ghosts and state.previous_maximum is not None:
        was, result = state.previous_maximum, step.trace.result
        with c.fade(ghosts):
            c.line(_exponential(axis, was), MUTED, 3, dash=9)
            for score in result.values[: state.first]:
                c.rect(_stem(axis, score, math.exp(score - was)), stroke=MUTED, radius=2)
            (start, y), (end, _) = peak(result, was), peak(result, _pinned_to(step) or 0)
            c.arrow([(start, y), (max(end - 16, start), y)], COMPUTE, 6)


def _exponential(axis: Axis, maximum: float) -> list[Point]:
    reach = min(CURVE_REACH, maximum - axis.low)
    gaps = (reach * (1 - place / CURVE_POINTS) for place in range(CURVE_POINTS + 1))
    return [GRAPH.at(axis.share(maximum - gap), 1 - math.exp(-gap)) for gap in gaps]
