"""Kernels measured on an A100: one that follows the roofline, and one that falls far below it."""

from model.hardware.measurements import Measurement
from model.topics.roofline import Run
from narration.figures import bandwidth, percent
from scenes.kit import roofline as chart
from scenes.kit.canvas import Canvas
from scenes.kit.labels import counter, credit_measured, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, log_lerp
from scenes.kit.pipes import PACKET_SECONDS, packets, pipe_walls
from scenes.kit.roofline import Roof, kernel_dot, on_roof
from scenes.kit.theme import BACKGROUND, HBM, INK, LARGE, LINE, MUTED, READ
from scenes.pictures.roofline.roofs import WIDE_PLOT, close_up, gap, roof_label, whole
from video.moment import Moment

PLOT = WIDE_PLOT._replace(height=600)
PIPE = Box(1220, 470, 560, 200)


def rising_intensity(c: Canvas, m: Moment) -> None:
    """The runs appear in turn: those on the slope, those round the corner, then the rest."""
    measured, roof = m.fact("rising", Measurement), Roof.of(m.trace("swept", Run).result)
    runs = [(float(row.settings["intensity"]), name) for name, row in measured.rows.items()]
    plot = chart.roofline_plot(PLOT, [roof], [intensity for intensity, _ in runs])
    whole(c, plot, roof)
    roof_label(c, plot, roof, "peak", MUTED, -38)
    low, high = (sum(intensity < roof.ridge * factor for intensity, _ in runs) for factor in (0.6, 2))
    shown = m.cue("first-run") + m.cue("second-run") + (low - 2) * m.between("up-slope", "corner")
    shown += (high - low) * m.between("corner", "settles")
    shown += (len(runs) - high) * m.ramp("settles", 1.2)
    for place, (intensity, name) in enumerate(runs):
        with c.fade(clamp(3 * (shown - place))):
            c.dot(plot.point(intensity, measured.base_values[name]), 12, INK, name=f"run:{place}")
    with c.fade(clamp(shown)):
        fmas = runs[max(int(shown - 1e-6), 0)][1].removeprefix("fmas_")
        counter(c, fmas, "extra FMAs on each pair", PLOT.at(0.04, 0.14), INK, "left", name="fmas")
    credit_measured(c, measured)


def too_few_threads(c: Canvas, m: Moment) -> None:
    """The triad's point drops as its threads are taken away, and its pipe is seen to be nearly empty."""
    triad, roof = m.fact("triad", Measurement), Roof.of(m.trace("swept", Run).result)
    intensity, thinned = m.fact("triad_intensity", float), m.cue("thinned", 2.0)
    far = chart.roofline_plot(PLOT, [roof], [intensity])
    plot = close_up(far, roof, intensity / 2.5, intensity * 8, m.cue("third-case", 2.0, delay=0.8), depth=8)
    whole(c, plot, roof)
    full, few = (triad.base_values[row] for row in ("full", "few"))
    top, now = (plot.point(intensity, intensity * rate) for rate in (full, log_lerp(full, few, thinned)))
    with c.fade(m.cue("crowded")):
        with c.fade(clamp(8 * thinned)):
            gap(c, on_roof(plot, roof, intensity), now[1])
        with c.fade(lerp(1, 0.6, thinned)):
            kernel_dot(c, top)
        kernel_dot(c, now, name="kernel")
    for row, (x, y), shown in (("full", top, m.cue("crowded")), ("few", now, clamp(5 * thinned - 4))):
        with c.fade(shown):
            c.text(triad.rows[row].label, (x + 36, y + 14), 40, INK, font="bold", name=f"threads:{row}")
            c.text(
                f"moving {bandwidth(triad.base_values[row])}",
                (x + 36, y + 60),
                READ,
                MUTED,
                name=f"moved:{row}",
            )
    with c.fade(m.cue("latency-bound")):
        c.rect(PIPE.inset(-30, -56).moved(0, 30), BACKGROUND, LINE, radius=16)
        pipe_walls(c, PIPE, "hbm")
        stream = PIPE._replace(
            top=PIPE.at(0, 1 - few / roof.bandwidth)[1], height=PIPE.height * few / roof.bandwidth
        )
        packets(c, stream, HBM, m.loop(PACKET_SECONDS) if m.passed("latency-bound") else 0)
        with c.fade(m.cue("too-little")):
            waste(c, PIPE._replace(height=stream.top - PIPE.top - 4), radius=0)
        words = f"memory's pipe: {percent(few / roof.bandwidth, 2)} full"
        c.text(words, PIPE.at(0.5, 1, dy=44), LARGE, HBM, "centre", font="bold", name="pipe-full")
    with c.appear(m.cue("waits")):
        c.text("latency bound", (STAGE.left + 160, 270), 72, INK, font="bold")
    credit_measured(c, triad)
