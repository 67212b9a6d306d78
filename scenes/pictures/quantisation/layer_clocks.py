"""A matrix's weights stream to a batch of tokens, while two clocks run: loading and arithmetic."""

from model.topics.quant import Curve
from narration.figures import duration
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import tag, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp
from scenes.kit.packing import squares
from scenes.kit.pipes import pipe_walls, station_box
from scenes.kit.theme import BACKGROUND, COMPUTE, HBM, INK, LINE, MATRIX_A, MATRIX_B, READ, REGISTER, STALL
from scenes.pictures.quantisation.batch_curves import described
from video.moment import Moment

MEMORY = Box(STAGE.left + 2, 200, 440, 440)
ARITHMETIC = Box(1060, 200, 778, 440)
PIPE = Box(MEMORY.right, 385, ARITHMETIC.left - MEMORY.right, 70)
LOADING, COMPUTING = Box(300, 706, 1320, 210).rows(2, 22)
SLAB_CELLS = 16
PITCH, PIECES = 108, 4  # of a 16-bit weight in the pipe; the small weights that take its place
ROOM_FOR_WAITING = 700


def slab(c: Canvas, box: Box, share: float) -> None:
    """The same weights, each in `share` of its width."""
    c.rect(box.inset(-6), stroke=LINE, radius=8)
    Grid(box._replace(width=box.width * share), SLAB_CELLS, SLAB_CELLS, 1 + 2 * share).draw(c, MATRIX_B, 0.9)


def trip(c: Canvas, share: float, flow: float, destination: str = "arithmetic") -> None:
    """The pipe carries the same bytes a second, however many weights they make."""
    pipe_walls(c, PIPE, "hbm")
    split = (1 - share) / (1 - 1 / PIECES)
    for packet in range(-1, int(PIPE.width / PITCH) + 1):
        start = PIPE.left + (packet + flow) * PITCH
        whole = Box(start, PIPE.top + 10, PITCH - lerp(20, 7, split), PIPE.height - 20)
        for piece in whole.columns(PIECES, 7 * split) if split else [whole]:
            left, right = max(piece.left, PIPE.left), min(piece.right, PIPE.right)
            c.rect(piece._replace(left=left, width=right - left), MATRIX_B, radius=2)
    for box, level, words, colour in (
        (MEMORY, "hbm", "main memory", HBM),
        (ARITHMETIC, "compute", destination, COMPUTE),
    ):
        station_box(c, box, level)
        c.text(words, box.at(0, 0, dy=-40), 40, colour, font="bold")
    slab(c, MEMORY.inset(30), share)


def described_trip(c: Canvas, m: Moment, narrowed: float) -> None:
    """With the format named over the pipe, as the weights are `narrowed` from full size."""
    full, narrow = m.fact("full", Curve), m.fact("narrow", Curve)
    trip(c, lerp(1, narrow.weight_bits / full.weight_bits, narrowed), m.loop(0.7))
    words = described(narrow if narrowed > 0.5 else full)
    c.text(words, PIPE.at(0.5, 0, dy=-44), 38, MATRIX_B, "centre")
    tag(c, "estimate", (PIPE.centre[0], 640), anchor="centre")


def tokens(c: Canvas, count: int, most: int, served: float) -> None:
    """A square for each. As they are `served`, one weight goes to each."""
    room = ARITHMETIC.inset(26)
    places = squares(room, most)
    for place in places[:count]:
        c.rect(place, MATRIX_A, radius=5, name="token")
    for place in places[:count] if 0 < served < 1 else ():
        copy = Box.around(PIPE.at(1, 0.5), 40, 40).thrown(place.scaled(0.6), served, -40)
        c.rect(copy, MATRIX_B, opacity=clamp(8 * min(served, 1 - served)))


def lone_token(c: Canvas, explained: float) -> None:
    """Close up, what a single token does with each weight that arrives."""
    weight, token, total = Box.around(ARITHMETIC.centre, 710, 150).columns(3, 76)
    for box, words, colour in (
        (weight, "weight", MATRIX_B),
        (token, "input", MATRIX_A),
        (total, "sum", REGISTER),
    ):
        c.rect(box, BACKGROUND, colour, thickness=4, radius=12)
        c.text(words, box.centre, 44, colour, "centre", font="bold")
    for box, sign in ((weight, "×"), (token, "+")):
        c.text(sign, box.at(1, 0.5, 38), 64, INK, "centre")
    with c.appear(explained):
        c.text("one FMA for each weight", ARITHMETIC.at(0.5, 0.84), 44, INK, "centre")


def in_a_register(c: Canvas, widened: float) -> None:
    """A small weight leaves the pipe, and grows to full size on its way to the tensor cores."""
    register, cores = Box(1100, 345, 400, 150), Box(1560, 345, 250, 150)
    c.rect(register, BACKGROUND, REGISTER, thickness=4, radius=12)
    c.text("a register", register.at(0.5, 0, dy=-40), 40, REGISTER, "centre")
    small = Box(PIPE.right - 24, PIPE.top + 10, 20, PIPE.height - 20)
    c.rect(small.towards(register.inset(24, 36), widened), MATRIX_B, opacity=clamp(widened * 8))
    c.arrow([register.at(1, 0.5, 8), cores.at(0, 0.5, -8)], INK, 5, drawn=widened)
    c.rect(cores, BACKGROUND, COMPUTE, thickness=4, radius=12)
    c.text("MMA", cores.centre, 48, COMPUTE, "centre", font="bold")


def clocks(c: Canvas, loading: float, computing: float, longest: float, second: float = 1) -> None:
    """Whichever finishes first stands idle until the other has."""
    unit, slower = LOADING.width / longest, max(loading, computing)
    for track, label, time, colour, shown in (
        (LOADING, "loading", loading, HBM, 1),
        (COMPUTING, "arithmetic", computing, COMPUTE, second),
    ):
        with c.fade(clamp(shown * 3)):
            c.text(label, (STAGE.left, track.centre[1]), 40, colour)
            bar = track._replace(width=max(time * unit, 3))
            idle = track._replace(left=bar.right + 4, width=(slower * unit - bar.width - 4) * shown)
            waste(c, idle.inset(0, 14))
            c.rect(bar, colour, name=label)
            at = track.at(0, 0.5, bar.width + 24)
            c.text(duration(time), at, 44, colour, font="bold", plate=BACKGROUND, name=f"{label}-time")
            with c.fade(clamp((idle.width - ROOM_FOR_WAITING) / 60)):
                c.text("waiting", idle.centre, READ, STALL, "centre", plate=BACKGROUND)
