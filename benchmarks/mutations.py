"""Do the frame tests catch a wrong figure? Changes one token of a scene at a time, and sees.

    python -m benchmarks.mutations [--count 60] [--seed 1]

Tokens are drawn at random from the expressions that flow into text. A change counts only if it alters a
figure that can be read in some frame, as found by drawing the whole film; the tests have no part in that.
"""

import argparse
import ast
import importlib
import multiprocessing
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import scenes.kit.chapter_scene  # noqa: F401 - loads Manim once, for every forked trial
from narration.figures import FORMATS
from narration.script.files import script_ids
from scenes.catalogue import scene_of
from tests.frames.headlines import FIGURE
from tests.frames.reading import compare_with_the_model, timeline_of
from tests.frames.snapshot import FOLDER
from video.cache.sources import ROOT, SCENES, files_of
from video.drawing.shapes import lettering_of
from video.timeline.timed_beats import Timeline
from video.timeline.timing import time_script

FPS = 4
READABLE = 0.45  # opacity
WRITERS = {"str", "figure", "teraflops", *FORMATS}
SWAPS = {
    "+": "-", "-": "+", "*": "+", "/": "*", "//": "*", "%": "//",
    "before": "after", "min": "max", "max": "min", "sum": "max",
}  # fmt: skip


class Change(NamedTuple):
    path: Path
    start: int
    end: int
    new: str

    def __str__(self) -> str:
        source = self.path.read_bytes()
        line = source[: self.start].count(b"\n") + 1
        return f"{self.path.relative_to(ROOT)}:{line} {source[self.start : self.end].decode()} → {self.new}"


def written_expressions(function: ast.FunctionDef) -> list[ast.expr]:
    """Those that are formatted as text, and those assigned to a name which they use."""
    nodes = list(ast.walk(function))
    found = [node.value for node in nodes if isinstance(node, ast.FormattedValue)]
    calls = (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) in WRITERS)
    found += [call.args[0] for call in calls if call.args]
    names = {node.id for each in found for node in ast.walk(each) if isinstance(node, ast.Name)}
    for node in nodes:
        if isinstance(node, ast.Assign) and names & set(re.findall(r"\w+", ast.unparse(node.targets[0]))):
            found.append(node.value)
    return found


def changes_in(path: Path) -> Iterator[Change]:
    source = path.read_bytes()
    starts = [0, *(match.end() for match in re.finditer(b"\n", source))]
    tree = ast.parse(source)

    def span(node: ast.expr) -> tuple[int, int]:
        return starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset

    # A field may be mistaken for another that the file reads from an object of the same name.
    fields = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            fields.setdefault(ast.unparse(node.value).split(".")[-1], set()).add(node.attr)
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        for node in (node for each in written_expressions(function) for node in ast.walk(each)):
            start, end = span(node) if hasattr(node, "lineno") else (0, 0)
            if isinstance(node, ast.Constant) and type(node.value) is int:
                yield Change(path, start, end, str(node.value + 1))
            elif isinstance(node, ast.BinOp):
                left, right = span(node.left)[1], span(node.right)[0]
                sign = re.search(rb"[-+*/%]+", source[left:right])
                if sign and sign[0].decode() in SWAPS:
                    yield Change(path, left + sign.start(), left + sign.end(), SWAPS[sign[0].decode()])
            elif isinstance(node, ast.Name) and node.id in SWAPS:
                yield Change(path, start, end, SWAPS[node.id])
            elif isinstance(node, ast.Attribute):
                others = sorted(fields[ast.unparse(node.value).split(".")[-1]] - {node.attr})
                if new := SWAPS.get(node.attr) or (others and random.Random(start).choice(others)):
                    yield Change(path, end - len(node.attr), end, new)


def figures_shown(script: str) -> Iterator[list[str]]:
    """For each picture of each beat in turn."""
    filled = timeline_of(script).script
    for timed in Timeline(filled, time_script(filled, FPS), FPS, scene_of(script)).timed_beats():
        for picture, _ in timed.draw_each(range(timed.timing.frames)):
            texts = (lettering_of(shape) for shape in picture if shape.opacity > READABLE)
            yield [figure for text in dict.fromkeys(texts) if text for figure in FIGURE.findall(text.text)]


def apply(change: Change) -> None:
    """In this process only; the file is never written."""
    source = change.path.read_bytes()
    changed = source[: change.start] + change.new.encode() + source[change.end :]
    module = importlib.util.module_from_spec(
        importlib.util.find_spec(".".join(change.path.relative_to(ROOT).with_suffix("").parts))
    )
    sys.modules[module.__name__] = module
    exec(compile(changed, change.path, "exec"), vars(module))


def original(script: str) -> list[list[str]]:
    return list(figures_shown(script))


def trial(change: Change, script: str, shown: list[list[str]]) -> str:
    try:
        apply(change)
        if all(one == other for one, other in zip(figures_shown(script), shown, strict=True)):
            return "no figure altered"
    except Exception:
        return "crashes"
    try:
        snapshot = compare_with_the_model(timeline_of(script), snapshot=True).snapshot
    except AssertionError:
        return "caught by the model"
    except Exception:
        return "crashes"
    return "MISSED" if snapshot == (FOLDER / f"{script}.txt").read_text("utf-8") else "caught by the snapshot"


def _trial(arguments: tuple[Change, str, list[list[str]]]) -> str:
    return trial(*arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    # Chapters come first, so a picture that they share with a clip is judged in the chapter.
    owners = {}
    for script in script_ids():
        for path in files_of(scene_of(script)):
            if path.suffix == ".py" and path.is_relative_to(SCENES) and "kit" not in path.parts:
                owners.setdefault(path, script)
    changes = sorted({change for path in owners for change in changes_in(path)})
    random.Random(given.seed).shuffle(changes)
    tally = Counter()
    with multiprocessing.get_context("fork").Pool(maxtasksperchild=1) as pool:
        shown = dict(zip(script_ids(), pool.map(original, script_ids(), 1), strict=True))
        trials = ((change, owners[change.path], shown[owners[change.path]]) for change in changes)
        for change, outcome in zip(changes, pool.imap(_trial, trials), strict=True):
            tally[outcome] += 1
            print(f"{outcome:<24}{change}", flush=True)
            if tally.total() - tally["no figure altered"] - tally["crashes"] == given.count:
                break
    print(f"Of {len(changes)} possible changes:", dict(tally))
    sys.exit(bool(tally["MISSED"]))


if __name__ == "__main__":
    main()
