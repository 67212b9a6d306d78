"""The bytes that one pass through a layer reads, as a bar: one token, several of one reply, several users."""

from model.topics.transformer import Layer, Result, Run
from narration.figures import duration, number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.labels import countdown
from scenes.kit.layout import Box
from scenes.kit.motion import lerp, stagger
from scenes.kit.theme import BACKGROUND, LARGE, MATRIX_A, MATRIX_B, MATRIX_V, MUTED, ON_FILL, READ
from video.drawing.glyphs import text_width
from video.moment import Moment

TWO_BARS = [Box(80, top, 1440, 190) for top in (240, 600, 960)]
THREE_BARS = [Box(80, top, 1440, 110) for top in (210, 460, 710)]


def three_cases(c: Canvas, m: Moment) -> None:
    """The second bar is to be guessed; then the first two close up to make room for the third."""
    result, few = m.fact("plain", Result), m.fact("few", int)
    one, ahead, apart = (
        result.decode_fused,
        *(m.trace(name, Run).result.fused for name in ("ahead", "apart")),
    )
    room = m.cue("users", 1.0)
    bars = zip(TWO_BARS, THREE_BARS, strict=True)
    first, second, third = (two.towards(three, room) for two, three in bars)
    most = lerp(1.4 * one.bytes, max(apart.bytes, 1.4 * one.bytes), room)
    revealed, shared, strangers = (
        m.cue("reveal", 1.2),
        m.cue("same-weights", 1),
        m.cue("strangers", delay=0.8),
    )
    _legend(c)
    _heading(c, first, "1 token", 1, 1, "case:one")
    bar = _bytes_bar(c, first, most, result, one, 1, 1, 1)
    c.text(duration(one.time), bar.at(1, 0.5, 30), 56, font="bold", name="took:one")
    with c.fade(m.cue("drafted")):
        _heading(c, second, f"{few} tokens of one reply", few, m.ramp("drafted", 2), "case:ahead")
    with c.fade(m.during("how-long", "reveal")):
        c.text("how long?", second.at(0, 0.5), 72, MUTED)
    countdown(c, m, "think", second.at(0.45, 0.6))
    bar = _bytes_bar(c, second, most, result, ahead, 1, revealed, m.cue("reveal", delay=1))
    with c.fade(m.during("both-shared", "users")):
        c.text("the same weights, and the same cache", bar.at(0, 0.5, 40), LARGE, ON_FILL)
    with c.appear(m.cue("reveal", delay=1.2)):
        took = c.text(duration(ahead.time), bar.at(1, 0.5, 30), 56, font="bold", name="took:ahead")
    with c.appear(m.cue("free")):
        more = f"+{percent(ahead.time / one.time - 1, 1)}"
        c.text(more, took.at(1, 0.5, 30), LARGE, MUTED, name="extra")
    with c.fade(strangers):
        _heading(c, third, f"{few} users, a token each", few, m.ramp("strangers", 2), "case:apart")
    bar = _bytes_bar(c, third, most, result, apart, few, shared, m.ramp("own-caches", 3))
    with c.appear(m.cue("longer")):
        c.text(duration(apart.time), bar.at(1, 0.25, 30), 56, font="bold", name="took:apart")
        c.text(f"× {number(apart.time / one.time, 2)}", bar.at(1, 0.8, 30), LARGE, MUTED, name="longer")


def _heading(c: Canvas, bar: Box, words: str, tokens: int, shown: float, name: str) -> None:
    """With a square for each token."""
    box = c.text(words, bar.at(0, 0, dy=-44), LARGE, font="bold", name=name)
    for token in range(tokens):
        square = Box.around(box.at(1, 0.5, 44 + 32 * token), 24, 24)
        c.rect(square, MATRIX_A, opacity=stagger(shown, token, tokens))


def _bytes_bar(
    c: Canvas, bar: Box, most: float, result: Result, layer: Layer, caches: int, weights: float, rest: float
) -> Box:
    """Weights, then each cache, then the tokens' own rows. The whole of `bar` stands for `most` bytes."""
    scale = bar.width / most
    first = bar._replace(width=result.weight_bytes * scale)
    c.rect(first._replace(width=first.width * weights), MATRIX_B, radius=0)
    cache = result.kv_cache_bytes * scale
    for place in range(caches):
        box = bar._replace(left=first.right + place * cache, width=cache)
        c.rect(box, MATRIX_V, BACKGROUND, radius=0, opacity=stagger(rest, place, caches))
    whole, left = bar._replace(width=layer.bytes * scale), first.right + caches * cache
    c.rect(bar._replace(left=left, width=whole.right - left), MATRIX_A, radius=0, opacity=rest**8)
    return whole


def _legend(c: Canvas) -> None:
    x = 80.0
    for words, colour in (("weights", MATRIX_B), ("KV cache", MATRIX_V), ("the tokens' own rows", MATRIX_A)):
        c.rect(Box(x, 888, 28, 28), colour)
        c.text(words, (x + 42, 902), READ, colour)
        x += text_width(words, READ) + 100
