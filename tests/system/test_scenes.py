"""Scene files: settings, keyframes and shots."""

import json
from pathlib import Path

import numpy as np
import pytest
from support import CASES, ROOT, counts, frames, infos, load, picture, refusal, run, write, write_scene


def levels(scene, *options):
    """A unit triangle's width at a height tells the height: 0 at the base, 1 at the apex."""
    return [1 - info["volume"] for info in infos("pyramid(segment) --measure", scene, *options)]


def keyframes(easing):
    return [{"time": 0, "cut": "y=min"}, {"time": 2, "cut": "y=min+0.8*(max-min)", "easing": easing}]


def test_a_scene_gives_the_same_picture_as_its_flags():
    turns = [{"rotate": "xw=20"}, {"first": "edge"}, {"rotate": {"yw": 10, "xy": 5}}]
    scene = write_scene(shape="24-cell", turns=turns, cut=["w=0.1"], eye=[1, 2, 4], fov={"3": 40}, center=True, **{"line-width": 4})
    flags = "24-cell --rotate xw=20 --first edge --rotate yw=10,xy=5 --cut w=0.1 --eye 1,2,4 --fov 3=40 --center --line-width 4"
    assert (picture(scene) == picture(flags)).all()


def test_a_scene_can_be_the_plain_argument():
    assert counts(write_scene(shape="5-cell")[1]) == [5, 10, 10, 5, 1]


def test_a_flag_overrides_the_scene_and_replaces_its_list():
    scene = write_scene(shape="tesseract", cut=["w=0", "z=0"], turns=[{"first": "vertex"}])
    assert counts(scene, "--cut w=0") == [6, 12, 8, 1]
    assert counts(scene, "--cut w=0 --rotate xy=1") == [8, 12, 6, 1]
    assert counts(scene, "5-cell --cut w=max") == [1]
    assert levels(write_scene(keyframes=keyframes("linear")), "--cut y=min --frames 2") == pytest.approx([0, 0])


@pytest.mark.parametrize("easing, quarter", [("linear", 1 / 4), ("smooth", 5 / 32), ("in", 1 / 16), ("out", 7 / 16), ("step", 0)])
def test_keyframes_ease(easing, quarter):
    seen = levels(write_scene(keyframes=keyframes(easing)), "--frames 5")
    assert [seen[0], seen[1], seen[4]] == pytest.approx([0, 0.8 * quarter, 0.8])


def test_settings_move_between_the_keyframes_that_name_them():
    keys = [{"time": 1, "background": "black"}, {"time": 2, "style": "wire"}, {"time": 3, "background": "#c86400"}, {"time": 4, "style": "solid"}]
    film = frames("cube", write_scene(keyframes=keys), count=5)
    assert film[:, 0, 0].tolist() == [[0, 0, 0], [0, 0, 0], [100, 50, 0], [200, 100, 0], [200, 100, 0]]
    assert [(image != image[0, 0]).any(axis=2).mean() > 0.4 for image in film] == [False] * 4 + [True]


def tints(scene):
    plans = [json.loads(line) for line in run(scene, "--plan --frames 5").stdout.splitlines()]
    return np.array([plan["invocations"][0]["uniforms"]["tint"]["value"] for plan in plans])


def test_keyframes_mix_the_colours_of_a_uniform():
    shares = np.linspace(0, 1, 5)
    assert tints(CASES / "colour-keyframes.scene.json")[:, :3] == pytest.approx(np.c_[1 - shares, 0 * shares, shares])
    keys = [{"time": 0, "set": {"tint": "#ff0000"}}, {"time": 1, "set": {"tint": [0, 1, 0]}}]
    assert tints(write_scene(shape="cube", effect="stripes", keyframes=keys))[2, :3] == pytest.approx([0.5, 0.5, 0])


def test_a_range_in_a_keyframe_runs_over_the_shot_and_is_mixed():
    keys = [{"time": 0, "cut": "y=min..max", "zoom": "1..2"}, {"time": 1, "cut": "y=min", "zoom": 3}]
    shares = np.linspace(0, 1, 5)
    assert levels(write_scene(keyframes=keys), "--frames 5") == pytest.approx(shares * (1 - shares))


def test_min_and_max_are_those_of_the_shape_as_the_keyframes_have_turned_it():
    keys = [{"time": 0, "rotate": "xy=0", "cut": "y=max-0.1"}, {"time": 1, "rotate": "xy=90", "cut": "y=max-0.3"}]
    assert [info["volume"] for info in infos("square --measure --frames 3", write_scene(keyframes=keys))] == pytest.approx([1, 0.4, 1])


def test_a_cut_turns_from_one_keyframe_to_the_next():
    keys = [{"time": 0, "cut": "x=0"}, {"time": 1, "cut": "y=0"}]
    assert [info["volume"] for info in infos("square --measure --frames 3", write_scene(keyframes=keys))] == pytest.approx([1, 2**0.5, 1])


