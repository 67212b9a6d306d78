"""The square of scores as tiles, with the thin matrices along its edges. Only a lit tile exists."""

from typing import NamedTuple

from model.topics.attention import Run, State, Traffic
from narration.figures import number, plural
from scenes.kit.canvas import Canvas
from scenes.kit.grid import Grid
from scenes.kit.labels import counter
from scenes.kit.layout import Box
from scenes.kit.motion import Point, clamp, lerp, part, stagger
from scenes.kit.theme import ACTIVE, HBM, IDLE, INK, LINE, MUTED, READ, REGISTER, Colour
from scenes.pictures.attention.big_square import COLOURS
from video.moment import Step

LARGE = Box(300, 250, 670, 670)
SMALL = Box(190, 350, 440, 440)
BESIDE_MAP = 1480  # the middle of the room on the right of the large one
STRIP, GAP = 36, 14


class TileMap(NamedTuple):
    box: Box
    rows: int
    columns: int

    @classmethod
    def of(cls, traffic: Traffic, box: Box = LARGE) -> "TileMap":
        return cls(box, traffic.row_tiles, traffic.column_tiles)

    @property
    def grid(self) -> Grid:
        return Grid(self.box, self.rows, self.columns, min(5, 48 / max(self.rows, self.columns)))

    def piece(self, matrix: str, place: float) -> Box:
        """One tile of a thin matrix: beside its row of scores, or over its column."""
        box = self.box
        if matrix in "QO":
            left = box.left - STRIP - GAP if matrix == "Q" else box.right + GAP
            return self.grid.cell(place, 0)._replace(left=left, width=STRIP)
        above = (STRIP + GAP) * (1 if matrix == "K" else 2)
        return self.grid.cell(0, place)._replace(top=box.top - above, height=STRIP)

    def draw(self, c: Canvas) -> None:
        c.reuse(_at_rest, self)

    def in_hand(self, c: Canvas, row: int, column: float, name: str = "") -> None:
        """One block's row, the tile that it is on, and the pieces that make that tile."""
        for matrix in "QKV":
            c.rect(self.piece(matrix, row if matrix == "Q" else column), COLOURS[matrix])
        band = Box.spanning(self.piece("Q", row), self.piece("O", row))
        c.rect(band.inset(-5, -1), stroke=ACTIVE, thickness=4, radius=6)
        c.rect(self.grid.cell(row, column), INK, name=name)

    def written(self, c: Canvas, row: int, shown: float = 1) -> None:
        c.rect(self.piece("O", row), REGISTER, opacity=shown, name=f"written:{row}")


def _at_rest(c: Canvas, tiles: TileMap) -> None:
    tiles.grid.draw(c, IDLE, 0.8)
    for matrix, colour in COLOURS.items():
        count = tiles.rows if matrix in "QO" else tiles.columns
        for place in range(count):
            c.rect(tiles.piece(matrix, place), None, LINE if matrix == "O" else colour)
        whole = Box.spanning(tiles.piece(matrix, 0), tiles.piece(matrix, count - 1))
        at = {"Q": whole.at(0, 0.5, -34), "O": whole.at(1, 0.5, 34)}.get(matrix, whole.at(0, 0.5, -32))
        c.text(matrix, at, READ + 2, colour, "centre", font="bold")


def tile_of(state: State) -> tuple[int, int]:
    """Its row and column. Before the loop has begun, the first."""
    return state.row or 0, state.column or 0


def marching(c: Canvas, tiles: TileMap, step: Step[Run], finished: float = 1, slide: float = 1) -> None:
    """The loop, as far as it has been played. The tile slides within the first `slide` of a step."""
    (was_row, was_column), (row, column) = tile_of(step.before), tile_of(step.after)
    tiles.draw(c)
    done = step.before.pairs // tiles.columns
    for each in range(done):
        tiles.written(c, each, finished if each == done - 1 else 1)
    moved = part(step.t, 0, slide)
    tiles.in_hand(c, row, lerp(was_column, column, moved) if was_row == row else column, "tile")


