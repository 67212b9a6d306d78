"""One access to shared memory. Words stand on their banks, row upon row, and the warp asks from below."""

from collections.abc import Callable, Sequence

from model.topics.banks import Request, Result, Run
from narration.figures import plural
from scenes.kit.bank_row import BankRow, flights
from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp
from scenes.kit.theme import ACTIVE, BACKGROUND, INK, SHARED, SMALL, STALL, Colour
from scenes.kit.warp import Warp
from video.moment import Step

BANKS = Box(200, 784, STAGE.right - 200, 36)
LANES = Box(200, 896, STAGE.right - 200, 30)
CEILING = 232  # of the words; the code and the counter are above it
TOP_LINE = 172
TALLEST_WORD = 130
FEWEST_LINES = 3

Source = Callable[[Request, int], Box]


def bank_row(result: Result, lines: float, ceiling: float = CEILING) -> BankRow:
    """With room for so many rows of memory. No queue is taller, as its words are all in different rows."""
    return BankRow(BANKS, result.banks, min(TALLEST_WORD, (BANKS.top - 4 - ceiling) / lines))


def warp_of(result: Result) -> Warp:
    return Warp(LANES, result.lanes, 4)


def lines_used(result: Result) -> list[int]:
    """Rows of memory: from the first if that fits, or else only those in use."""
    used = sorted({word // result.banks for request in result.requests for word in request.words}) or [0]
    return list(range(max(used[-1] + 1, FEWEST_LINES))) if used[-1] < 2 * result.rows else used


def wanted_words(c: Canvas, result: Result, row: BankRow, lines: Sequence[int], shown: float) -> Source:
    """Draws these rows of memory with the wanted words marked, and returns where each word is."""

    def place(_: Request, word: int) -> Box:
        return row.slot(word % result.banks, lines.index(word // result.banks))

    c.reuse(_resting, row, len(lines))
    for request in result.requests:
        for word in request.words:
            c.rect(place(request, word), ACTIVE.tint(0.6), radius=3, opacity=shown)
    return place


def _resting(c: Canvas, row: BankRow, lines: int) -> None:
    for bank in range(row.banks):
        for line in range(lines):
            c.rect(row.slot(bank, line), SHARED.tint(0.22), radius=3)


def queues_and_lanes(
    c: Canvas, step: Step[Run], row: BankRow, source: Source, slow: int = 0, ties: float = 1
) -> None:
    """A lane is tied to its bank from when it asks until it is served."""
    result, state = step.trace.result, step.before
    warp = warp_of(result)
    reach = {request.lane: clamp(2 * t) for request, t, _ in flights(step, slow)}
    for request in result.requests:
        waiting = request.lane in state.requested and request.lane not in state.served
        if not reach.get(request.lane, waiting):
            continue
        banks = Box.spanning(row.bank(request.banks[0]), row.bank(request.banks[-1]))
        ends = [warp.lane(request.lane).at(0.5, 0), banks.at(0.5, 1)]
        with c.fade(ties):
            c.line(
                ends,
                ACTIVE,
                2.5,
                drawn=reach.get(request.lane, waiting),
                name=f"tie:{request.lane}" * waiting,
            )
    for bank, queue in enumerate(state.queues):
        if queue:  # hatching would let the resting words show through
            c.rect(Box.spanning(row.slot(bank, 0), row.slot(bank, len(queue) - 1)), BACKGROUND, radius=0)
    warp.draw(c, state.served)
    row.play(c, step, source, warp, slow)


def labels(c: Canvas, row: BankRow, lanes: float = 1) -> None:
    c.text("banks", BANKS.at(0, 0.5, -18), 32, SHARED, "right")
    with c.fade(lanes):
        c.text("lanes", LANES.at(0, 0.5, -18), 32, ACTIVE, "right")
    for bank in (*range(0, row.banks - 1, 8), row.banks - 1):
        c.text(str(bank), row.bank(bank).centre, SMALL, INK, "centre", font="bold")


def passes_colour(result: Result, passes: int) -> Colour:
    return STALL if passes > result.ideal_passes else INK


def pass_counter(c: Canvas, step: Step[Run], y: float = TOP_LINE) -> None:
    passes = step.before.passes
    colour = passes_colour(step.trace.result, passes)
    c.text(plural(passes, "pass"), (STAGE.right, y), 68, colour, "right", font="bold", name="passes")