def test_a_fault_is_the_scenes_only_if_the_value_is():
    assert "a.scene.json: --project: a Schlegel" in refusal(write_scene(shape=str(CASES / "frame.off"), project="schlegel"), "-o a.png", status=1)
    assert "ndview: --project: a Schlegel" in refusal(write_scene(shape=str(CASES / "frame.off")), "--project schlegel -o a.png", status=2)


def test_shots_have_their_own_shapes_and_lengths():
    scene = write_scene(fps=2, shots=[{"shape": "triangle", "duration": 1}, {"shape": "square", "frames": 3}])
    run(scene, "-o %d.ndp")
    assert [counts(str(path))[0] for path in sorted(Path().glob("*.ndp"))] == [3, 3, 4, 4, 4]
    assert [info["counts"][0] for info in infos(scene, "--frames 10")] == [3] * 4 + [4] * 6


def test_a_transition_overlaps_two_shots():
    shots = [{"background": "black", "duration": 2}, {"background": "white", "duration": 2, "transition": "fade"}]
    run(write_scene(fps=3, size=16, shots=shots), "-o %d.png")
    assert [load(f"{i}.png")[0, 0, 0] for i in range(9)] == pytest.approx([0, 0, 0, 64, 128, 191, 255, 255, 255], abs=1)
    assert not Path("9.png").exists()


@pytest.mark.parametrize("name", [path.stem for path in (ROOT / "shaders/transitions").iterdir()])
def test_our_transitions_run_from_exactly_one_shot_to_exactly_the_other(name):
    film = frames("cube --to tesseract --transition-duration 100 --transition", name, count=201, size=64)
    first, last = (picture(shape, "--renderer gl", size=64) for shape in ("cube", "tesseract"))
    assert (film[0] == first).all() and (film[-1] == last).all()
    assert abs(np.diff(film, axis=0)).mean(axis=(1, 2, 3)).max() < 2
    assert min(abs(film[80] - first).mean(), abs(film[80] - last).mean()) > 1


def test_paths_are_relative_to_the_scene_when_read_and_when_written():
    run("5-cell -o data/a.ndp")
    write("data/tint.glsl", "uniform vec3 tint;\nvec4 effect(Fragment f) { return vec4(tint, 1.0); }\n")
    flags = 'prism("data/a.ndp") --cuts 1 --effect edges=data/tint.glsl --set tint=0,1,0 --rotate xw=9 --spin yz --ghost'
    run(flags, "-o scenes/deep/a.scene.json")
    assert "../../data/a.ndp" in Path("scenes/deep/a.scene.json").read_text()
    assert (picture("--scene scenes/deep/a.scene.json") == picture(flags)).all()


@pytest.mark.parametrize("path", [*sorted((ROOT / "polytopes").glob("*.scene.json")), ROOT / "tests/stored/film-1.scene.json"], ids=lambda path: path.name)
def test_scenes_play_and_are_written_back_whole(path):
    run("--scene", path, "-o copy.scene.json")
    film = frames("--scene", path.name if path.parent.name == "polytopes" else path, count=24, size=48)
    assert (film == frames("--scene copy.scene.json", count=24, size=48)).all() and len({image.tobytes() for image in film}) > 10


@pytest.mark.parametrize(
    "keys, message",
    [
        ({"backgruond": "red"}, "unknown key \"backgruond\"; did you mean 'background'?"),
        ({"shots": [{}, {"keyframe": []}]}, "shots[1]: unknown key \"keyframe\"; did you mean 'keyframes'?"),
        ({"version": 3}, "version 3 is newer"),
        ({"output": "a.png"}, "belongs on the command line"),
        ({"style": "wir"}, "expected one of"),
        ({"shrink": "n/a"}, "a.scene.json: --shrink"),
        ({"keyframes": [{"time": 1}, {"time": 1}]}, "later than"),
        ({"keyframes": [{"time": 0, "fps": 12}]}, "cannot change within a shot"),
        ({"keyframes": [{"time": 0, "rotate": "xw=0"}, {"time": 1, "rotate": "yw=9"}]}, "cannot blend"),
    ],
)
def test_a_faulty_scene_gets_its_cause(keys, message):
    assert message in refusal(write_scene(**keys), "-o a.gif", status=1)


def test_limits_hold_for_what_keyframes_mix_and_not_for_their_ends():
    scene = write_scene(shape="cube", keyframes=[{"time": 0, "opacity": "4*t"}, {"time": 1, "opacity": 0}])
    assert len(frames(scene, count=5, size=16)) == 5


def test_keyframes_refuse_a_cut_that_would_pass_through_no_plane():
    scene = write_scene(shape="cube", keyframes=[{"time": 0, "cut": "x=0"}, {"time": 1, "cut": "-x=0"}])
    assert "cut" in refusal(scene, "--frames 3 -o %d.png", status=None)


def test_a_flag_for_cuts_overrides_a_scenes_other_way_of_saying_it():
    assert counts(write_scene(shape="tesseract", keyframes=[{"time": 0, "cut": "w=0"}]), "--cuts 2") == [4, 4, 1]
