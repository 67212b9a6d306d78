"""Typeset mathematics for animated shots, whose terms light up and transform."""

from collections.abc import Iterator
from string import Formatter
from typing import NamedTuple

import numpy as np
from manim import Animation, FadeIn, ManimColor, Scene, Transform, VGroup, VMobject, there_and_back

from scenes.kit.animation.glyph_tags import tag, tag_of
from scenes.kit.animation.stage import SPACE
from scenes.kit.animation.typeset import group, quoted, typeset
from scenes.kit.canvas import ANCHORS, Anchor
from scenes.kit.layout import STAGE
from scenes.kit.mobjects import point
from scenes.kit.motion import Point, part
from scenes.kit.theme import INK, MUTED, Colour, legible
from video.drawing.curves import alike
from video.drawing.shapes import Lettering

SIZE = 64
SWELL = 0.12  # of a term's height, while it lights


class Symbol(NamedTuple):
    """Typst mathematics, such as `t_"load"` or `sqrt(d)`."""

    source: str
    colour: Colour = INK


class Words(NamedTuple):
    """Words or a figure, shown just as they are."""

    text: str
    colour: Colour = INK


class Formula(VGroup):
    """Typst mathematics in which each `{name}` is a term:

        Formula("{b} = {w} mod {banks}", b=Symbol("b", SHARED), w=Symbol("w", REGISTER), banks="32")

    A plain string is `Words`. `at` is on the sheet, level with the equals sign, and `size` is in pixels.
    Unless they are `lit`, terms stay grey until `light` is played. Tests read a term as NAME:TERM.
    No term can be called `at`, `size`, `anchor`, `lit` or `name`.
    """

    def __init__(
        self,
        template: str,
        at: Point = STAGE.centre,
        size: float = SIZE,
        anchor: Anchor = "centre",
        *,
        lit: bool = True,
        name: str = "formula",
        **terms: Symbol | Words | str,
    ) -> None:
        super().__init__()
        given = {key: Words(term) if isinstance(term, str) else term for key, term in terms.items()}
        used = tuple(dict.fromkeys(key for _, key, _, _ in Formatter().parse(template) if key))
        sources = {
            key: group(quoted(term[0]) if isinstance(term, Words) else term[0], key)
            for key, term in given.items()
        }
        glyphs = typeset(template.format_map(sources), used)
        whole = template.format_map({key: term[0] for key, term in given.items()})
        signs = template.format_map(dict.fromkeys(given, "…"))
        left = at[0] - max(glyph.points[:, 0].max() for glyph in glyphs) * size * ANCHORS[anchor]
        self._colours = {key: legible(given[key].colour) for key in used}
        self._terms = {key: VGroup() for key in ("", *used)}
        for glyph in glyphs:
            key = glyph.terms[0] if glyph.terms else ""
            colour = self._colours[key] if key and lit else MUTED
            mobject = VMobject(fill_color=colour, fill_opacity=1, stroke_color=colour, stroke_width=0)
            mobject.set_points(SPACE.from_sheet(glyph.points * size + (left, at[1])))
            mobject.name = f"{name}:{key or 'signs'}"
            tag(mobject, Lettering(given[key][0] if key else signs, whole, size, typeset=True))
            self._terms[key].add(mobject)
            self.add(mobject)

    def term(self, *names: str) -> VGroup:
        """The glyphs of these terms, to point at, or to bring in by themselves."""
        return VGroup(*(glyph for name in names for glyph in self._terms[name]))

    def without(self, *names: str) -> VGroup:
        """All the other glyphs."""
        left_out = self.term(*names).submobjects
        return VGroup(*(glyph for glyph in self.submobjects if glyph not in left_out))

    def arriving(self, name: str, source: Point, scale: float = 0.5) -> Animation:
        """Flies this term in from a place of the painted picture, where it has this `scale`."""
        return FadeIn(self.term(name), target_position=point(source), scale=scale)

    def light(self, *names: str, run_time: float = 0.5) -> Animation:
        """Swells these terms for a moment, and leaves each in its own colour."""
        colours = [self._colours[name] for name in names for _ in self._terms[name]]
        return _Light(self.term(*names), colours, run_time)


