"""The chapter's formulas. One that is given no `answer` stops short of its last equals sign."""

from model.topics.roofline import Result, State
from narration.figures import bandwidth, large, number, plural, speed
from scenes.kit.formula import Formula, Symbol, Words
from scenes.kit.motion import Point
from scenes.kit.peak_division import division
from scenes.kit.theme import COMPUTE, HBM, MATRIX_A, MATRIX_B, REGISTER

INTENSITY, BANDWIDTH, PEAK = Symbol("I"), Symbol("B", HBM), Symbol("P", COMPUTE)


def fma(at: Point) -> Formula:
    return Formula(
        "{a} thin {times} thin {b} thin {plus} thin {c}",
        at,
        150,
        lit=False,
        name="fma",
        a=Symbol("a", MATRIX_A),
        b=Symbol("b", MATRIX_B),
        c=Symbol("c", REGISTER),
        times=Symbol("times", COMPUTE),
        plus=Symbol("+", COMPUTE),
    )


def peak_product(cores: int, clock: float, peak: float, at: Point) -> Formula:
    return Formula(
        "{cores} times {each} times {clock} approx {peak}",
        at,
        66,
        name="product",
        cores=f"{number(cores)} cores",
        each=Words("2 FLOPs", COMPUTE),
        clock=f"{number(clock / 1e9)} GHz",
        peak=Words(speed(peak), COMPUTE),
    )


def peak_alone(peak: float, at: Point) -> Formula:
    return Formula("{peak}", at, 66, name="product", peak=Words(speed(peak), COMPUTE))


def intensity(flops: int, moved: int, at: Point, size: float = 64, answer: str = "") -> Formula:
    """Tests read its terms as worked:flops, worked:bytes and worked:answer."""
    exact = answer and float(answer) == flops / moved
    return Formula(
        "{i} = {flops} / {bytes}" + (" = {answer}" if exact else " approx {answer}") * bool(answer),
        at,
        size,
        "left",
        name="worked",
        i=INTENSITY,
        flops=Words(plural(flops, "FLOP"), COMPUTE),
        bytes=Words(plural(moved, "byte"), HBM),
        answer=answer,
    )


def two_rates(limits: Result, left: Point, answer: str = "") -> Formula:
    return Formula(
        "{peak} / {bandwidth}" + " approx {answer}" * bool(answer),
        left,
        52,
        "left",
        name="rates",
        peak=Words(f"{large(limits.peak)} FLOPs a second", COMPUTE),
        bandwidth=Words(f"{large(limits.bandwidth)} bytes a second", HBM),
        answer=Words(answer, COMPUTE),
    )


def limit(template: str, at: Point) -> Formula:
    """Any formula in the intensity {i}, the bandwidth {b} and the peak {p}."""
    return Formula(template, at, 72, name="rule", i=INTENSITY, b=BANDWIDTH, p=PEAK, top="top speed")


def ridge_worked(limits: Result, at: Point) -> Formula:
    return Formula(
        "{i} = {p} / {b} approx {answer}",
        at,
        56,
        name="crossing",
        i=INTENSITY,
        p=Words(speed(limits.peak), COMPUTE),
        b=Words(bandwidth(limits.bandwidth), HBM),
        answer=number(limits.ridge),
    )


def true_division(rate: float, fetched: float, tokens: float) -> Formula:
    """The bandwidth, over the bytes of one token."""
    return division(Words(large(rate), HBM), Words(large(fetched, 2), HBM), number(tokens, 2))


def one_step(state: State, at: Point) -> Formula:
    return intensity(
        state.step_flops, state.step_bytes, at, answer=number(state.step_flops / state.step_bytes)
    )


def any_tile(elem_bytes: int, at: Point, solved: bool = False) -> Formula:
    return Formula(
        "{i} = ({area} times {flops}) / ({edges} times {bytes})" + " = {side} / {quarter}" * solved,
        at,
        64,
        "left",
        name="any",
        i=INTENSITY,
        area=Symbol("T^2", REGISTER),
        flops=Words("2 FLOPs", COMPUTE),
        edges=Symbol("2 T"),
        bytes=Words(f"{elem_bytes} bytes", HBM),
        side=Symbol("T"),
        quarter=str(elem_bytes),
    )
