"""Numbers that move inside a shape."""

import re

import numpy as np
import pytest
from support import frames, infos, picture, refusal, run, write, write_scene


def volumes(*arguments, count):
    return [info["volume"] for info in infos(*arguments, "--measure --frames", count)]


def test_a_cube_is_truncated_to_an_octahedron():
    film = infos("truncate(cube,0..1) --frames 5 --measure")
    assert [info["counts"][:3] for info in film] == [[8, 12, 6], [24, 36, 14], [12, 24, 14], [24, 36, 14], [6, 12, 8]]
    assert [info["volume"] for info in film] == pytest.approx([1, 1 - 4 / 3 / 64, 5 / 6, 1 / 2, 1 / 6])


def test_each_face_keeps_its_colour_and_the_film_its_scale():
    film = frames("truncate(cube,0..1) --orbit 0,0 --eye 0,0,4 --project ortho --edges none", count=11)
    middles = film[:-1, 64, 64]
    assert (middles == middles[0]).all()
    widths = [np.ptp(np.nonzero((frame != frame[0, 0]).any(axis=(0, 2)))) for frame in film]
    assert np.ptp(widths) <= 2


def test_a_cube_is_extruded_from_flat():
    assert [info["counts"][0] for info in infos("scale(tesseract,1,1,1,0..1) --frames 3")] == [8, 16, 16]
    film = frames("scale(tesseract,1,1,1,0..1)", count=21)
    steps = abs(np.diff(film, axis=0)).mean(axis=(1, 2, 3))
    assert steps.max() < 2.5 * np.median(steps)


@pytest.mark.parametrize(
    "shape, expected",
    [
        (["scale(cube,1..3)"], [1, 8, 27]),
        (["scale(cube,t<0.5?1:2)"], [1, 1, 8]),
        (["cube & move(cube,0..1)"], [1, 0.5, 1]),
        (["cube + scale(cube,0..2)"], [1, 8, 27]),
        (["x,y>=0, x+y<=1..3"], [0.5, 2, 4.5]),
        (["0<=x<=1, 0<=y<=1+3*t"], [1, 2, 3]),
        (["rotate(square,xy=0..90)", "--cut", "y=0"], [1, 2**0.5, 1]),
        (["--implicit", "x^2+y^2=1..9", "--grid", "400"], 2 * np.pi * np.sqrt([1, 5, 9])),
        (["--parametric", "(1..3)*cos(u),(1..3)*sin(u)", "--grid", "400"], 2 * np.pi * np.array([1, 2, 3])),
    ],
)
def test_any_number_may_move(shape, expected):
    assert volumes(shape, count=3) == pytest.approx(expected, rel=1e-3)


def test_keyframes_blend_shapes_that_differ_in_their_numbers():
    scene = write_scene(keyframes=[{"time": 0, "shape": "scale(cube,1)"}, {"time": 1, "shape": "scale(cube,3)"}], shape="cube")
    assert volumes(scene, count=3) == pytest.approx([1, 8, 27])


def test_a_frame_is_the_same_alone_as_in_its_film():
    film = frames("truncate(cube,0..1)", count=5)
    assert (picture("truncate(cube,0..1) --frames 5 --frame-range 3..3", size=128) == film[3]).all()


def test_what_does_not_move_is_worked_out_once():
    write("a.csv", "".join(f"{x},{y},{z}\n" for x, y, z in np.random.default_rng(0).normal(size=(30, 3))))
    said = run(['scale("a.csv",1..2)'], "--frames 6 --info", env={"NDVIEW_TRACE": "1"}).stderr
    assert len(re.findall("finding the hull", said)) == 1


def test_a_family_steps_through_whole_numbers():
    assert [info["counts"][0] for info in infos("antiprism(3..6) --frames 4")] == [6, 8, 10, 12]
    assert [info["counts"][0] for info in infos("prism(polygon(3..5)) --frames 3")] == [6, 8, 10]
    assert "whole numbers" in refusal("polygon(3..4) --frames 3 --info", status=1)
    assert "keep its dimension" in refusal("cube(3..5) --frames 3 -o %d.png", status=1)


def test_an_unbounded_shape_has_one_box_and_says_so():
    region = ["x>=0, y>=0, x+2y>=2, 3x+y>=0.9..1.1"]
    assert abs(np.diff(volumes(region, count=12))).max() < 0.01
    assert "clipped" in run("polar(move(cube,0..0.5)) --frames 3 --info").stderr


@pytest.mark.parametrize("first, last", [("{3,3}", "{5,3}"), ("8-cell", "24-cell"), ("antiprism(3)", "antiprism(5)"), ("cube", "octahedron")])
def test_keyframes_say_when_shapes_cannot_blend(first, last):
    scene = write_scene(keyframes=[{"time": 0, "shape": first}, {"time": 1, "shape": last}])
    assert "cannot blend" in refusal(scene, "--frames 4 --info", status=1)
