"""What is pointed out as the camera travels along the layer."""

from narration.figures import number
from scenes.kit.canvas import Canvas
from scenes.kit.emblems import attention, gemm, reductions
from scenes.kit.emphasis import outline
from scenes.kit.labels import brace
from scenes.kit.layout import Box
from scenes.kit.motion import lerp
from scenes.kit.theme import INK, LARGE, MATRIX_A, MUTED, READ
from scenes.pictures.transformer.layer import ACROSS, PATH_Y, Diagram
from video.moment import Moment

# The cue on which each kernel lights.
ARRIVALS = dict(
    zip(
        ACROSS,
        (
            "to-norm", "to-qkv", "to-attention", "to-output", "to-add",
            "to-second-norm", "to-up", "to-gate", "to-down", "to-last-add",
        ),
        strict=True,
    )
)  # fmt: skip
CALL_BACKS = (
    ("norm1", reductions.emblem, "a-reduction"),
    ("qkv", gemm.emblem, "to-qkv"),
    ("attention", attention.emblem, "to-attention"),
)


def residual_path(c: Canvas, m: Moment, diagram: Diagram) -> None:
    """A token's row travels along it, and each half is braced."""
    x, y = diagram.at(lerp(290, 1500, m.between("enters") ** 1.5), PATH_Y - 64)
    row = Box.around((x, y), 420, 40)
    with c.fade(m.cue("enters")):
        for place, cell in enumerate(row.columns(12, 4)):
            c.rect(cell, MATRIX_A.tint(0.5 + 0.1 * (place * 7 % 6)))
        words = f"one token: {number(diagram.trace.params.d_model)} numbers"
        c.text(words, row.at(0.5, 0, dy=-36), READ, MATRIX_A, "centre")
    with c.appear(m.cue("path-named")):
        c.text("residual path", diagram.at(520, PATH_Y + 70), 60, MATRIX_A, "centre", font="bold")
    for words, left, right in (("first half", 113, 950), ("second half", 998, 1780)):
        with c.fade(m.cue("reads")):
            brace(c, diagram.at(right, 610), diagram.at(left, 610))
            c.text(words, diagram.at((left + right) / 2, 655), LARGE, MUTED, "centre")
    for kernel in ("residual1", "residual2"):
        ring = diagram.place(kernel).inset(-10)
        c.rect(ring, stroke=INK, thickness=6, radius=ring.width / 2, opacity=m.cue("adds"))


def particulars(c: Canvas, m: Moment, diagram: Diagram) -> None:
    """For the close-ups: the length of each row, and the chapters that taught each step."""
    for kernel, cue in (
        ("norm1", "to-qkv"), ("qkv", "made"), ("norm2", "to-up"), ("up", "twice"), ("gelu", "to-down"),
    ):  # fmt: skip
        with c.fade(m.cue(cue)):
            diagram.draw_length(c, kernel)
    for kernel, emblem, cue in CALL_BACKS:
        with c.appear(m.cue(cue) * (1 - m.cue("feed-forward"))):
            c.reuse(emblem, Box.around(diagram.at(ACROSS[kernel], 290), 285, 190))
    with c.appear(m.during("rotation", "others")):
        c.text("not drawn: positions (RoPE)", diagram.at(700, 290), READ, MUTED, "centre")
    with c.fade(m.cue("twice")):
        diagram.draw_gating(c, m.cue("to-gate", 1.2))
    outline(c, diagram.place("gelu").inset(-8), m.during("gate-named", "to-down"))
    with c.appear(m.cue("feed-forward", delay=1.4)):
        c.text("feed-forward", diagram.at(1100, 590), 60, INK, "centre", font="bold")
