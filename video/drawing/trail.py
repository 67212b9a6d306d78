"""A running digest of a beat's pictures: equal digests, equal pixels, whatever code made them."""

import hashlib
from itertools import compress, count, starmap, zip_longest
from operator import itemgetter, ne

import msgpack

from video.drawing.shapes import Curve, Image, Path, Picture, Rect, Text

STEP_BYTES = 16
UNSEEN = ("name", "lettering")
SEEN = {
    kind: itemgetter(*(place for place, field in enumerate(kind._fields) if field not in UNSEEN))
    for kind in (Rect, Path, Text, Curve, Image)
}


class Trail:
    def __init__(self) -> None:
        self.steps = bytearray()  # the digest so far, after each picture that differs from the last
        self._digest = hashlib.blake2b(digest_size=STEP_BYTES)
        self._last: Picture = []

    def add(self, frame: int, picture: Picture) -> None:
        """Only what has changed is read, as most of a picture is the last one again."""
        changed = compress(count(), starmap(ne, zip_longest(picture, self._last)))
        news = [(at, SEEN[type(picture[at])](picture[at])) for at in changed if at < len(picture)]
        if news or len(picture) != len(self._last) or not frame:
            self._digest.update(msgpack.packb((frame, len(picture), news), default=float))  # numpy's numbers
            self.steps += self._digest.digest()
        self._last = picture


def last_step(steps: bytes | bytearray) -> str:
    return steps[-STEP_BYTES:].hex()
