"""The formulas of softmax. Scores are white, weights and their sums amber, and the factor yellow."""

from manim import TransformFromCopy

from model.topics.softmax import State
from narration.figures import number
from scenes.kit.formula import Formula, Symbol, Words
from scenes.kit.layout import Box
from scenes.kit.mobjects import drawing
from scenes.kit.motion import Point
from scenes.kit.theme import COMPUTE, MATRIX_A, MATRIX_B, MATRIX_V, MUTED, REGISTER, Colour

BESIDE_GRAPH = 1230
SIZE = 84
WEIGHT, SUM, OUTPUT = (Symbol(source, REGISTER) for source in ("w", "ell", "O"))
FACTOR = Symbol("e^(m - m')", COMPUTE)
NEW_WEIGHT = Symbol("e^(s - m')", REGISTER)
RULE_LEFT, RULE_LINES = 520, (220, 420, 620, 830)


def _line(down: float, indent: float = 0) -> Point:
    return BESIDE_GRAPH + indent, down


def scores(at: Point) -> Formula:
    return _attention("frac({q} {k}, {d})", at)


def softened(at: Point) -> Formula:
    return _attention("{softmax} (frac({q} {k}, {d}))", at)


def attention(at: Point) -> Formula:
    return _attention("{o} {equals} {softmax} (frac({q} {k}, {d})) {v}", at)


def _attention(template: str, at: Point) -> Formula:
    return Formula(
        template,
        at,
        56,
        name="attention",
        q=Symbol("Q", MATRIX_A),
        k=Symbol("K^top", MATRIX_B),
        d=Symbol("sqrt(d)"),
        v=Symbol("V", MATRIX_V),
        o=OUTPUT,
        softmax="softmax",
        equals=Symbol("thick = thick", MUTED),
    )


def out_of_matrix(formula: Formula, term: str, box: Box, colour: Colour) -> TransformFromCopy:
    """A matrix shrinks into its symbol."""
    return TransformFromCopy(drawing(lambda c: c.rect(box, colour)), formula.term(term))


def weight(pinned: bool) -> Formula:
    template = "{w} = {e}^({s} - {m})" if pinned else "{w} = {e}^({s})"
    return Formula(
        template, _line(470, 60), 100, "left", w=WEIGHT, e=Symbol("e"), s=Symbol("s"), m=Symbol("m")
    )


def share() -> Formula:
    return Formula(
        "{share} = frac({w}, {sum})", _line(740, 60), SIZE, "left", share="share", w=WEIGHT, sum=SUM
    )


def divided_last() -> Formula:
    return Formula(
        "{share} = frac({total} {w} {v}, {sum})", _line(740, 20), SIZE, "left",
        share="output", total=Symbol("sum", REGISTER), w=WEIGHT, v=Symbol("v", MATRIX_V), sum=SUM,
    )  # fmt: skip


def new_weight() -> Formula:
    return Formula("{weight}", _line(320), SIZE, "left", weight=NEW_WEIGHT)


def split_gap() -> Formula:
    return Formula(
        "= {e}^({old} + {gap})",
        _line(490, -50),
        SIZE,
        "left",
        e=Symbol("e"),
        old=Symbol("(s - m)", REGISTER),
        gap=Symbol("(m - m')", COMPUTE),
    )


def product() -> Formula:
    old = Symbol("e^(s - m)", REGISTER)
    return Formula("= {old} dot {gap}", _line(660, -50), SIZE, "left", old=old, gap=FACTOR)


def worked_factor(state: State) -> Formula:
    assert state.previous_maximum is not None
    assert state.maximum is not None
    return Formula(
        "{e}^({old} med - med {new}) approx {answer}",
        _line(870, 60),
        68,
        "left",
        name="factor",
        e=Symbol("e", COMPUTE),
        old=Words(number(state.previous_maximum), COMPUTE),
        new=Words(number(state.maximum), COMPUTE),
        answer=Words(f"{state.factor:.2f}", COMPUTE),
    )


def online_rule() -> list[Formula]:
    """The maximum, the sum, the output, and what is done at the end."""
    templates = (
        "{kept} = max({m}, thin {scores})",
        "{kept} <- {factor} thin {old} {plus} {new}",
        "{kept} <- {factor} thin {old} {plus} {new} thin {v}",
        "{output} = {o} \\/ {sum}",
    )
    carried = (Symbol("m'"), SUM, OUTPUT, OUTPUT)
    return [
        Formula(
            template,
            (RULE_LEFT, down),
            SIZE,
            "left",
            name="rule",
            kept=kept,
            old=kept,
            m=Symbol("m"),
            scores="new scores",
            factor=FACTOR,
            plus=Symbol("med + med", MUTED),
            new=Symbol("inline(sum) e^(s - m')", REGISTER),
            v=Symbol("v", MATRIX_V),
            output=Words("output", REGISTER),
            o=OUTPUT,
            sum=SUM,
        )
        for template, kept, down in zip(templates, carried, RULE_LINES, strict=True)
    ]


def beside_code(at: Point, line: str) -> Formula:
    """What one line of the kernel works out."""
    templates = {
        "score": "{s} = {q} dot {k} \\/ sqrt(d)",
        "max": "{m}",
        "shrink": "{factor}",
        "sum": "{factor} thin {sum} + {weights}",
        "out": "{factor} thin {o} + {weights} thin {v}",
        "end": "{o} \\/ {sum}",
    }
    return Formula(
        templates[line],
        at,
        40,
        "left",
        s=Symbol("s"),
        q=Symbol("q", MATRIX_A),
        k=Symbol("k", MATRIX_B),
        v=Symbol("v", MATRIX_V),
        m=Symbol("m'"),
        factor=FACTOR,
        sum=SUM,
        o=OUTPUT,
        weights=Symbol("inline(sum) w", REGISTER),
    )
