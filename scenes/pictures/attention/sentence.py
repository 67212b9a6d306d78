"""What attention computes: one token's row of scores and its blend, and then the matrices for all of them."""

from model.topics.attention import Row, Sample
from model.topics.softmax import Result
from narration.figures import number, percent
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import brace
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import Point, clamp, lerp, part, stagger, towards
from scenes.kit.theme import (
    BACKGROUND,
    COMPUTE,
    DIM,
    INK,
    MATRIX_A,
    MATRIX_B,
    MATRIX_V,
    MUTED,
    READ,
    REGISTER,
    Colour,
)
from scenes.pictures.attention.big_square import COLOURS
from scenes.pictures.attention.plane import Plane, centred, chain, joints, output_arrow, value_arrow
from video.drawing.glyphs import text_width
from video.moment import Moment

WORDS = ("I", "dropped", "my", "best", "blue", "china", "cup.", "It")
ROWS = Box(STAGE.left, 205, STAGE.width, 720)
WORD_SIZE = 44
# The middle of each column: spread over the stage, and then making room for the plane.
COLUMNS = {
    "word": (330, 250),
    "query": (560, 370),
    "key": (1000, 560),
    "score": (1330, 730),
    "value": (1640, 960),
}
SHARE_BAR = 330
PLANE = Box(1080, 140, STAGE.right - 1080, 784)

SQUARE = Box(560, 474, 448, 448)
THIN = 130
QUERIES = SQUARE._replace(left=SQUARE.left - THIN - 24, width=THIN)
KEYS = SQUARE._replace(top=SQUARE.top - THIN - 24, height=THIN)
VALUES = QUERIES._replace(left=SQUARE.right + 130)
OUTPUT = QUERIES._replace(left=VALUES.right + 130)


def tokens(c: Canvas, lined_up: float, narrowed: float) -> None:
    """A sentence, whose words become the rows of a table."""
    left = 230.0
    for row, word in enumerate(WORDS):
        t = stagger(lined_up, row, len(WORDS), 0.6)
        left += text_width(word, 76)
        at = towards((left, STAGE.centre[1]), _at("word", row, narrowed), t)
        c.text(word, at, lerp(76, WORD_SIZE, t), INK, "right")
        left += 44


def vectors(c: Canvas, sample: Sample, queries: float, keys: float, asked: float, narrowed: float) -> None:
    """Once `asked`, only the last token's query stays lit."""
    for column, matrix, colour, shown in (
        ("query", sample.q, MATRIX_A, queries),
        ("key", sample.k, MATRIX_B, keys),
    ):
        _heading(c, column, column, colour, narrowed, shown)
        for row, numbers in enumerate(matrix):
            t = stagger(shown, row, len(matrix), 0.6)
            centre = towards(_at("word", row, narrowed), _at(column, row, narrowed), t)
            with c.fade(t * (lerp(1, DIM, asked) if column == "query" and row < len(matrix) - 1 else 1)):
                for place, cell in enumerate(
                    Box.around(centre, lerp(200, 150, narrowed), 46).columns(len(numbers), 4)
                ):
                    c.rect(cell, _shade(colour, numbers[place]), name=f"{column}:{row}:{place}")


def values(c: Canvas, result: Result, shown: float, narrowed: float) -> None:
    _heading(c, "value", "value", MATRIX_V, narrowed, shown)
    for row, vector in enumerate(result.vectors):
        start, end = centred(vector, _at("value", row, narrowed), 72)
        value_arrow(c, start, towards(start, end, stagger(shown, row, result.count, 0.6)))


def scores(c: Canvas, result: Result, scored: float, best: float, narrowed: float, softened: float) -> None:
    asker = _at("query", result.count - 1, narrowed)
    _heading(c, "score", "score", INK, narrowed, scored * 4 * (1 - part(softened, 0, 0.5)))
    _heading(c, "score", "share", REGISTER, narrowed, part(softened, 0.5, 1))
    for row, (score, share) in enumerate(zip(result.values, result.ordinary, strict=True)):
        t, key, (x, y) = (
            stagger(scored, row, result.count),
            _at("key", row, narrowed),
            _at("score", row, narrowed),
        )
        with c.fade(1 - part(narrowed, 0, 0.3)):
            ends = [(asker[0] + 108, asker[1]), (key[0] - 108, key[1])]
            c.line(ends, MATRIX_A, 1 + 18 * share, drawn=t * 2)
        with c.fade(part(t, 0.4, 0.8) * (1 - part(softened, 0, 0.5))):
            c.text(number(score), towards(key, (x, y), part(t, 0.3, 1)), 38, INK, "centre")
        c.rect(Box(x + 56, y - 16, SHARE_BAR * share * softened, 32), REGISTER)
        with c.fade(part(softened, 0.5, 1)):
            c.text(percent(round(share, 2)), (x + 40, y), READ, REGISTER, "right")
        if score == result.maximum:
            band = Box(190, y - 40, x + 70 - 190, 80)
            c.rect(band, stroke=INK, thickness=3, radius=14, opacity=best * (1 - part(narrowed, 0, 0.3)))


