"""Checks chapters and clips on every stock GPU and on seeded made-up ones.

    python -m benchmarks.gpus [CHAPTER...] [--gpus t4,l4] [--made-up 10] [--words]

Each must be clean under `check --quick`, or be refused for a reason that it gives in plain words.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from model.errors import InputError, MissingFigureError
from model.gpu import Gpu, gpu_ids, load_gpu
from narration.script.files import chapter_ids
from narration.script.filling import fill_script
from scenes.catalogue import scene_of
from tests.frames.made_up_gpus import made_up_gpu
from video.checks.part import check_part
from video.jobs.job import Part


def faults_of(script: str, gpu: Gpu, words_only: bool) -> Sequence[tuple[str, str, str]]:
    if not words_only:
        return check_part(Part(script, scene_of(script)), gpu, quick=True)[1]
    faults = []
    fill_script(script, gpu, faults=faults)
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", default=chapter_ids())
    parser.add_argument("--gpus", default=",".join(gpu_ids()))
    parser.add_argument("--made-up", type=int, default=10)
    parser.add_argument("--words", action="store_true", help="Only claims and placeholders, which is quick.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        gpus = [load_gpu(name) for name in given.gpus.split(",") if name]
        gpus += [made_up_gpu(seed, Path(folder)) for seed in range(given.made_up)]
    tally = Counter()
    for script in given.scripts:
        for gpu in gpus:
            try:
                outcome, lines = "faulty", [": ".join(fault) for fault in faults_of(script, gpu, given.words)]
            except InputError as error:
                outcome, lines = (
                    "refused" if isinstance(error, MissingFigureError) else "faulty",
                    [str(error)],
                )
            tally[outcome if lines else "clean"] += 1
            for line in lines:
                print(f"{script} on {gpu.id} ({gpu.sms} SMs): {outcome}: {line}", flush=True)
    print(dict(tally))
    sys.exit(bool(tally["faulty"]))


if __name__ == "__main__":
    main()
