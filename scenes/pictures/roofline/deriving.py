"""From the pipes to the feed, and from the feed to the roofline and its two limits."""

from model.topic import Sweep
from model.topics import memory
from model.topics.roofline import Run
from narration.figures import number
from scenes.kit import roofline as chart
from scenes.kit.canvas import Canvas
from scenes.kit.code import highlighted
from scenes.kit.labels import brace, counter
from scenes.kit.motion import clamp, part, pulse, towards
from scenes.kit.pipes import PACKET_SECONDS, Pipes, station_box
from scenes.kit.roofline import Roof, kernel_dot, mark_ridge
from scenes.kit.theme import BACKGROUND, COMPUTE, HBM, INK, READ
from scenes.pictures.roofline import chain, roofs
from scenes.pictures.roofline.feed import FLOW_SECONDS, Feed, one_float
from scenes.pictures.roofline.roofs import NARROW_FEED, RULE_PLOT, SIDE_PLOT, WIDE_FEED
from video.moment import Moment

FLOP_COUNT, BYTE_COUNT = WIDE_FEED.at(1, 0.14, 280), WIDE_FEED.at(1, 0.66, 280)


def two_ends(c: Canvas, m: Moment) -> None:
    pipes, feed = Pipes.of(m.fact("simple", memory.Result)), Feed(WIDE_FEED)
    t = m.ramp("only-ends", 2.4)
    with c.fade(1 - part(t, 0, 0.4)):
        pipes.draw(c, pipes.full, m.loop(PACKET_SECONDS) if t < 1 else 0)
    with c.fade(float(t < 1)):
        for level, place in (("hbm", feed.memory), ("compute", feed.column.inset(-5))):
            station_box(c, pipes.station(level).towards(place, part(t, 0.2, 0.75)), level)
    with c.fade(part(t, 0.7, 1)):
        feed.draw(c, 0, wasted=0)
        feed.flow(c, 0, 1)


def one_addition(c: Canvas, m: Moment) -> None:
    add, feed = m.trace("add", Run).result, Feed(WIDE_FEED)
    added, moved = m.cue("adding", 0.9, delay=0.7), 0
    feed.draw(c, add.peak_share * added, wasted=0)
    with c.fade(1 - m.cue("ratio")):
        line = highlighted(chain.LINES[0], chain.SIGNS)
        c.text(line, (feed.pipe.centre[0] + 100, 240), 96, INK, "centre", font="mono")
    home, adder = feed.pipe.at(0, 0.5, 40), feed.column.centre
    for label, cue, side in (("a", "first-in", -1), ("b", "second-in", 1), ("x", "going-out", 0)):
        t = m.cue(cue, 1.5)
        moved += int(t * add.elem_bytes)
        x, y = towards(home, adder, t if side else 1 - t)
        with c.fade(clamp(t * 8) * (1 - added) if side else added * clamp(8 - t * 8)):
            one_float(c, (x, y + side * 150 * clamp(t * 3 - 2) * (1 - added)), label, add.elem_bytes)
    with c.fade(m.cue("one-flop", 0.3) * clamp(1 - 4 * added)):
        c.text("+", (adder[0], adder[1] - 36), 80, COMPUTE, "centre", font="bold", plate=BACKGROUND)
    if m.passed("ratio"):
        with c.fade(m.cue("ratio")):
            feed.flow(c, m.loop(FLOW_SECONDS), 1)
    counter(c, str(round(added)), "FLOP", FLOP_COUNT, COMPUTE, "centre", name="flops")
    counter(c, str(moved), "bytes moved", BYTE_COUNT, HBM, "centre", name="bytes")
    with c.appear(m.cue("r-name")):
        c.text("arithmetic intensity", (360, 400), 52, INK, font="bold")


def filling_slots(c: Canvas, m: Moment) -> None:
    step, aside = m.step("dial", Sweep[Run]), m.cue("plotted", 1.0)
    now, feed = step.before.result, Feed(WIDE_FEED.towards(NARROW_FEED, aside))
    busy = step.blend(lambda run: run.result.peak_share)
    feed.draw(c, busy, now.ridge, m.ramp("ruled", 1.6), m.cue("rest"))
    loop = m.loop(FLOW_SECONDS)
    feed.flow(c, loop, step.blend(lambda run: run.result.bandwidth_share))
    feed.sparks(c, loop, busy, now.ridge)
    with c.appear(m.cue("one")):
        unit = "FLOP per byte" if now.intensity == 1 else chart.ACROSS
        at = feed.pipe.at(0.7, 0, dy=-170)
        counter(c, number(now.intensity), unit, at, INK, "centre", size=96, name="intensity")
    with c.appear(m.cue("ruled", delay=0.4) * (1 - m.cue("plotted", 0.3))):
        brace(c, feed.column.at(1, 0, 36), feed.column.at(1, 1, 36), COMPUTE)
        at = feed.column.at(1, 0.44, 80)
        counter(c, number(now.ridge), "slots in one byte's time", at, COMPUTE, "left", name="slots")
    with c.fade(m.cue("plotted", 0.6, delay=0.7)):
        roofs.traced_roof(c, m, feed, step.blend(lambda run: run.result.intensity))


def two_limits(c: Canvas, m: Moment) -> None:
    add = m.trace("add", Run).result
    roof, box = Roof.of(add), SIDE_PLOT.towards(RULE_PLOT, m.cue("two-limits", 1.2, delay=0.4))
    linear, logs = roofs.linear_plot(m, box), chart.roofline_plot(box, [roof], [add.intensity])
    foot, ridge, end = roofs.stretching(c, linear, logs, roof, m.cue("stretch", 2.2))
    c.line([foot, ridge, end], INK, 7 * pulse(m.ramp("t-min", 1.6)), drawn=m.during("t-min", "ridge-rule"))
    with c.fade(1 - m.cue("logs")):
        c.line([ridge, towards(foot, ridge, 1.2)], HBM, 4, drawn=m.cue("t-intensity"), dash=10)
        c.line([ridge, (foot[0], ridge[1])], COMPUTE, 4, drawn=m.cue("t-peak"), dash=10)
        mark_ridge(c, linear, roof, drawn=m.cue("ridge-rule"))
        with c.appear(m.cue("t-intensity")):
            words = [("intensity × ", INK), ("bandwidth", HBM)]
            c.text(words, RULE_PLOT.at(0.02, 0.31), READ)
        with c.appear(m.cue("t-peak")):
            c.text("peak", RULE_PLOT.at(0.85, 0.07, -44), READ, COMPUTE, "right")
        with c.fade(m.cue("ridge-rule")):
            kernel_dot(c, ridge)
    roofs.tenfold_steps(c, logs, m.ramp("tens", 1.4))
