"""The chapter's equations."""

from scenes.kit.formula import Formula, Symbol
from scenes.kit.motion import Point
from scenes.kit.theme import COMPUTE, INK, MATRIX_A, MATRIX_B, REGISTER

C_IJ, A_IK, B_KJ = Symbol("C_(i j)", REGISTER), Symbol("A_(i k)", MATRIX_A), Symbol("B_(k j)", MATRIX_B)


def dot_product(at: Point) -> Formula:
    return Formula("{c} = sum_k {a} thin {b}", at, 68, name="dot", c=C_IJ, a=A_IK, b=B_KJ)


def one_fma(at: Point) -> Formula:
    return Formula("{c} arrow.l {c} + {a} thin {b}", at, 84, name="fma", c=C_IJ, a=A_IK, b=B_KJ)


def volume(at: Point) -> Formula:
    return Formula(
        "{work} = {cubes}", at, 64, "left", name="volume", work="work", cubes=Symbol("M N K", COMPUTE)
    )


def surface(at: Point) -> Formula:
    return Formula(
        "{data} = {a} + {b} + {c}", at, 64, "left", name="surface", data="data",
        a=Symbol("M K", MATRIX_A), b=Symbol("K N", MATRIX_B), c=Symbol("M N", REGISTER),
    )  # fmt: skip


def reads(at: Point, solved: bool) -> Formula:
    """For each FMA, of a square patch."""
    return Formula(
        'frac("reads", "FMAs") = frac({a} + {b}, {area})' + " = {share}" * solved, at, 80, "left",
        name="reads", a=Symbol("R", MATRIX_A), b=Symbol("R", MATRIX_B),
        area=Symbol("R times R", COMPUTE), share=Symbol("2 / R", INK),
    )  # fmt: skip
