"""Tokens a second as users are added, and the memory that their caches fill."""

from model.topics.decode import Result, Run
from narration.figures import bandwidth, data, number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.equation import Item, Over, Term, equation
from scenes.kit.layout import Box
from scenes.kit.motion import lerp
from scenes.kit.plot import Axis, Plot
from scenes.kit.theme import HBM, INK, LARGE, MATRIX_A, MATRIX_B, MATRIX_V, MUTED, READ
from video.moment import Moment

CHART = Box(200, 190, 1600, 640)
RULE_AT = CHART.at(0.74, 0.66)
HEADROOM = 1.2
CURVE_POINTS = 60


def climbing(c: Canvas, m: Moment, alone: Result, full: Run) -> None:
    """The total bends under the limit that one cache sets, and is then cut off where the memory is full."""
    limit, room = alone.bandwidth / alone.kv_bytes, full.params.batch
    even = alone.read_weight_bytes / alone.kv_bytes  # the users whose caches match the weights
    most, walled = max(7 * even, 3 * room), m.cue("wall", 1.4)
    plot = Plot(CHART, Axis(0, most, "users"), Axis(0, HEADROOM * limit, "tokens a second in all, at best"))
    plot.draw(c)
    straight = plot.curve([(0, 0), (HEADROOM * even, HEADROOM * limit)])
    with c.fade(1 - m.cue("limit")):
        c.line(straight, MATRIX_B, 4, dash=10, drawn=m.cue("straight", 3))
        with c.fade(m.cue("straight", delay=2.4)):
            c.text("weights alone", (straight[1][0] + 20, straight[1][1] + 40), LARGE, MATRIX_B)
    users = lerp(2, most, m.cue("bends", 4))
    counts = [lerp(users, room, walled) * point / CURVE_POINTS for point in range(CURVE_POINTS + 1)]
    curve = plot.curve((count, _total(alone, count)) for count in counts)
    c.line(curve, MATRIX_A, 8)
    with c.fade(1 - m.cue("wall")):
        c.line(plot.curve([(0, limit), (most, limit)]), MATRIX_V, 4, dash=12, drawn=m.cue("the-limit", 1.2))
    with c.appear(m.during("the-limit", "wall")):
        words = [(bandwidth(alone.bandwidth), HBM), (" ÷ ", MUTED), (data(alone.kv_bytes), MATRIX_V)]
        x, y = plot.point(most, limit)
        figure = c.text(f"≈ {number(limit, 3)}", (x, y - 50), 60, INK, "right", font="bold", name="limit")
        c.text(words, figure.at(0, 0.5, -20), 52, INK, "right", name="one-cache")
    with c.fade(m.cue("bends") * (1 - m.cue("full"))):
        batch, weights = Term("users", MATRIX_A), Term("weights", MATRIX_B.mix(MUTED, m.cue("vanish", 1.5)))
        bottom: list[Item] = [weights, "+", batch, "×", Term("cache", MATRIX_V)]
        equation(c, [Over([batch, "×", Term("bandwidth", HBM)], bottom)], RULE_AT, 68)
        with c.appear(m.cue("unshared-cache")):
            c.text(
                "a whole cache, for every token", (RULE_AT[0], RULE_AT[1] + 136), LARGE, MATRIX_V, "centre"
            )
    x, y = plot.point(room, _total(alone, room))
    c.line([(x, CHART.bottom), (x, plot.point(0, limit)[1])], HBM, 5, drawn=walled)
    c.dot(curve[-1], 14, MATRIX_A, INK)
    _when_full(c, m, alone, full, x + 70)


def _when_full(c: Canvas, m: Moment, alone: Result, full: Run, x: float) -> None:
    """Beyond the wall, where the curve has gone."""
    room, total = full.params.batch, full.result.tokens_per_second
    with c.appear(m.cue("wall", delay=0.8)):
        c.text(f"memory full: {plural(room, 'user')}", (x, 300), 56, HBM, font="bold", name="crowd:users")
        spare = f"{data(alone.memory_size)}, less {data(alone.weight_bytes, 2)} of weights"
        c.text(f"{spare}, counting the embedding table", (x, 366), READ, MUTED, name="capacity")
    with c.appear(m.cue("at-full")):
        c.text(
            f"at best {number(total, 2)} a second", (x, 500), 76, MATRIX_A, font="bold", name="crowd:total"
        )
    with c.appear(m.cue("each-user")):
        each = f"÷ {plural(room, 'user')} ≈ {number(total / room, 2)} each"
        c.text(each, (x, 590), 56, MATRIX_A, name="crowd:each")
    with c.appear(m.cue("expected")):
        expected = f"by the envelope: about {number(m.fact('crowd_estimate', float), 2)} in all"
        c.text(expected, (x, 730), 56, INK, font="bold", name="crowd:expected")


def _total(alone: Result, users: float) -> float:
    """The rule on screen, which is the model's for as long as memory is the limit."""
    return users * alone.bandwidth / (alone.read_weight_bytes + users * alone.kv_bytes)
