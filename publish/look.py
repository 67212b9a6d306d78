"""A lesson's own colour and logo, made legible in the site's light and dark themes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageStat

from model.errors import InputError
from publish.renders import Render
from video.drawing.colour import THEMES, Colour, Theme, contrast

# As in site.css. Text in the accent lies at worst on a panel that is tinted with it.
PANEL = Colour.of("#1A1F29", "#F0F2F6")
TINT = 0.11
STRONGEST = Colour.of("#FFFFFF", "#000000")
LEAST_CONTRAST = 4.6  # WCAG's 4.5, and room for rounding
STEPS = 100


class Look(NamedTuple):
    accent: dict[Theme, str]  # empty for the site's own
    logo: str  # its place in the site, or empty
    plate: Theme  # what the logo needs behind it


def look_of(renders: Sequence[Render]) -> Look:
    """Pages that several renders share take an accent or a logo only if no two of them differ in it."""
    accents = {each.film.accent for each in renders if each.film.accent}
    logos = {each.film.files[each.film.logo]: each for each in renders if each.film.logo}
    accent = {theme: _legible(min(accents), theme) for theme in THEMES} if len(accents) == 1 else {}
    if len(logos) != 1:
        return Look(accent, "", "light")
    (owner,) = logos.values()
    return Look(accent, owner.media("logo.png"), _plate(owner.files["logo.png"]))


def _legible(accent: str, theme: Theme) -> str:
    """The nearest tone that reads as text."""
    tones = (Colour.of(accent, accent).mix(STRONGEST, step / STEPS) for step in range(STEPS + 1))
    tone = next(
        each
        for each in tones
        if contrast(each.rgb(theme), PANEL.mix(each, TINT).rgb(theme)) >= LEAST_CONTRAST
    )
    return tone.hex(theme)


def _plate(logo: Path) -> Theme:
    try:
        with Image.open(logo, formats=["PNG"]) as stored:
            image = stored.convert("RGBA")
    except OSError:
        raise InputError(f"{logo} is not a PNG; render it again") from None
    drawn = ImageStat.Stat(image.convert("L"), image.getchannel("A"))
    return "dark" if drawn.sum[0] > 170 * drawn.count[0] else "light"
