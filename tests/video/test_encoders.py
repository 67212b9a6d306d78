"""What the encoders make of the drawn frames."""

import io
from itertools import pairwise

import av
import numpy as np
import pytest

from benchmarks.picture import Fidelity, measure
from model.errors import MachineError
from scenes.kit.canvas import Canvas
from scenes.kit.motion import ease
from scenes.kit.theme import HBM
from tests.frames.reading import timeline_of
from tests.video.test_fast_path import psnr
from video.drawing.colour import THEMES
from video.drawing.screen import Screen
from video.drawing.shapes import Rect
from video.encoding import encoders
from video.encoding.encoders import Encoder
from video.encoding.quality import QUALITIES
from video.encoding.segments import FrameStyle


def decode(encoder):
    with av.open(io.BytesIO(b"".join(encoder.packets)), format="h264") as container:
        return list(container.decode(video=0))


@pytest.mark.parametrize("theme", THEMES)
def test_a_busy_beat_is_sharp_and_leaves_no_ghost(theme):
    """A die full of fine grids slides away and fades, and two chips take its place."""
    timed = next(timed for timed in timeline_of("anatomy").timed_beats() if timed.beat.id == "cpu-chip")
    found = measure(timed, FrameStyle(QUALITIES["1080p"], theme))
    assert set(found) == {"h264", "vp9"}
    assert all(each.psnr >= 45 and each.flat_error <= 2 for each in found.values()), found


def test_the_measure_sees_a_ghost_only_where_the_picture_is_flat():
    drawn = np.full((64, 96), 30, np.uint8)
    drawn[20, 20] = 200
    decoded, found = drawn.copy(), Fidelity()
    decoded[16:32, 16:32] += 9
    decoded[32:48, 64:72] -= 5
    found.compare(drawn, decoded)
    assert (found.flat_error, found.psnr) == (2.5, pytest.approx(psnr(drawn, decoded)))
    assert not found.passes


def test_a_webm_frame_that_would_leave_a_ghost_becomes_a_key_frame(monkeypatch):
    monkeypatch.setitem(encoders.QUANTISERS["vp9"], 480, 30)  # coarse enough to skip the faint square
    size = QUALITIES["draft"]
    encoder, decoder = Encoder("vp9", size, 10), av.CodecContext.create("vp9", "r")
    luma, keys = np.full((size.height, size.width), 30, np.uint8), 0
    for frame in range(10):
        luma[96:112, 608:624] = 30 + frame % 2 * 3
        encoder.add([luma, *[np.full((1, 1), 128, np.uint8)] * 2])
        (decoded,) = decoder.decode(av.Packet(encoder.packets[-1]))
        assert np.abs(decoded.to_ndarray()[96:112, 608:624] - luma[96:112, 608:624].astype(int)).mean() <= 2
        keys += decoded.key_frame
    assert keys > 1


def test_a_fade_is_smooth_to_its_end_and_leaves_nothing():
    size, opacities = QUALITIES["1080p"], []
    screen, encoder = Screen(*size[:2], "dark"), Encoder("h264", size, 16)
    for frame in range(16):
        canvas = Canvas()
        with canvas.fade(1 - ease(min(frame / 12, 1))):
            canvas.text("32,768", (800, 500), 80, HBM, font="bold")
        opacities += [shape.opacity for shape in canvas.shapes]
        encoder.add(screen.planes() if screen.show(canvas.shapes) else None)
    left = np.abs(decode(encoder)[-1].to_ndarray()[: size.height].astype(int) - screen.planes()[0])
    assert min(opacities) < 0.03
    assert np.count_nonzero(left > 2) < 200


@pytest.mark.parametrize("quality", ["draft", "1080p"])
def test_held_frames_decode_to_exact_copies_and_do_not_upset_later_ones(quality):
    size, moves = QUALITIES[quality], [frame % 20 < 3 or frame % 7 == 0 for frame in range(85)]
    screen, encoder, lumas = Screen(*size[:2], "dark"), Encoder("h264", size, len(moves)), []
    for frame, moving in enumerate(moves):
        if moving:
            screen.show([Rect(20 * frame, 300, 200, 200, 30, HBM, None, 0, True, 1, "")])
        encoder.add(screen.planes() if moving else None)
        lumas.append(screen.planes()[0].copy())
    shown = [(frame.to_ndarray()[: size.height], frame.key_frame) for frame in decode(encoder)]
    assert len(shown) == len(moves)
    for frame, (luma, key) in enumerate(shown):
        if moves[frame] or key:
            assert psnr(luma, lumas[frame]) > 45
        else:
            assert np.array_equal(luma, shown[frame - 1][0])


@pytest.mark.parametrize("codec", encoders.ENCODERS)
def test_a_thread_writes_the_same_packets_though_the_planes_are_reused(codec):
    size = QUALITIES["draft"]

    def frames():
        screen = Screen(*size[:2], "dark")
        for frame in range(90):
            square = Rect(
                15 * min(frame, 30) + 9 * max(frame - 80, 0), 300, 200, 200, 30, HBM, None, 0, True, 1, ""
            )
            yield screen.planes() if screen.show([square]) else None

    plain, threaded = Encoder(codec, size, 90), Encoder(codec, size, 90)
    for planes in frames():
        plain.add(planes)
    threaded.add_in_a_thread(frames())
    assert threaded.packets == plain.packets and len(plain.packets) == 90


def test_settings_that_spoil_the_held_frame_are_refused(monkeypatch):
    options = encoders.ENCODERS["h264"][1]
    monkeypatch.setitem(options, "x264-params", options["x264-params"] + ":fast-pskip=0:qp=22")
    with pytest.raises(MachineError, match="does not skip"):
        encoders._all_skipped.__wrapped__(QUALITIES["1080p"])


@pytest.mark.parametrize("frames", [75, 76, 151, 301])
def test_a_segment_never_ends_on_a_key_frame(frames):
    encoder = Encoder("h264", QUALITIES["draft"], frames)
    for _ in range(frames):
        encoder.add([np.zeros((1, 1), np.uint8)] * 3)
    keys = [number for number, frame in enumerate(decode(encoder)) if frame.key_frame]
    assert keys[0] == 0
    assert all(1 < after - before <= 5 * 15 for before, after in pairwise([*keys, frames]))
