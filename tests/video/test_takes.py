"""One take of a section or a chapter, cut into beats."""

import wave
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from model.errors import InputError
from model.gpu import load_gpu
from narration.script.beats import sentences_of
from narration.script.filled import Beat
from narration.script.filling import fill_script
from narration.speech.spoken import Lexicon
from tests.project import samples
from video.sound.alignment import Heard
from video.sound.recorded_sound import decode
from video.sound.recordings import can_listen, find_recordings
from video.sound.takes import cut_by_pauses, cut_by_words

SAID = {
    "one": "Every lane asks for a word. Why? The bank serves them in turn.",
    "two": "A stride of 4 takes 64 passes. Padding cures the conflict entirely.",
}
BEATS = [
    Beat(id, "s", "", sentences_of(text.split(), Lexicon(), "en"), {}, (), 0) for id, text in SAID.items()
]
FIRST, WHY, SECOND = "every lane asks for a word", "why", "the bank serves them in turn"
THIRD, LAST = "a stride of four takes sixty four passes", "padding cures the conflict entirely"


def cut_of(*phrases):
    """Phrase N starts at 10 N seconds, and has ten letters a second."""
    times = [
        10 * number + at / 10
        for number, each in enumerate(phrases)
        for at in range(len(each.replace(" ", "")))
    ]
    words = " ".join(phrases).split()
    heard = Heard("".join(words), times, frozenset(np.cumsum([len(word) for word in words]).tolist()))
    cut = cut_by_words(Path("take.wav"), BEATS, heard)
    pieces = [each for own in cut.pieces.values() for each in own]
    return [None if isinstance(each, int) else round(each.start / 10) for each in pieces], cut