def blend(c: Canvas, result: Result, fanned: float, weighed: float, laid: float, summed: float) -> None:
    """The values fan out from one point, shrink to their shares, and join tip to tail as we zoom in."""
    points = joints(result.vectors, result.ordinary)
    plane = Plane.holding(PLANE, result.vectors, 30).towards(
        Plane.holding(PLANE, points, 50), part(laid, 0.3, 1)
    )
    with c.fade(clamp(fanned * 4)):
        plane.draw(c)
    if laid == 1:
        chain(c, plane, points)
    for row, (vector, share) in enumerate(zip(result.vectors, result.ordinary, strict=True)):
        if fanned and laid < 1:
            x, y = towards((0, 0), points[row], stagger(min(laid / 0.7, 1), row, result.count))
            length = lerp(1, share, weighed)
            placed = plane.point((x, y)), plane.point((x + vector[0] * length, y + vector[1] * length))
            ends = zip(centred(vector, _at("value", row, 1), 72), placed, strict=True)
            start, end = (towards(*pair, stagger(fanned, row, result.count, 0.7)) for pair in ends)
            value_arrow(c, start, end)
    output_arrow(c, plane, points[-1], summed)
    with c.appear(summed):
        x, y = towards(plane.origin, plane.point(points[-1]), 0.45)
        c.text(f"output for “{WORDS[-1]}”", (x, y + 70), WORD_SIZE, REGISTER, plate=BACKGROUND)


def square(c: Canvas, sample: Sample, row_of_scores: Row, filled: float, softened: float) -> None:
    """Every query against every key. The last row is the one that has been worked."""
    count = len(sample.q)
    queries = Grid(QUERIES, count, len(sample.q[0]), 4)
    for row, query in enumerate(sample.q):
        for place, each in enumerate(query):
            c.rect(queries.cell(row, place), _shade(MATRIX_A, each), name=f"query:{row}:{place}")
    keys, grid = Grid(KEYS, len(sample.k[0]), count, 4), Grid(SQUARE, count, count, 4)
    for row, key in enumerate(sample.k):
        for place, each in enumerate(key):
            c.rect(keys.cell(place, row), _shade(MATRIX_B, each), name=f"key:{row}:{place}")
        c.text(WORDS[row], Grid(QUERIES, count, 1, 4).cell(row, 0).at(0, 0.5, -20), 32, MUTED, "right")
    for row, numbers in enumerate((*sample.scores[:-1], row_of_scores)):
        low, high = min(numbers), max(numbers)
        shown = 1 if row == count - 1 else stagger(filled, count - 2 - row, count - 1)
        for column, score in enumerate(numbers):
            height, cell = (score - low) / (high - low), grid.cell(row, column)
            soft = stagger(softened, row, count)
            c.rect(cell.scaled(shown), INK.tint(lerp(lerp(0.2, 0.85, height), 0.1, soft)))
            c.rect(cell.scaled(soft * 2.7 ** (1.2 * (height - 1))), REGISTER)


def product(c: Canvas, sample: Sample, values_shown: float, output_shown: float) -> None:
    for box, matrix, colour, sign, shown in (
        (VALUES, sample.v, MATRIX_V, "×", values_shown),
        (OUTPUT, sample.output, REGISTER, "=", output_shown),
    ):
        with c.appear(shown):
            c.text(sign, box.at(0, 0.5, -65), 64, MUTED, "centre")
            Grid(box, len(matrix), 1, 4).draw(c, colour, 1)


def name_the_parts(c: Canvas, m: Moment) -> None:
    """Each matrix as the formula reaches it, and then the three kinds of step."""
    for name, box, cue in (
        ("Q", QUERIES, "f-q"),
        ("V", VALUES, "f-v"),
        ("O", OUTPUT, "f-o"),
    ):
        with c.appear(m.cue(cue)):
            c.text(name, box.at(0.5, 0, dy=-40), 48, COLOURS[name], "centre", font="bold")
    with c.appear(m.cue("f-k")):
        c.text("K", KEYS.at(0, 0.2, -40), 48, MATRIX_B, "centre", font="bold")
    with c.appear(m.during("f-d", "f-softmax")):
        brace(c, KEYS.at(1, 0, 24), KEYS.at(1, 1, 24))
        c.text("d numbers in each vector", KEYS.at(1, 0.5, 50), 40, INK)
    for place, words in enumerate(("GEMM", "reduction", "GEMM")):
        with c.appear(m.cue("f-steps", delay=(0, 1.3, 0.3)[place])):
            at = (1680, 560 + 140 * place)
            c.text(words, at, 44, COMPUTE, "centre", font="bold")
            c.arrow([(at[0], at[1] - 100), (at[0], at[1] - 40)], MUTED, drawn=place > 0)


def _shade(colour: Colour, value: float) -> Colour:
    return colour.tint(0.7 + 0.15 * value)


def _at(column: str, row: int, narrowed: float) -> Point:
    return lerp(*COLUMNS[column], narrowed), ROWS.cell(row, 0, len(WORDS), 1).centre[1]


def _heading(c: Canvas, column: str, words: str, colour: Colour, narrowed: float, shown: float) -> None:
    with c.fade(clamp(shown * 2)):
        c.text(words, (_at(column, 0, narrowed)[0], 165), WORD_SIZE, colour, "centre", font="bold")