def all_blocks(c: Canvas, tiles: TileMap, swept: float) -> None:
    """Every row at once, each at a pace of its own."""
    tiles.draw(c)
    for row in range(tiles.rows):
        along = clamp(swept * (1 + (row * 5 % tiles.rows) / tiles.rows)) if row else 1
        column = along * round((tiles.columns - 1) * (1 - 0.9 * (row * 3 % tiles.rows) / tiles.rows))
        with c.fade(stagger(clamp(swept * 5), row, tiles.rows) if row else 1):
            tiles.in_hand(c, row, column)
    tiles.written(c, 0)


def causal(c: Canvas, tiles: TileMap, allowed: float, skipped: float) -> None:
    """Tiles are square here, so the diagonal cuts one in each row."""
    grid = tiles.grid
    tiles.draw(c)
    for row in range(tiles.rows):
        for column in range(tiles.columns):
            cell = grid.cell(row, column)
            if column < row:
                c.rect(cell, INK.tint(0.75), opacity=stagger(allowed, row, tiles.rows))
            elif column == row:
                with c.fade(stagger(allowed, row, tiles.rows)):
                    c.polygon([cell.at(0, 0), cell.at(1, 1), cell.at(0, 1)], INK.tint(0.75))
            else:
                c.rect(
                    cell.inset(-1), INK.tint(0), opacity=stagger(skipped, column - row - 1, tiles.rows - 1)
                )


def remaking(c: Canvas, tiles: TileMap, written: float, kept: float, remade: float) -> None:
    """All that the forward pass left behind, and one tile made anew from it."""
    row, column = tiles.rows * 5 // 8, tiles.columns // 4
    tiles.draw(c)
    for each in range(tiles.rows):
        tiles.written(c, each, stagger(written, each, tiles.rows))
        with c.fade(stagger(kept, each, tiles.rows)):
            c.dot(tiles.piece("O", each).at(1, 0.5, 92), 12, REGISTER)
    tile = tiles.grid.cell(row, column)
    with c.fade(clamp(remade * 5)):
        for matrix, place, start, end in (("Q", row, (1, 0.5), (0, 0.5)), ("K", column, (0.5, 1), (0.5, 0))):
            piece = tiles.piece(matrix, place)
            c.rect(piece, COLOURS[matrix])
            c.arrow([piece.at(*start), tile.at(*end)], COLOURS[matrix], 7, drawn=part(remade, 0, 0.7))
    c.rect(tile.scaled(part(remade, 0.6, 1)), INK)


def counting_reads(c: Canvas, step: Step[Run], at: Point) -> None:
    """The loop, with a line along each row for its pass over K and V."""
    tiles = TileMap.of(step.trace.result.shown)
    marching(c, tiles, step)
    rows, column = divmod(step.before.pairs, tiles.columns)
    for row in range(min(rows + 1, tiles.rows)):
        band = tiles.grid.region(row, 0, 1, tiles.columns)
        ends = [band.at(0, 0.5, 10), band.at(1, 0.5, -10)]
        c.arrow(ends, HBM, min(6, band.height / 4), drawn=1 if row < rows else column / tiles.columns)
    counter(c, number(rows), "passes over K and V", at, HBM, "centre", size=160, name="reads")
    params, shown = step.trace.params, step.trace.result.shown
    length = "shrunk to " * step.trace.result.shrunk + plural(shown.n, "token")
    c.text(length, (at[0], at[1] + 230), READ, MUTED, "centre")
    c.text(
        f"{number(min(params.br, shown.n))} in a row of tiles", (at[0], at[1] + 280), READ, MUTED, "centre"
    )


def notes(c: Canvas, lines: list[tuple[str, Colour, float]]) -> None:
    """Beside the large map, each with its colour and how far it is shown."""
    for place, (words, colour, shown) in enumerate(lines):
        with c.appear(shown):
            c.text(words, (BESIDE_MAP + 20, 400 + 140 * place), 44, colour, "centre")
