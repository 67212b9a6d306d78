"""A segment is one beat, encoded. It is cached by its pictures, never by its place in a film.

What a beat's pictures depend on is known only once they have been made. So the cache holds, under the beat's
own basis, the questions that its scene asked; and under the basis and today's answers, the pictures' digest.
After an edit the pictures are made again, but they are painted and encoded only if they differ.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from narration.digest import digest
from video.cache.shots import common_digest
from video.cache.sources import painting_digest
from video.cache.store import Cache
from video.drawing.colour import Theme
from video.drawing.shapes import Picture
from video.drawing.subtitle import subtitle
from video.drawing.trail import Trail, last_step
from video.encoding.quality import Quality
from video.encoding.streams import Codec, pack
from video.timeline.packed_beat import PackedBeat
from video.timeline.timed_beats import TimedBeat

MOST_QUESTION_SETS = 6


class FrameStyle(NamedTuple):
    quality: Quality
    theme: Theme
    burn_captions: bool = False


class Drawn(NamedTuple):
    questions: list[str]
    pictures: str  # their digest


class Encoded(NamedTuple):
    questions: list[str]
    trail: bytes
    content: bytes | None  # none if the pictures are those that were known


@dataclass(frozen=True)
class Segment:
    timed: TimedBeat
    style: FrameStyle
    codec: Codec

    def key(self, pictures: str) -> str:
        timing = self.timed.timing
        captions = timing.captions if self.style.burn_captions else ()
        return (
            f"{digest(painting_digest(), pictures, timing.frames, captions, self.style, self.codec)}.segment"
        )

    def find(self, cache: Cache) -> Drawn | None:
        """Without making a picture."""
        for questions in self._question_sets(cache):
            if (pictures := cache.get(self._answered(questions))) and cache.get(self.key(pictures.decode())):
                return Drawn(questions, pictures.decode())
        return None

    def known_trail(self, cache: Cache) -> bytes:
        """Of this beat as it was last encoded, if that is still in the cache."""
        trail = cache.get(self._trail_key) or b""
        return trail if trail and cache.get(self.key(last_step(trail))) else b""

    def store(self, cache: Cache, encoded: Encoded) -> Drawn:
        questions, pictures = encoded.questions, last_step(encoded.trail)
        if encoded.content is not None:
            cache.put(self.key(pictures), encoded.content)
            cache.put(self._trail_key, encoded.trail)
        cache.put(self._answered(questions), pictures.encode())
        others = [asked for asked in self._question_sets(cache) if asked != questions]
        cache.put(f"{self._basis}.index", json.dumps([questions, *others][:MOST_QUESTION_SETS]).encode())
        return Drawn(questions, pictures)

    @cached_property
    def _basis(self) -> str:
        timed, timing = self.timed, self.timed.timing
        drawn = timed.context, timing.frames, timing.cues, timing.arrivals, timed.timeline.fps
        return digest(common_digest(timed.timeline.scene), drawn)

    @property
    def _trail_key(self) -> str:
        timed = self.timed
        which = timed.timeline.script.name, timed.context, timed.timing.frames
        return f"{digest(which, self.style, self.codec)}.trail"

    def _answered(self, questions: Iterable[str]) -> str:
        answers = [(question, self.timed.answer_digest(question)) for question in questions]
        return f"{digest(self._basis, answers)}.pictures"

    def _question_sets(self, cache: Cache) -> list[list[str]]:
        return list(json.loads(cache.get(f"{self._basis}.index") or "[]"))


class Pictures:
    """One pass through a beat's frames, which notes what the scene asked and what it drew."""

    def __init__(self, timed: TimedBeat, memo: dict[str, object] | None = None) -> None:
        self._timed, self._memo = timed, memo
        self.asked: set[str] = set()
        self.trail = Trail()

    def __iter__(self) -> Iterator[tuple[Picture, range]]:
        for picture, moment, frames in self._timed.pictures(self._memo):
            self.asked |= moment.asked
            self.trail.add(moment.frame, picture)
            yield picture, range(moment.frame, moment.frame + frames)

    def frames(self, style: FrameStyle) -> Iterator[Picture | None]:
        """A picture for each frame, or None where it is the last one again."""
        captions, fps = self._timed.timing.captions if style.burn_captions else (), style.quality.fps
        for picture, frames in self:
            showing = None
            for frame in frames:
                lines = next((each.lines for each in captions if each.start <= frame / fps < each.end), ())
                yield None if lines == showing else picture + subtitle(lines)
                showing = lines


def pictures_digest(beat: PackedBeat) -> str | None:
    """None, if the scene fails: a render will say why."""
    pictures = Pictures(beat.unpacked())
    try:
        for _ in pictures:
            pass
    except Exception:
        return None
    return last_step(pictures.trail.steps)


def encode_segment(
    beat: PackedBeat, style: FrameStyle, codec: Codec, known: bytes, spare_core: bool
) -> Encoded:
    """The task that workers run, here or on a cluster. It reads no file of the user's and writes none."""
    timed, memo = beat.unpacked(), dict[str, object]()
    trial = Pictures(timed, memo)
    if known and all(known.startswith(trial.trail.steps) for _ in trial) and trial.trail.steps == known:
        return Encoded(sorted(trial.asked), known, None)

    from video.drawing.screen import Screen
    from video.encoding.encoders import Encoder

    screen = Screen(*style.quality[:2], style.theme)
    encoder, pictures = Encoder(codec, style.quality, timed.timing.frames), Pictures(timed, memo)
    frames = (
        screen.planes() if picture is not None and screen.show(picture) else None
        for picture in pictures.frames(style)
    )
    if spare_core:
        encoder.add_in_a_thread(frames)
    else:
        for planes in frames:
            encoder.add(planes)
    # An animated shot is played only once, so what it asked may have been heard by the trial alone.
    return Encoded(sorted(trial.asked | pictures.asked), bytes(pictures.trail.steps), pack(encoder.packets))
