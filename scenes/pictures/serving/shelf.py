"""The weights and each user's cache, end to end and to scale."""

import math
from typing import NamedTuple

from scenes.kit.canvas import Canvas
from scenes.kit.layout import STAGE, Box
from scenes.kit.motion import clamp
from scenes.kit.theme import MATRIX_B, MATRIX_V, READ

SHELF = Box(STAGE.left + 10, 740, STAGE.width - 20, 110)


class Shelf(NamedTuple):
    span: float  # the bytes that its whole width stands for
    weights: float
    cache: float  # of one user

    def piece(self, start: float, size: float) -> Box:
        scale = SHELF.width / self.span
        return SHELF._replace(left=SHELF.left + start * scale, width=size * scale)

    def _cache_of(self, user: int) -> Box:
        return self.piece(self.weights + user * self.cache, self.cache)

    def slot(self, user: int) -> Box:
        """A cache, parted from the one before."""
        box = self._cache_of(user)
        gap = min(box.width / 5, 5)
        return box._replace(left=box.left + gap, width=box.width - gap)

    @property
    def in_view(self) -> int:
        return math.floor((self.span - self.weights) / self.cache)

    def draw(self, c: Canvas, users: float) -> None:
        """A fraction of a user is a cache on its way in."""
        c.rect(self.piece(0, self.weights), MATRIX_B, name="held:weights")
        for user in range(min(math.ceil(users), self.in_view)):
            landed = clamp(users - user)
            c.rect(
                self.slot(user).moved(0, -40 * (1 - landed)), MATRIX_V, opacity=landed, name=f"cache:{user}"
            )

    def caption(self, c: Canvas, weights: str, caches: str) -> None:
        first = c.text(weights, SHELF.at(0, 1, dy=48), READ, MATRIX_B, name="caption:weights")
        at = max(self._cache_of(0).left, first.right + 50), first.centre[1]
        c.text(caches, at, READ, MATRIX_V, within=STAGE.right - at[0], name="caption:caches")