class _Light(Animation):
    def __init__(self, glyphs: VGroup, colours: list[Colour], run_time: float) -> None:
        # As an introducer, it leaves the glyphs in their formula instead of adding them as a new group.
        super().__init__(glyphs, run_time=run_time, introducer=True)
        self._glyphs, self._colours = glyphs, colours

    def _setup_scene(self, scene: Scene) -> None:
        shown = set(scene.get_mobject_family_members())
        scene.add(*(glyph for glyph in self._glyphs if glyph not in shown))

    def begin(self) -> None:
        self._before = [(glyph.points, glyph.get_fill_color()) for glyph in self._glyphs]
        self._centre = self._glyphs.get_center()
        # A long term swells less, so that it stays clear of its neighbours.
        self._swell = SWELL * min(2 * self._glyphs.height / self._glyphs.width, 1)

    def interpolate(self, alpha: float) -> None:
        swollen = self._swell * there_and_back(min(alpha, 1))
        for glyph, (points, was), colour in zip(self._glyphs, self._before, self._colours, strict=True):
            glyph.points = points + (points - self._centre) * swollen
            glyph.set_fill(was.interpolate(ManimColor(colour), part(alpha, 0, 0.5)))


class Rewrite(Transform):
    """One formula becomes another: terms of the same name travel, and turn into their new form.

    With `keep`, the first stays and the second grows out of it, which reads best on the next line.
    """

    def __init__(self, old: Formula, new: Formula, keep: bool = False, run_time: float = 1) -> None:
        starts, ends = zip(*_journeys(old, new), strict=True)
        super().__init__(VGroup(*starts), VGroup(*ends), run_time=run_time, introducer=True, remover=True)
        self._old, self._new, self._keep = old, new, keep

    def _setup_scene(self, scene: Scene) -> None:
        if not self._keep:
            scene.remove(*self._old.get_family())
        super()._setup_scene(scene)

    def interpolate_submobject(  # type: ignore[override]
        self, submobject: VMobject, starting_submobject: VMobject, target_copy: VMobject, alpha: float
    ) -> None:
        super().interpolate_submobject(submobject, starting_submobject, target_copy, alpha)
        before, after = starting_submobject.get_fill_opacity(), target_copy.get_fill_opacity()
        if not (before and after):  # what leaves is nearly gone before what replaces it shows
            submobject.set_fill(opacity=before * (1 - part(alpha, 0, 0.55)) + after * part(alpha, 0.45, 1))

    def clean_up_from_scene(self, scene: Scene) -> None:
        super().clean_up_from_scene(scene)
        scene.add(self._new)


def _journeys(old: Formula, new: Formula) -> Iterator[tuple[VMobject, VMobject]]:
    for key in old._terms | new._terms:
        leaving, arriving = (list(each._terms.get(key, ())) for each in (old, new))
        both = key and leaving and arriving
        shift = new.term(key).get_center() - old.term(key).get_center() if both else np.zeros(3)
        # A sign finds its like anywhere; a term stays whole, or it would read as another figure on the way.
        if key and not (len(leaving) == len(arriving) and all(map(_same, leaving, arriving))):
            twins = []
        else:
            twins = list(leaving)
        for glyph in arriving:
            if twin := next((each for each in twins if _same(each, glyph)), None):
                twins.remove(twin)
                leaving.remove(twin)
                yield twin.copy(), glyph.copy()
            else:
                yield glyph.copy().shift(-shift).set_fill(opacity=0), glyph.copy()
        for glyph in leaving:
            yield glyph.copy(), glyph.copy().shift(shift).set_fill(opacity=0)


def _same(one: VMobject, other: VMobject) -> bool:
    first, second = tag_of(one), tag_of(other)
    return bool(first and second and alike(first.outline, second.outline))
