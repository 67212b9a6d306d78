"""Renders a job: speech, then timeline, then segments and sound side by side, then the files."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from narration.digest import digest
from narration.speech.captions import as_subrip, as_webvtt
from narration.speech.languages import three_letters
from narration.speech.voice_files import NO_VOICE, VoiceFiles
from video.cache.fingerprint import with_voice
from video.cache.sources import modules_digest, painting_digest, refuse_if_edited
from video.cache.store import Cache
from video.drawing.bitmaps import save_png
from video.drawing.stills import poster_png
from video.encoding import ffmpeg_jobs
from video.encoding.quality import QUALITIES
from video.encoding.segments import Drawn, Encoded, FrameStyle, Segment, encode_segment
from video.encoding.streams import CODECS, Codec, write_stream
from video.jobs.job import FORMATS, Options, RenderJob
from video.jobs.own_material import logo_of
from video.jobs.prepared import PreparedPart
from video.jobs.workers import Task, Workers
from video.output import outputs
from video.output.manifest import Manifest
from video.sound.speaking import Speaking, speaker_digest
from video.sound.track import Track, encode_track
from video.timeline.packed_beat import pack_beats
from video.timeline.playlist import Origin, Playlist, made_from, transcript
from video.timeline.timed_beats import TimedBeat

SOUND_COST = 0.15  # of a frame's, for each frame
Segments = dict[Codec, list[tuple[Segment, Drawn]]]


@dataclass(frozen=True)
class Renderer:
    options: Options
    voice: VoiceFiles | None
    cache: Cache
    workers: Workers
    warn: Callable[[str], None]

    def timed_beats(self, prepared: PreparedPart) -> list[TimedBeat]:
        script, fps = prepared.script, QUALITIES[self.options.quality].fps
        speaking = Speaking(self.voice, self.cache, self.workers, self.warn)
        return prepared.timed_beats(fps, speaking.speak(script, prepared.beats, prepared.recordings))

    def render(
        self, job: RenderJob, parts: Sequence[PreparedPart], stamp: str, folder: Path
    ) -> tuple[Manifest, int]:
        """The manifest, and how many beats had to be drawn. Hold the lock on `folder`."""
        options = self.options
        # A format left from an earlier render would no longer match the manifest.
        formats = [kind for kind in FORMATS if kind in options.formats or self._rendered(job, kind, folder)]
        ffmpeg_jobs.require(formats)
        playlist = Playlist.of(job, [self.timed_beats(prepared) for prepared in parts])
        track = Track.of(playlist.timed_beats)
        with outputs.staging(folder, job.name) as stage:
            drawn, redrawn = self._make_parts(playlist, track, formats, stage)
            recorded = {id(prepared.script): prepared.recordings for prepared in parts}
            made = []
            for segment, (asked, pictures) in next(iter(drawn.values())):
                speaker = recorded[id(segment.timed.timeline.script)].get(segment.timed.beat.id) or self.voice
                made.append(Origin(pictures, made_from(segment.timed, speaker_digest(speaker), asked)))
            manifest = playlist.describe(options, made).model_copy(
                update={
                    "fingerprint": with_voice(stamp, self.voice),
                    "voice": Path(options.voice).name or (self.voice.model.stem if self.voice else NO_VOICE),
                    "voice_digest": self.voice.content if self.voice else "",
                }
            )
            if logo := logo_of(options):
                save_png(logo, stage / manifest.logo)
            captions = playlist.captions()
            texts = {"vtt": as_webvtt(captions), "srt": as_subrip(captions), "md": transcript(manifest)}
            for suffix, text in texts.items():
                (stage / f"{job.name}.{suffix}").write_text(text, encoding="utf-8")
            for kind in formats:
                # An MP4's only caption track is always on, so beside burnt captions it would show twice.
                has_track = captions and not options.burn_captions
                subtitles = texts["srt" if kind == "mp4" else "vtt"] if has_track else ""
                self._join(kind, manifest, drawn, track, subtitles, stage)
            outputs.commit(stage, manifest)
        return manifest, redrawn

    @staticmethod
    def _rendered(job: RenderJob, kind: str, folder: Path) -> bool:
        last, name = outputs.last_render(folder, job.name), f"{job.name}.{kind}"
        return last is not None and name in last.files and (folder / name).exists()

    def _make_parts(
        self, playlist: Playlist, track: Track, formats: Sequence[str], stage: Path
    ) -> tuple[Segments, int]:
        """Bring every segment and sound track into the cache, and write the poster."""
        options, cache = self.options, self.cache
        style = FrameStyle(QUALITIES[options.quality], options.theme, options.burn_captions)
        codecs = dict.fromkeys(CODECS[kind] for kind in formats)
        segments = [Segment(timed, style, codec) for codec in codecs for timed in playlist.timed_beats]
        found = {place: drawn for place, segment in enumerate(segments) if (drawn := segment.find(cache))}
        wanting = [place for place in range(len(segments)) if place not in found]
        tasks = [
            *self._segment_tasks([segments[place] for place in wanting]),
            *self._sound_tasks(playlist, track, formats, stage),
        ]
        poster, shown = stage / f"{playlist.job.name}.png", playlist.poster()
        at = next(place for place, segment in enumerate(segments) if segment.timed is shown)
        if known_poster := at in found and cache.get(_poster_key(found[at], style)):
            poster.write_bytes(known_poster)
        else:
            tasks.append(Task(partial(poster_png, shown, style, poster), 1))
        encoded = set()
        for finished, result in self.workers.run(f"{playlist.job.name}: picture", tasks):
            if result is not None:  # a segment
                place = wanting[finished]
                refuse_if_edited(segments[place].timed.timeline.scene)
                found[place] = segments[place].store(cache, result)
                if result.content is not None:
                    encoded.add(place % len(playlist.entries))
        if not known_poster:
            refuse_if_edited(shown.timeline.scene)
            cache.put(_poster_key(found[at], style), poster.read_bytes())
        by_codec: Segments = {codec: [] for codec in codecs}
        for place, segment in enumerate(segments):
            by_codec[segment.codec].append((segment, found[place]))
        return by_codec, len(encoded)

    def _segment_tasks(self, segments: Sequence[Segment]) -> Iterator[Task[Encoded | None]]:
        spare_core = len(segments) <= 2 * self.workers.jobs  # so few cannot be shared out evenly
        for segment, beat in zip(segments, pack_beats([each.timed for each in segments]), strict=True):
            known = segment.known_trail(self.cache)
            encode = partial(encode_segment, beat, segment.style, segment.codec, known, spare_core)
            yield Task(encode, segment.timed.timing.frames, portable=True)

    def _sound_tasks(
        self, playlist: Playlist, track: Track, formats: Sequence[str], stage: Path
    ) -> Iterator[Task[Encoded | None]]:
        cost = SOUND_COST * sum(timed.timing.frames for timed in playlist.timed_beats)
        for kind in formats:
            if kind != "gif" and not self.cache.get(track.key(kind)):
                yield Task(partial(encode_track, track, kind, self.cache, stage), cost)

    def _join(
        self, kind: str, timeline: Manifest, drawn: Segments, track: Track, captions: str, stage: Path
    ) -> None:
        codec = CODECS[kind]
        with tempfile.TemporaryDirectory(dir=stage) as scratch:
            folder = Path(scratch)
            with (folder / "picture").open("wb") as file:
                segments = (self.cache.need(segment.key(each.pictures)) for segment, each in drawn[codec])
                write_stream(file, segments, codec, QUALITIES[self.options.quality])
            if kind == "gif":
                joined = ffmpeg_jobs.gif(folder, timeline.fps)
            else:
                (folder / "sound").write_bytes(self.cache.need(track.key(kind)))
                if captions:
                    (folder / "captions").write_text(captions, encoding="utf-8")
                marks = [(each.title, each.start_frame, each.end_frame) for each in timeline.sections]
                language = three_letters(timeline.language)
                joined = ffmpeg_jobs.mux(folder, kind, timeline.fps, timeline.title, marks, language)
            joined.replace(stage / f"{timeline.id}.{kind}")


def _poster_key(drawn: Drawn, style: FrameStyle) -> str:
    return (
        f"{digest(drawn.pictures, style, painting_digest(), modules_digest('video.drawing.stills'))}.poster"
    )