def sound(path, *seconds):
    """Tones and silences by turns."""
    parts = [np.sin(np.arange(int(each * 8000)) / 3) * (place % 2 == 0) for place, each in enumerate(seconds)]
    path.parent.mkdir(exist_ok=True, parents=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((np.concatenate(parts) * 9000).astype("<i2").tobytes())
    return path


def test_words_are_timed_through_misheard_letters_and_a_cough():
    phrases, cut = cut_of(
        "avery lain asks for a ward", WHY, "uh", SECOND, THIRD, "pading cures the conflict entirly"
    )
    assert phrases == [0, 1, 3, 4, 5] and not cut.remarks
    assert [start for start, _ in cut.pieces["one"][0].words] == pytest.approx(
        [0, 0.5, 0.9, 1.3, 1.6, 1.7], abs=0.06
    )


@pytest.mark.parametrize(
    ("read", "kept", "beat", "remark"),
    [
        (
            (FIRST, WHY, SECOND, "a stride of four", THIRD, LAST),
            [0, 1, 2, 4, 5],
            "two",
            "a retake is left out, 0:30",
        ),
        (
            (FIRST, WHY, SECOND, FIRST, WHY, SECOND[:-1], THIRD, LAST),
            [3, 4, 5, 6, 7],
            "one",
            "a retake is left out",
        ),
        (
            (FIRST, WHY, "the bank serves them in", "the bank surfs them in turn", THIRD, LAST),
            [0, 1, 3, 4, 5],
            "one",
            "a retake is left out, 0:20",
        ),
        ((FIRST, WHY, SECOND, THIRD, LAST, FIRST), [0, 1, 2, 3, 4], "two", "a retake is left out, 0:50"),
        (
            (FIRST, WHY, "oh do be quiet rover", SECOND, THIRD, LAST),
            [0, 1, 3, 4, 5],
            "one",
            "other speech is left",
        ),
        ((FIRST, WHY, "de pank surfs am an tarn", THIRD, LAST), [0, 1, 2, 3, 4], "one", "listen at 0:20"),
        ((FIRST, SECOND, THIRD, LAST), [0, None, 1, 2, 3], "one", "missing, so the voice reads 'Why?'"),
        ((FIRST, WHY, SECOND, LAST), [0, 1, 2, None, 3], "two", "missing, so the voice reads 'A stride"),
        (
            (FIRST, WHY, SECOND, THIRD.replace("sixty four", "thirty two"), LAST),
            [0, 1, 2, 3, 4],
            "two",
            "listen at 0:30",
        ),
    ],
)
def test_the_last_reading_counts_and_each_slip_is_reported_by_beat(read, kept, beat, remark):
    phrases, cut = cut_of(*read)
    ((about, said),) = cut.remarks
    assert phrases == kept and about == beat and said.startswith(remark)


@pytest.mark.parametrize("read", [(), ("good morning and welcome to the history of medieval pottery",)])
def test_a_take_of_other_words_is_refused(read):
    with pytest.raises(InputError, match="is not a reading of its script"):
        cut_of(*read)


def test_without_recognition_a_take_is_cut_at_the_pauses_that_fit(tmp_path):
    take = decode(sound(tmp_path / "a.wav", 0, 1, 1.7, 0.4, 0.3, 0.4, 1.9, 0.4, 1.2, 0.6, 1.3, 0.4, 2.2))
    pieces = cut_by_pauses(tmp_path, BEATS, take).pieces
    assert [own[0].words[0][0] for own in pieces.values()] == pytest.approx([1, 6.1], abs=0.05)
    with pytest.raises(InputError, match="cannot be cut at its pauses"):
        cut_by_pauses(tmp_path, BEATS, take[:96_000])


def test_the_most_particular_file_wins_and_length_tells_a_beat_from_its_section(tmp_path):
    script, warnings = fill_script("gemm", load_gpu("a100"), {}, None), []
    twin = script.beats[-1].section
    script = replace(script, beats=(*script.beats[:-1], replace(script.beats[-1], id=twin)))
    first, second = (beat.id for beat in script.beats[:2])
    for name in (
        "Gemm",
        f"gemm-{script.beats[0].section}",
        f"gemm/{first}",
        "gemm-clip",
        "memory",
        "gemm-rwo",
    ):
        sound(tmp_path / f"{name}.wav", 1)
    found = find_recordings(script, tmp_path, False, warnings.append)
    stems = [found[beat].path.stem for beat in (first, second, script.beats[-1].id)]
    assert stems == [first, f"gemm-{script.beats[0].section}", "Gemm"]
    assert len(warnings) == 1 and "gemm-rwo.wav is not used: unknown section" in warnings[0]
    for beats in (script.beats_of(twin, twin, twin), script.beats_of(twin)):
        sound(tmp_path / f"gemm/{twin}.wav", sum(len(beat.words) for beat in beats) / 2.5)
        assert len(find_recordings(script, tmp_path, False, print)[twin].take or [twin]) == len(beats)


@pytest.mark.skipif(can_listen(), reason="tones are not speech")
def test_a_lesson_plays_takes_and_says_that_it_could_not_follow_them(project):
    (project.folder / "l.toml").write_text(
        'title = "T"\n[[parts]]\nslide = "Mine"\n[[parts]]\nchapter = "sample"'
    )
    assert "(record as slide-mine.wav)" in project.run("script", "l.toml").stdout
    sound(project.folder / "takes/sample.wav", 0, 3, 1.2, 2, 2, 2, 0.9)
    for name in ("slide-mine", "slide-min"):
        sound(project.folder / f"takes/{name}.wav", 9)
    done = project.run(
        "render", "l.toml", "--quality", "draft", "--voice", "none", "--recordings", "takes", "--out", "out"
    )
    lengths = [(beat["end_frame"] - beat["start_frame"]) / 15 for beat in project.manifest("l")["beats"]]
    assert lengths[1:] == pytest.approx([10, 2.3, 3.1, 1.5], abs=0.15)
    assert np.abs(samples(project.out / "l.mp4")[round((sum(lengths[:3]) + 2) * 48_000) :][:999]).max() > 0.1
    warnings = done.stderr.split("warning: ")[1:]
    wanted = "will have no captions", "did you mean 'slide-mine'", "sample.wav is cut at its pauses"
    assert all(each in warning for each, warning in zip(wanted, warnings, strict=True))


@pytest.mark.skipif(not can_listen(), reason="needs the speech extra")
def test_another_voice_is_followed_to_within_200_ms(tmp_path):
    from benchmarks.takes import OTHER_VOICE, errors, read_aloud
    from video.sound.listening import hear

    beats = fill_script("banks", load_gpu("a100"), {}, None).beats[:5]
    starts = read_aloud(beats, OTHER_VOICE, -30, True, path := tmp_path / "take.wav")
    cut = cut_by_words(path, beats, hear(decode(path), "en"))
    words, starts_and_cues = errors(cut, starts, beats)
    assert starts_and_cues.max() < 0.2 and np.percentile(words, 98) < 0.2
    assert {"a retake", "missing,"} <= {remark[:8] for _, remark in cut.remarks}
