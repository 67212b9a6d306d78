"""The running output: each value times its weight, tip to tail. The chain shrinks whenever the sum does."""

import math
from functools import lru_cache

from model.topics.softmax import Result, Run, Vector
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, part, stagger, towards
from scenes.kit.theme import BACKGROUND, COMPUTE, INK, MUTED, READ, REGISTER
from scenes.pictures.attention import running_sum
from scenes.pictures.attention.plane import Plane, chain, joints, output_arrow, value_arrow
from video.moment import Step

AREA = Box(1200, 250, STAGE.right - 1200, 674)
ORDINARY, ONLINE = Box(STAGE.left, 310, STAGE.width, 614).columns(2, 80)


@lru_cache(maxsize=4)
def plane_of(run: Run) -> Plane:
    """Large enough for the longest that the chain gets."""
    vectors = run.result.vectors
    return Plane.holding(AREA, (point for state in run.states for point in joints(vectors, state.terms)))


def running_output(c: Canvas, step: Step[Run], closer: float) -> None:
    """`closer` zooms in on the finished output."""
    result, known = step.trace.result, len(step.before.terms)
    plane = plane_of(step.trace).towards(_close(result, ONLINE), closer)
    divided = step.blend(lambda state: state.phase == "divide")
    weights = [weight / result.sum**divided for weight in running_sum.terms(step)]
    points = joints(result.vectors, weights)
    plane.draw(c)
    _ghosts(c, plane, step, divided * (1 - part(closer, 0, 0.3)))
    chain(c, plane, points[: known + 1])
    for index in range(known, len(weights)):
        flown = stagger(min(step.t / 0.75, 1), index - known, len(weights) - known, 0.7)
        ends = zip(running_sum.value_on_card(result, index), points[index : index + 2], strict=True)
        start, end = (towards(on_card, plane.point(point), flown) for on_card, point in ends)
        value_arrow(c, start, end)
    added = part(step.t, 0.75, 1)
    tip = towards(points[known], points[-1], added)
    output_arrow(c, plane, tip, 1 if known else added)
    with c.fade((1 if known else added) * (1 - part(closer, 0, 0.3))):
        for words, shown in (("O", 1 - part(divided, 0, 0.5)), ("O ÷ ℓ", part(divided, 0.5, 1))):
            with c.fade(shown):
                c.text(words, _beside(plane, tip), 52, REGISTER, font="bold", plate=BACKGROUND)


def beside_ordinary(c: Canvas, result: Result, closer: float, compared: float, overlaid: float) -> None:
    """The ordinary softmax builds its own chain, and its tip is carried across to ours."""
    ours, theirs = _close(result, ONLINE), _close(result, ORDINARY)
    points = joints(result.vectors, result.ordinary)
    with c.fade(part(closer, 0.7, 1)):
        _title(c, ours, "online, a group at a time", result.output, "online")
    with c.fade(part(compared, 0, 0.2)):
        theirs.draw(c)
        chain(c, theirs, points[: 1 + round(part(compared, 0.1, 0.7) * result.count)])
        output_arrow(c, theirs, points[-1], part(compared, 0.7, 1), "ordinary")
    with c.fade(part(compared, 0.7, 1)):
        _title(c, theirs, "ordinary, all at once", result.ordinary_output, "ordinary")
    start = theirs.point(result.ordinary_output)
    ring = towards(start, ours.point(result.ordinary_output), overlaid)
    with c.fade(min(overlaid * 8, 1)):
        c.line([start, ring], INK, 2.5, dash=10)
        for centre in (start, ring):
            c.rect(Box.around(centre, 48, 48), stroke=INK, thickness=4, radius=24)


def _title(c: Canvas, plane: Plane, words: str, output: Vector, name: str) -> None:
    c.text(words, plane.box.at(0, 0, dy=-40), READ + 2, INK)
    written = f"({output[0]:.3f}, {output[1]:.3f})".replace("-", "−")
    c.text(written, plane.box.at(1, 0, dy=-40), 44, REGISTER, "right", name=f"lands:{name}")


def _close(result: Result, box: Box) -> Plane:
    return Plane.holding(box, joints(result.vectors, result.ordinary))


def _beside(plane: Plane, tip: Vector) -> Point:
    """Under the arrow's middle, as the chain arches over it."""
    x, y = towards(plane.origin, plane.point(tip), 0.5)
    angle = math.atan2(tip[1], tip[0])
    return x + 44 * math.sin(angle), y + 52 * math.cos(angle)


def _ghosts(c: Canvas, plane: Plane, step: Step[Run], divided: float) -> None:
    """What the chain was, before it shrank or was divided."""
    result = step.trace.result
    state, shown = running_sum.shrinking(step)
    was = [
        math.exp(score - (state.previous_maximum or 0))
        for score in result.values[: state.first * bool(shown)]
    ]
    for weights, opacity in ((was, shown), (step.trace.states[-1].terms, divided)):
        with c.fade(opacity):
            points = [plane.point(point) for point in joints(result.vectors, weights)]
            c.line([*points, plane.origin], MUTED, 2.5, dash=8)
    with c.fade(shown):
        words, at = running_sum.times_factor(state), AREA.at(1, 1, -16, -130)
        c.text(words, at, 44, COMPUTE, "right", font="bold", plate=BACKGROUND, name="shrink-output")
