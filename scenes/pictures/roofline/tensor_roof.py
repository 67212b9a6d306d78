"""The tensor cores' roof: the language model far under it, and a kernel to think about."""

from model.topics import decode
from model.topics.roofline import Run
from narration.figures import bandwidth, data, number, percent, plural, speed
from scenes.kit import peak_division
from scenes.kit import roofline as chart
from scenes.kit.canvas import Canvas
from scenes.kit.emblems.anatomy import chip
from scenes.kit.labels import countdown, counter
from scenes.kit.layout import Box
from scenes.kit.motion import part
from scenes.kit.peak_division import weight_at, weights
from scenes.kit.roofline import Roof, kernel_dot, mark_ridge, on_roof
from scenes.kit.theme import BACKGROUND, COMPUTE, HBM, INK, LARGE, MATRIX_B, MUTED, READ
from scenes.pictures.roofline import roofs
from scenes.pictures.roofline.roofs import WIDE_PLOT
from video.moment import Moment

MODEL = Box(220, 230, 400, 200)
ONE_WEIGHT = weight_at(MODEL, 7, 3, 2)


def one_token(c: Canvas, m: Moment) -> None:
    plain, tensor = (Roof.of(m.trace(name, Run).result) for name in ("tiles", "tensor"))
    token = m.trace("token", Run).result
    plot = chart.roofline_plot(WIDE_PLOT, [plain, tensor], [token.intensity / 3, tensor.ridge * 32])
    raised, slid = m.cue("raise", 2.0), m.cue("far-ridge", 1.6)
    roof = roofs.two_roofs(c, m, plot, raised)
    with c.appear(m.cue("raise", delay=1.6)):
        roofs.roof_label(c, plot, tensor, "tensor cores", COMPUTE, -38)
    ridge = plain.towards(tensor, slid)
    mark_ridge(c, plot, ridge, f"ridge {number(ridge.ridge, 2)}", drawn=m.cue("far-ridge", 0.4))
    with c.fade(m.during("same-slope", "token")):
        x, y = on_roof(plot, roof, plain.ridge / 2)
        c.text(f"still {bandwidth(roof.bandwidth)}", (x - 20, y - 50), LARGE, HBM, "right", name="still")
    with c.appear(m.cue("model")):
        c.reuse(weights, MODEL)
        c.dot(ONE_WEIGHT, 16 * m.cue("weight-bytes"), None, INK)
    with c.fade(m.cue("token-point")):
        x, y = on_roof(plot, roof, token.intensity)
        c.arrow([(x, MODEL.bottom + 16), (x, y - 30)], INK, 4, drawn=m.cue("token-point"))
        kernel_dot(c, (x, y), name="kernel")
        roofs.ripple(c, (x, y), m.ramp("token-point", 1.4, delay=2.4))
        words = f"one token: {percent(token.peak_share, 2)} of the peak"
        c.text(words, (x + 24, y + 46), 38, INK, font="bold", plate=BACKGROUND, name="token")


def opening_again(c: Canvas, m: Moment) -> None:
    model, fetched = m.trace("model", decode.Run).result, m.fact("token_bytes", float)
    chip(c, peak_division.CHIP)
    c.reuse(weights)
    turned = m.ramp("its-bytes", 1.0)
    for term, per, colour in (("top", "second", COMPUTE), ("bottom", "token", MATRIX_B)):
        with c.fade(m.cue("from-peak") * (1 - part(turned, 0, 0.4))):
            peak_division.unit(c, term, f"FLOPs a {per}", colour)
        with c.fade(part(turned, 0.6, 1)):
            peak_division.unit(c, term, f"bytes a {per}", HBM)
    with c.fade(m.cue("from-peak") * (1 - part(turned, 0, 0.4)) + m.cue("to-slope")):
        peak_division.unit(c, "rate", "tokens a second")
    with c.fade(part(turned, 0.6, 1) * (fetched < 0.98 * model.weight_bytes)):
        words = f"{data(model.weight_bytes, 2)} of weights, less a look-up table"
        c.text(words, peak_division.WEIGHTS.at(0, 1, dy=60), READ, MUTED)
    with c.appear(m.cue("to-slope", delay=0.8)):
        words = f"not {number(m.fact('promised_tokens', float), 2)}"
        c.text(words, (peak_division.UNITS["rate"][0], 700), 52, COMPUTE, "centre", name="promised_tokens")


def question(c: Canvas, m: Moment) -> None:
    guess, after = m.trace("guess", Run).result, m.trace("guess_tensor", Run).result
    held = [min(guess.intensity, guess.ridge) / 8, 25 * max(guess.intensity, after.ridge)]
    plot = chart.roofline_plot(WIDE_PLOT, [Roof.of(guess), Roof.of(after)], held)
    raised = m.cue("because", 1.6)
    roof = roofs.two_roofs(c, m, plot, raised)
    with c.fade(m.cue("offer")):
        ridge, end = chart.corners(plot, Roof.of(after))[1:]
        c.line([(ridge[0], end[1]), end], COMPUTE, 3, dash=10)
        roofs.roof_label(c, plot, Roof.of(after), "tensor cores", COMPUTE, -38)
    with c.appear(m.cue("its-intensity")):
        words = f"{plural(guess.intensity, 'FLOP')} per byte"
        c.text(words, plot.box.at(0, 0, 40, 50), 56, font="bold", within=640, name="guess")
    with c.fade(m.cue("asking")):
        x, y = on_roof(plot, roof, guess.ridge / 2)
        c.text(bandwidth(guess.bandwidth), (x + 30, y + 30), READ, HBM, plate=BACKGROUND)
    x, y = on_roof(plot, roof, guess.intensity)
    c.line([(x, plot.box.bottom), (x, y)], MUTED, 2.5, drawn=m.cue("its-intensity"), dash=8)
    with c.fade(m.cue("its-intensity", delay=0.4)):
        kernel_dot(c, on_roof(plot, Roof.of(guess), guess.intensity), MUTED)
        kernel_dot(c, (x, y), name="kernel")
    with c.appear(part(raised, 0.8, 1) * (guess.bound != after.bound)):
        words = f"{number(guess.intensity)} × {bandwidth(after.bandwidth)} ≈ {speed(after.attainable, 2)}"
        c.text(words, (x + 36, y + 30), READ, INK, plate=BACKGROUND)
    roofs.ripple(c, (x, y), m.ramp("because", 1.0))
    with c.appear(m.during("asking", "reveal")):
        c.text("How much faster?", plot.box.at(0, 0, 40, 130), 48, MUTED)
    countdown(c, m, "think", plot.box.at(0, 0, 100, 260))
    with c.appear(m.cue("reveal", delay=0.6)):
        gain = f"× {number(m.fact('gain', float), 2)}"
        counter(c, gain, "the speed", plot.box.at(0, 0, 40, 170), INK, "left", size=110, name="gain")
