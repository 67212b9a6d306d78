"""After any edit, a warm render is the same as a cold one, and `status` foretells what it redoes."""

import json

import pytest
from PIL import Image

from tests.project import decoded

SCRIPT, SCENE, TOPIC = "narration/scripts/sample.toml", "scenes/sample.py", "model/topics/sample.py"
EVERY = ["hello", "work", "end"]
EDITS = {
    "GPU figure": (("model/gpus/a100.toml", "value = 108", "value = 64"), ["work"], "states"),
    "model formula": ((TOPIC, "params.jobs, gpu.sms", "params.jobs, 2 * gpu.sms"), ["work"], "states"),
    "script": ((SCRIPT, "Here is", "And right here, look, is"), ["hello"], "words"),
    "lexicon": (
        ("narration/lexicon.toml", 'GPU = "GPU"', 'GPU = "graphics chip"'),
        ["hello"],
        "pronunciation",
    ),
    "scene": ((SCENE, "700", "720"), ["work", "end"], "scene"),
    "header": (("scenes/kit/header.py", "HEIGHT - 36", "HEIGHT - 30"), EVERY, "kit"),
    "painter": (("video/drawing/colour.py", '"#0E1117"', '"#1E1117"'), EVERY, "paints"),
}


def stale(project, *arguments):
    report = project.run("status", "sample", "--out", project.out, "--json", *arguments, status=1)
    return json.loads(report.stdout)["renders"][0]["beats"]


def assert_warm_equals_cold(project, before, *arguments):
    warm = project.render(*arguments)
    after = decoded(project.out / "sample.mp4")
    project.render(*arguments, "--cache", project.folder / "empty", "--out", project.folder / "cold")
    assert after == decoded(project.folder / "cold/sample.mp4") != before
    assert (project.out / "sample.png").read_bytes() == (project.folder / "cold/sample.png").read_bytes()
    return warm.stderr


@pytest.mark.parametrize("kind", EDITS)
def test_an_edit_redoes_what_it_must_and_no_more(project, kind):
    edit, beats, reason = EDITS[kind]
    project.render()
    before = decoded(project.out / "sample.mp4")
    project.edit(*edit)
    found = stale(project)
    assert [beat["beat"] for beat in found] == beats
    assert reason in " ".join(found[0]["reasons"])
    if kind == "GPU figure":
        assert (found[0]["old"], found[0]["new"]) == ("It works in 4 rounds.", "It works in 7 rounds.")
    assert f"{len(beats)} of 3 beats drawn" in assert_warm_equals_cold(project, before)


def test_another_option_is_not_served_from_the_cache(project):
    project.render()
    before = decoded(project.out / "sample.mp4")
    for option in [("--theme", "light"), ("--quality", "720p"), ("--set", "jobs=900")]:
        assert " 0 of 3" not in project.render(*option).stderr
        assert decoded(project.out / "sample.mp4")[0] != before[0]


def test_a_voice_and_then_its_lexicon(project, voice):
    project.render()
    before, spoken = decoded(project.out / "sample.mp4"), ("--voice", voice.model)
    assert len(stale(project, *spoken)) == 3
    project.render(*spoken)
    assert decoded(project.out / "sample.mp4")[1] != before[1]
    before = decoded(project.out / "sample.mp4")
    project.edit(*EDITS["lexicon"][0])
    assert "1 of 3 beats drawn" in assert_warm_equals_cold(project, before, *spoken)


def test_edits_that_change_nothing_here_redraw_nothing(project):
    project.render()
    assert "up to date" in project.render().stderr
    project.edit(TOPIC, "len(done) - 1", "len(done[1:])")
    project.edit("scenes/pictures/banks/word_cards.py", "DEALT_ROWS = 3", "DEALT_ROWS = 2")
    project.edit("scenes/kit/bank_row.py", "IN_FLIGHT = 7", "IN_FLIGHT = 5")
    project.edit("scenes/kit/labels.py", "radius=16", "radius=2")
    project.edit(SCENE, "400, 200", "2 * 200, 200")
    assert "up to date" in project.run("status", "sample", "--out", project.out).stdout
    assert "0 of 3 beats drawn" in project.render().stderr


def test_an_animated_chapter_is_the_same_warm_or_cold_with_one_job_or_two(animated_project):
    project, image = animated_project, animated_project.root / "scenes/assets/chip.png"
    image.parent.mkdir(exist_ok=True)
    Image.new("RGB", (90, 90), "red").save(image)
    project.edit(SCENE, "import Write", "import RIGHT, Cube, ImageMobject, Write")
    turning = "Cube().add_updater(lambda cube, dt: cube.rotate(dt, RIGHT)).shift(4 * RIGHT)"
    project.edit(
        SCENE, "self.play(Write", f"self.add({turning}, ImageMobject('chip.png'))\n        self.play(Write"
    )
    project.render("--jobs", 2)
    unchanged = project.render(env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "up to date" in unchanged and " click" in unchanged and "manim" not in unchanged
    assert "up to date" in project.run("status", "sample", "--out", project.out).stdout
    Image.new("RGB", (90, 90), "blue").save(image)
    assert len(stale(project)) == 2
    before = decoded(project.out / "sample.mp4")
    project.render("--jobs", 2)
    assert decoded(project.out / "sample.mp4") != before
    # The cube turns on through the longer beat, so the next one starts from another picture.
    project.edit(SCRIPT, "It works in", "It works through all of them in")
    assert [beat["beat"] for beat in stale(project)] == ["work", "end"]
    assert "2 of 3 beats drawn" in project.render("--jobs", 2).stderr
    project.render("--jobs", 1, "--cache", project.folder / "empty", "--out", project.folder / "one")
    assert decoded(project.out / "sample.mp4") == decoded(project.folder / "one/sample.mp4")


def test_status_compares_pictures_at_the_pace_of_the_voice_without_it(project, voice):
    project.render("--voice", voice.model, "--section", "rounds")
    project.edit(SCENE, "700", "7 * 100")
    no_voice = {"GPU_EXPLAINER_VOICES": str(project.folder / "voices"), "HF_HUB_OFFLINE": "1"}
    project.run("status", "sample", "--section", "rounds", "--out", project.out, env=no_voice)
    project.edit(SCENE, "7 * 100", "7 / 0")
    assert len(stale(project, "--section", "rounds")) == 2


def test_a_format_left_from_before_is_kept_true(project):
    project.render("--format", "webm")
    before = decoded(project.out / "sample.webm")
    project.render("--set", "jobs=900")
    assert decoded(project.out / "sample.webm") != before
    assert {"sample.mp4", "sample.webm"} <= set(project.manifest()["files"])


def test_the_cache_reports_its_size_and_prunes_only_its_own_files(project):
    project.render()
    (project.cache / "notes.txt").write_text("mine")
    assert "3 entries" in project.run("cache").stdout
    project.run("cache", "--max-size", "0")
    assert [path.name for path in project.cache.iterdir()] == ["notes.txt"]
