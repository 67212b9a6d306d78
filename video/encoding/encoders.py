"""Turns frames into one packet each, so that segments join without being encoded again."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache

import av
import numpy as np
from av.video.frame import PictureType

from model.errors import MachineError
from model.mechanics.uneven import ceil_div
from video.drawing.painter import Pixels
from video.drawing.screen import plane_pixels
from video.encoding import fidelity, h264
from video.encoding.quality import Quality
from video.encoding.streams import Codec

KEY_FRAME_SECONDS = 5
MID_GREY = 128
BT709 = 1
LIMITED_RANGE = 1
ENCODERS: dict[Codec, tuple[str, dict[str, str]]] = {
    "h264": (
        "libx264",
        {
            "preset": "superfast",
            "profile": "high",
            # Deblocking blurs fine grids, and decimation drops the last of a fade, which leaves a ghost.
            "x264-params": "bframes=0:ref=1:weightp=0:scenecut=0:keyint=infinite:aq-mode=0:rc-lookahead=0:"
            "sync-lookahead=0:force-cfr=1:threads=1:stitchable=1:ipratio=1.2:no-deblock=1:dct-decimate=0",
            "forced-idr": "1",
        },
    ),
    "vp9": (
        "libvpx-vp9",
        {
            "deadline": "realtime", "cpu-used": "8", "lag-in-frames": "0",
            "b": "0", "aq-mode": "0", "static-thresh": "0", "g": "9999",
        },
    ),
}  # fmt: skip
# By the picture's height. A smaller one holds the same detail in fewer pixels, so it needs finer steps.
QUANTISERS: dict[Codec, dict[int, int]] = {
    "h264": {480: 14, 720: 16, 1080: 18, 2160: 18},
    "vp9": {480: 5, 720: 7, 1080: 9, 2160: 9},
}


class Encoder:
    """For one segment of `frames` frames."""

    def __init__(self, codec: Codec, quality: Quality, frames: int) -> None:
        name, options = ENCODERS[codec]
        context = av.CodecContext.create(name, "w")
        assert isinstance(context, av.VideoCodecContext)
        context.width, context.height, context.pix_fmt = quality.width, quality.height, "yuv420p"
        context.framerate, context.time_base = Fraction(quality.fps), Fraction(1, quality.fps)
        context.colorspace = context.color_primaries = context.color_trc = BT709
        context.color_range = LIMITED_RANGE
        context.thread_count = 1
        knobs = ("qp",) if codec == "h264" else ("crf", "qmin", "qmax")
        context.options = options | dict.fromkeys(knobs, str(QUANTISERS[codec][quality.height]))
        self._context, self._codec, self._quality = context, codec, quality
        self._frame = av.VideoFrame(quality.width, quality.height, "yuv420p")
        # Evenly spaced, so that no segment ends on one. The next opens on one with the same `idr_pic_id`,
        # and H.264 (7.4.3) forbids two such in a row.
        groups = ceil_div(frames, KEY_FRAME_SECONDS * quality.fps)
        self._key_frames = [frames * group // groups for group in range(groups)]
        self._decoder = _decoder(codec) if codec == "vp9" else None
        self._encoded = 0
        self.packets: list[bytes] = []

    def add(self, planes: list[Pixels] | None) -> None:
        """The next frame; None repeats the last."""
        self._load(planes)
        self._append(planes is not None)

    def add_in_a_thread(self, frames: Iterable[list[Pixels] | None]) -> None:
        """Each is encoded while the next is drawn. Quicker only if a core is free."""
        with ThreadPoolExecutor(1) as thread:
            busy = None
            for planes in frames:
                if busy:
                    busy.result()
                self._load(planes)
                busy = thread.submit(self._append, True) if planes else None
                if not busy:
                    self._append(False)
            if busy:
                busy.result()

    def _load(self, planes: list[Pixels] | None) -> None:
        for plane, target in zip(planes or (), self._frame.planes, strict=False):
            plane_pixels(target)[:] = plane

    def _append(self, changed: bool) -> None:
        frame = len(self.packets)
        since_key = frame - max(key for key in self._key_frames if key <= frame)
        if not changed and since_key and self._codec == "h264":
            self.packets.append(h264.renumbered(_all_skipped(self._quality), since_key))
            return
        packet = self._encode(key=not since_key)
        if since_key and self._codec == "h264":
            packet = h264.renumbered(packet, since_key)
        # At any quantiser, libvpx's fast mode now and then skips a faint change. A key frame mends that.
        if self._decoder and self._leaves_a_ghost(self._decoder, packet, changed) and since_key:
            packet = self._encode(key=True)
            self._decoder.decode(av.Packet(packet))
        self.packets.append(packet)

    def _encode(self, key: bool) -> bytes:
        self._frame.pts = self._encoded
        self._encoded += 1
        self._frame.pict_type = PictureType.I if key else PictureType.NONE
        (packet,) = map(bytes, self._context.encode(self._frame))
        return packet

    def _leaves_a_ghost(self, decoder: av.VideoCodecContext, packet: bytes, changed: bool) -> bool:
        (decoded,) = decoder.decode(av.Packet(packet))
        if not changed:
            return False
        drawn = plane_pixels(self._frame.planes[0])
        error = fidelity.difference(drawn, plane_pixels(decoded.planes[0]))
        return fidelity.flat_error(drawn, error) > fidelity.LARGEST_FLAT_ERROR


def _decoder(codec: Codec) -> av.VideoCodecContext:
    decoder = av.CodecContext.create(codec, "r")
    assert isinstance(decoder, av.VideoCodecContext)
    decoder.thread_count = 1
    return decoder


@cache
def _all_skipped(quality: Quality) -> bytes:
    """Mid-grey is coded without loss, so in a second such frame the encoder has nothing to say."""
    grey, ramp = Encoder("h264", quality, 2), Encoder("h264", quality, 1)
    for _ in range(2):
        grey.add([np.full((1, 1), MID_GREY, np.uint8)] * 3)
    # Some settings code a block or two all the same. On grey that would not show, so try it on a ramp.
    ramp.add([np.arange(quality.width // step).astype(np.uint8) for step in (1, 2, 2)])
    decoder = _decoder("h264")
    packets = ramp.packets[0], grey.packets[1]
    first, second = (frame.to_ndarray() for each in packets for frame in decoder.decode(av.Packet(each)))
    if not np.array_equal(first, second):
        raise MachineError("this build of x264 does not skip an unchanged frame; install the pinned PyAV")
    return grey.packets[1]
