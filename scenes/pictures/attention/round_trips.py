"""Standard attention: three kernels, between which all the scores go down to main memory and back."""

from collections.abc import Sequence

from model.topics.attention import Traffic, Transfer
from narration.figures import data
from scenes.kit.canvas import Canvas
from scenes.kit.labels import counter, waste
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp, lerp, part, pulse, towards
from scenes.kit.theme import BACKGROUND, COMPUTE, DIM, HBM, INK, LINE, MUTED, PANEL, READ, STALL
from scenes.pictures.attention.big_square import COLOURS

MEMORY = Box(STAGE.left + 2, 550, STAGE.width - 4, 376)
FUSED = Box(140, 130, 1640, 170)
KERNELS = dict(zip(("scores", "softmax", "output"), FUSED.columns(3, 130), strict=True))
TITLES = {"scores": "Q times K", "softmax": "softmax", "output": "times V"}
SIDE = 270
PLACES = {"Q": 210, "K": 300, "S": 620, "P": 1300, "V": 1620, "O": 1710}
SQUARES = {"S": "scores", "P": "shares"}


def round_trips(c: Canvas, traffic: Traffic, progress: Sequence[float], fused: float = 0) -> None:
    """Each transfer is as far along as its `progress`. Once `fused`, the scores have no trips to make."""
    c.rect(MEMORY, HBM.tint(0.08), HBM, thickness=3, radius=18)
    c.text("main memory", MEMORY.at(0.5, 1, dy=-40), READ, HBM, "centre", font="bold")
    pairs = list(zip(traffic.transfers, progress, strict=True))
    _kernels(c, pairs, fused)
    trip = 0
    for transfer, t in pairs:
        if transfer.matrix in SQUARES:
            trip += 1
            with c.fade(1 - fused):
                _square(c, transfer, t, trip)
        else:
            _strip(c, transfer, t)
    with c.fade(1 - fused):
        moved = data(sum(transfer.bytes * t for transfer, t in pairs))
        counter(c, moved, "moved so far", MEMORY.at(0.5, 0.38), INK, "centre", size=76, name="standard-bytes")


def in_the_way(c: Canvas, tiled: float, blocked: float) -> None:
    """One tile crosses the fused kernel, and stops at the softmax."""
    start, stop = KERNELS["scores"].at(1, 0.5, -70), KERNELS["softmax"].at(0, 0.5, -56)
    c.rect(Box.around(towards(start, stop, tiled), 64, 64), INK, opacity=clamp(tiled * 4))
    with c.fade(part(tiled, 0.7, 1)):
        c.text("one tile", (stop[0] - 16, stop[1] - 56), 30, INK, "centre")
    with c.appear(blocked):
        c.rect(KERNELS["softmax"].inset(10, 22), stroke=STALL, thickness=5, radius=14)
        c.text("needs the whole row?", KERNELS["softmax"].at(0.5, 1, dy=70), 48, STALL, "centre", font="bold")


def _kernels(c: Canvas, pairs: Sequence[tuple[Transfer, float]], fused: float) -> None:
    c.rect(FUSED, PANEL, COMPUTE, thickness=3, radius=16, opacity=fused)
    for place, (kernel, box) in enumerate(KERNELS.items(), 1):
        started = clamp(4 * max(t for transfer, t in pairs if transfer.kernel == kernel))
        with c.fade(lerp(DIM, 1, started)):
            c.rect(
                box.towards(box.inset(-65, 0), fused * (place == 2)),
                PANEL,
                COMPUTE,
                thickness=3,
                radius=16,
                opacity=1 - fused,
            )
            c.text(TITLES[kernel], box.at(0.5, lerp(0.62, 0.5, fused)), 52, INK, "centre")
            with c.fade(1 - part(fused, 0, 0.4)):
                c.text(f"kernel {place}", box.at(0.5, 0.24), 30, MUTED, "centre")


def _stored(matrix: str, width: float) -> Box:
    return Box(PLACES[matrix] - width / 2, MEMORY.top + 30, width, SIDE)


def _strip(c: Canvas, transfer: Transfer, t: float) -> None:
    name, reading = transfer.matrix, transfer.direction == "read"
    box, colour = _stored(name, 20), COLOURS[name]
    ends = [box.at(0.5, 0, dy=-44), (box.centre[0], FUSED.bottom + 12)]
    c.arrow(ends if reading else ends[::-1], colour, 3, drawn=t)
    c.rect(box, colour if reading or t == 1 else None, colour if reading else LINE)
    away = box._replace(top=FUSED.bottom - SIDE / 2)
    c.rect(box.towards(away, t if reading else 1 - t), colour, opacity=clamp(3 * pulse(t)))
    c.text(name, box.at(0.5, 1, dy=38), READ, colour, "centre", font="bold")


def _square(c: Canvas, transfer: Transfer, t: float, trip: int) -> None:
    box, kernel = _stored(transfer.matrix, SIDE), KERNELS[transfer.kernel]
    writing = transfer.direction == "write"
    side = -1 if writing else 1
    low, high = box.at(0.5, 0, 70 * side, -44), box.at(0.5, 0, 215 * side, FUSED.bottom + 14 - box.top)
    c.arrow([high, low] if writing else [low, high], STALL, 16, drawn=t)
    with c.fade(part(t, 0.6, 1)):
        x, y = towards(low, high, 0.35)
        c.text(
            f"trip {trip}", (x + 66 * side, y + 24), READ, STALL, "right" if writing else "left", name="trip"
        )
    if writing:
        with c.fade(part(t, 0.9, 1)):
            waste(c, box, name=f"stored:{transfer.matrix}")
            words = f"{SQUARES[transfer.matrix]}: {data(transfer.bytes)}"
            c.text(words, box.at(0.5, 1, dy=38), READ, STALL, "centre", font="bold")
    inside = Box.around((high[0], kernel.bottom - 20), 30, 30)
    moving = inside.towards(box, part(t, 0, 1) if writing else 1 - part(t, 0, 1))
    with c.fade(clamp(5 * pulse(t))):
        c.rect(moving, BACKGROUND)
        waste(c, moving)
