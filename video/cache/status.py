"""Compares a job with its last render, beat by beat. Nothing is spoken, painted or fetched."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

from narration.speech.voice_files import NO_VOICE, VoiceFiles, local_voice
from video.encoding.segments import pictures_digest
from video.jobs.job import Options, RenderJob
from video.jobs.prepared import PreparedPart
from video.jobs.workers import Task, Workers
from video.output.manifest import Beat, Manifest
from video.output.outputs import damaged_files
from video.sound.recordings import outdated
from video.sound.speaking import speaker_digest
from video.timeline.packed_beat import pack_beats
from video.timeline.playlist import Origin, Playlist, made_from
from video.timeline.timed_beats import TimedBeat
from video.timeline.timing import as_rendered

REASONS = {
    "scene": "the scene or the kit changed",
    "shot": "the scene's shot {name!r}, or code that it uses, changed",
    "painter": "the code that paints or encodes changed",
    "script": "its cues, states or timing changed",
    "slate": "its heading, its place in the chapter, the GPU's name or the lesson's look changed",
    "voice": "its voice, its recording or the speech code changed",
    "trace": "the model's states for {name!r} changed",
    "fact": "the figure {name!r} changed",
    "cue": "the cue {name!r} moved to another beat",
    "previous": "the beat before {name!r} changed",
    "before": "another beat now comes before {name!r}",
    "home": "the cue {name!r} moved to another beat",
    "timing": "its animation goes on from {name!r}, whose timing changed",
    "standing": "{name!r} starts from another state",
}
OF_SOUND_OR_TIMING = ("words", "painter", "script", "voice", "timing")  # the others may leave no mark


@dataclass(frozen=True)
class Stale:
    beat: str
    reasons: tuple[str, ...]
    old: str | None = None  # given only where the words changed
    new: str | None = None


@dataclass(frozen=True)
class Report:
    id: str
    reasons: Sequence[str]  # those that concern no one beat
    beats: Sequence[Stale] = ()

    @property
    def stale(self) -> bool:
        return bool(self.reasons or self.beats)


def compare(
    job: RenderJob,
    parts: Sequence[PreparedPart],
    options: Options,
    voice: VoiceFiles | None,
    last: Manifest,
    folder: Path,
    workers: Workers,
) -> Report:
    timed_beats = [prepared.timed_beats(last.fps) for prepared in parts]
    playlist = Playlist.of(job, timed_beats)
    sources = [prepared for prepared, own in zip(parts, timed_beats, strict=True) for _ in own]
    rendered = {beat.id: beat for beat in last.beats}
    paced = _as_rendered(playlist, rendered)
    beats, doubts = [], {}
    for entry, prepared in zip(playlist.entries, sources, strict=True):
        was, beat = rendered.pop(entry.id, None), entry.timed.beat
        speaker = speaker_digest(prepared.recordings.get(beat.id) or voice)
        reasons = list(_reasons(entry.timed, speaker, was)) if was else [("words", "it is new")]
        if options.recordings and outdated(
            prepared.script.name, [beat], prepared.recordings, options.recordings
        ):
            reasons.append(("voice", "its recording was made for other words"))
        if reasons:
            old = was.text if was else None
            said = tuple(dict.fromkeys(reason for _, reason in reasons))
            beats.append(Stale(entry.id, said, *((old, beat.text) if old != beat.text else ())))
            if was and was.pictures and not any(kind in OF_SOUND_OR_TIMING for kind, _ in reasons):
                doubts[entry.id] = paced[entry.id], was.pictures
    alike = _looking_the_same(job.name, doubts, workers)
    beats = [each for each in beats if each.beat not in alike]
    beats += [Stale(beat.id, ("it is no longer there",), beat.text) for beat in rendered.values()]
    today = playlist.describe(options, [Origin("", {})] * len(sources))
    return Report(job.name, list(_other_changes(last, today, folder)), beats)


def _as_rendered(playlist: Playlist, rendered: Mapping[str, Beat]) -> dict[str, TimedBeat]:
    """Today's beats, paced by the speech that they had. One whose cues have changed keeps an estimate."""
    found: dict[str, TimedBeat] = {}
    for _, group in groupby(playlist.entries, key=lambda entry: id(entry.timed.timeline)):
        entries = list(group)
        timeline = entries[0].timed.timeline
        timings = list(timeline.timings)
        for timed, was in ((entry.timed, rendered.get(entry.id)) for entry in entries):
            if was and {*was.cues, timed.beat.id} == timed.timing.cues.keys():
                cues = {name: frame - was.start_frame for name, frame in was.cues.items()}
                frames, speech_end = (
                    each - was.start_frame for each in (was.end_frame, was.speech_end_frame)
                )
                timings[timed.place] = as_rendered(
                    timeline.script, timed.place, timeline.fps, frames, cues, speech_end
                )
        timeline = replace(timeline, timings=tuple(timings))
        found |= {entry.id: replace(entry.timed, timeline=timeline) for entry in entries}
    return found


def _looking_the_same(name: str, doubts: Mapping[str, tuple[TimedBeat, str]], workers: Workers) -> set[str]:
    """Those whose pictures, made again, have the digest that they had."""
    beats = [timed for timed, _ in doubts.values()]
    tasks = [
        Task(partial(pictures_digest, packed), timed.timing.frames)
        for timed, packed in zip(beats, pack_beats(beats), strict=True)
    ]
    ids = list(doubts)
    return {ids[at] for at, now in workers.run(f"{name}: comparing", tasks) if now == doubts[ids[at]][1]}


def voice_to_compare(options: Options, asked: bool, last: Manifest) -> VoiceFiles | None:
    """The voice that was `asked` for, or else the one that was used. An absent one is judged by its name."""
    name = options.voice if asked else last.voice
    if name == NO_VOICE:
        return None
    absent = VoiceFiles(Path(name), Path(name), last.voice_digest if name == last.voice else name)
    voice = (local_voice(name) if asked else None) or absent
    return replace(voice, speaker=options.speaker, rate=options.speech_rate)


def _other_changes(last: Manifest, today: Manifest, folder: Path) -> Iterator[str]:
    yield from (f"{name} is missing or altered" for name in damaged_files(folder, last))
    for part in ("title", "summary", "quiz", "params", "hardware", "poster", "language"):
        if getattr(last, part) != getattr(today, part):
            yield f"its {part} changed"
    old, new = ([(section.id, section.title) for section in timeline.sections] for timeline in (last, today))
    if old != new:
        yield "its sections changed"
    if last.theme != today.theme:
        yield f"it was rendered in the {last.theme} theme"
    if (last.width, last.height, last.fps) != (today.width, today.height, today.fps):
        yield f"it was rendered at {last.width}×{last.height}"
    if today.burnt_captions and not last.burnt_captions:
        yield "it was rendered without burnt captions"


def _reasons(timed: TimedBeat, voice: str, was: Beat) -> Iterator[tuple[str, str]]:
    """Each with its kind."""
    reworded = was.text != timed.beat.text
    if reworded:
        yield "words", "its words changed"
    elif was.spoken != timed.beat.spoken:
        yield "words", "its pronunciation changed"
    for key, now in made_from(timed, voice, [key for key in was.made_from if " " in key]).items():
        kind, _, name = key.partition(" ")
        # Cues are counted in words, so they move whenever the words do.
        if was.made_from.get(key) != now and not (kind == "script" and reworded):
            yield kind, REASONS[kind].format(name=name)
