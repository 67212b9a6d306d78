"""What the pages' scripts read. It goes inside a page, as one opened from a folder may not fetch a file."""

import zlib
from collections.abc import Sequence

from publish.renders import Render, without_course_film


def player_data(render: Render) -> dict[str, object]:
    film = render.film
    return {
        "key": render.key,
        "title": film.title,
        "fps": film.fps,
        "frames": film.frames,
        "burnt": film.burnt_captions,
        "quiz": zlib.crc32("".join(question.model_dump_json() for question in film.quiz).encode()),
        "sections": [
            section.model_dump() | {"poster": f"../{poster}"}
            for section, poster in zip(film.sections, render.posters, strict=True)
        ],
        "states": sorted({state.frame for beat in film.beats for state in beat.states}),
        "tracks": [
            {
                "language": track.language,
                "name": track.name,
                "cues": [[cue.start, cue.end, "\n".join(cue.lines)] for cue in track.captions],
            }
            for track in render.tracks
        ],
    }


def search_data(renders: Sequence[Render]) -> list[dict[str, object]]:
    return [
        {
            "title": render.film.heading,
            "page": f"watch/{render.slug}.html",
            "language": render.film.language,
            "lines": [
                # The middle of the frame, so that rounding cannot land on its neighbour.
                [round((beat.start_frame + 0.5) / render.film.fps, 2), section.title, beat.text]
                for section in render.film.sections
                for beat in render.beats(section)
                if beat.text
            ],
        }
        for render in without_course_film(renders)
    ]
