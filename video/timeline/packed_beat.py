"""A beat on its way to a worker."""

import pickle
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from video.timeline.timed_beats import TimedBeat, Timeline


class PackedBeat(NamedTuple):
    """Its timeline is pickled apart, so that a worker can keep that, and what scenes memoise on it."""

    timeline: bytes
    place: int
    opens: bool

    def unpacked(self) -> TimedBeat:
        return TimedBeat(_unpickled(self.timeline), self.place, self.opens)


def pack_beats(timed_beats: Sequence[TimedBeat]) -> list[PackedBeat]:
    timelines = {id(timed.timeline): timed.timeline for timed in timed_beats}
    pickled = {key: pickle.dumps(timeline) for key, timeline in timelines.items()}
    return [PackedBeat(pickled[id(timed.timeline)], timed.place, timed.opens) for timed in timed_beats]


@lru_cache(maxsize=2)
def _unpickled(timeline: bytes) -> Timeline:
    loaded: Timeline = pickle.loads(timeline)
    return loaded
