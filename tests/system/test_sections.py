"""Turning, cutting and measuring."""

import itertools
from math import cos, pi, sin, sqrt

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from support import L_SHAPE, RING, boxes, counts, infos, lattice, refusal, run, volume, write, write_lattice


def point(*options):
    return lattice(write("point.ndp", "4 0\n1\n1 2 3 4\n"), *options)[0][0]


def test_a_positive_angle_moves_the_first_axis_toward_the_second():
    c, s = cos(pi / 6), sin(pi / 6)
    assert np.allclose(point("--rotate xw=30"), [c - 4 * s, 2, 3, s + 4 * c])
    assert point("--rotate x4x1=-90").tolist() == [-4, 2, 3, 1]


def test_turns_apply_in_the_order_written_across_options():
    assert point("--rotate xy=90 --spin yz --rotate xw=90 --frames 4 --frame-range 1..1").tolist() == [-4, -3, 1, -2]
    assert np.allclose(point("--rotate xy=10 --first vertex --rotate wx=90"), [sqrt(30), 0, 0, 0])
    assert np.allclose(point("--rotate xy=10 --center"), 0)


@pytest.mark.parametrize("first, extent", [("vertex", 1), ("edge", sqrt(3) / 2), ("face", sqrt(2) / 2), ("cell", 0.5), ("facet", 0.5), ("2", sqrt(2) / 2)])
def test_first_brings_that_element_to_the_top(first, extent):
    assert lattice("hypercube.ndp --first", first)[0][:, 3].max() == pytest.approx(extent)


@pytest.mark.parametrize(
    "cuts, expected",
    [
        ("--cut w=0", [8, 12, 6, 1]),
        ("--cut w=-0.5", [8, 12, 6, 1]),
        ("--cut w=0.6", []),
        ("--cut x+y+z+w=0", [6, 12, 8, 1]),
        ("--cut x+y+z+w=max", [1]),
        ("--cut x+y+z=1.5", [2, 1]),
        ("--cut x=y", [8, 12, 6, 1]),
        ("--cut 2X+2y+2z+2**1*w=0", [6, 12, 8, 1]),
        ("--cuts 2", [4, 4, 1]),
        ("--cuts 3", [2, 1]),
        ("--cut w=0 --cut x+y+z+w=0", [6, 6, 1]),
        ("--cut x+y+z+w=2-2e-7", [4, 6, 4, 1]),
    ],
)
def test_sections_of_the_tesseract(cuts, expected):
    assert counts("hypercube.ndp", cuts) == expected


def test_an_axis_cut_keeps_the_other_axes_in_order():
    assert point("--cut y=2").tolist() == [1, 3, 4]
    assert point("--cut y=2 --cut z=3").tolist() == [1, 4]


def test_an_oblique_cut_is_laid_flat_by_the_shortest_turn():
    assert np.allclose(point("--cut z+w=7"), [1, 2, -1 / sqrt(2)])


@pytest.mark.parametrize("shape", ["{5/2,5,3}", "{3,3,5/2}", "{5/2,3,3}", "tesseract"])
@pytest.mark.parametrize("turn", ["--first vertex", "--first edge", "--first cell"])
def test_negating_an_equation_changes_nothing(shape, turn):
    level = repr(np.unique(lattice(shape, turn)[0][:, 3].round(12))[-2])
    written = [run(shape, turn, "--cut", cut, "-o - --output-format ndp").stdout for cut in (f"w={level}", f"-w=-({level})")]
    assert written[0] == written[1] and len(written[0]) > 20


def test_ranges_include_both_ends_and_bounce_back():
    def sides(*options):
        return [info["volume"] for info in infos("pyramid(segment) --measure --cut", *options)]

    assert sides("y=min..max --frames 5") == pytest.approx([1, 0.75, 0.5, 0.25, 1])  # a point counts as 1
    assert sides("y=min..(min+max)/2 --frames 4 --bounce") == pytest.approx([1, 0.75, 0.5, 0.75])
    assert sides("y=min+t*(max-min) --frames 4") == pytest.approx([1, 0.75, 0.5, 0.25])


def test_min_and_max_are_taken_after_earlier_cuts():
    assert counts("tesseract --cut x+y+z+w=1.5 --cut w=min") == [1]


def test_thin_faces_are_kept():
    assert counts(["polygon(100)*polygon(4)"], "--cut w=0.1") == [200, 300, 102, 1]
    assert counts(["polygon(100)*polygon(4)"], "--cut y=max-1e-5") == [8, 12, 6, 1]


@pytest.mark.parametrize("scale, shift", [(1e-20, 0), (1e20, 0), (1, 1e6)])
def test_exact_cuts_survive_scaling_and_moving(scale, shift):
    points, elements = lattice("tesseract")
    shape = write_lattice("moved.json", points * scale + shift, elements)
    assert counts(shape, f"--cut x+y+z+w={4 * shift}") == [6, 12, 8, 1]
    assert counts(shape, "--center --first vertex --cut w=0") == [6, 12, 8, 1]


@pytest.mark.parametrize(
    "options, expected",
    [
        ("cube(4) --cut x+y+z+w=0", 4 / 3),
        ("cube(6) --cut x1+x2+x3+x4+x5+x6=0", 66 / 120 * sqrt(6)),
        ("simplex(7)", sqrt(8) / 5040 / sqrt(2**7)),
        ("24-cell", 2),
        ("120-cell", 15 / 4 * (105 + 47 * sqrt(5))),
        ("great-dodecahedron", 5 / 4 * (1 + 3 / sqrt(5))),
        ("tesseract --cut w=2", 0),
    ],
)
def test_published_volumes(options, expected):
    assert volume(options) == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("dimension", [3, 4, 5])
def test_volume_and_boundary_agree_with_scipy(dimension):
    points = np.random.default_rng(dimension).normal(size=(25, dimension))
    np.savetxt("points.txt", points)
    (info,), hull = infos("points.txt --measure"), ConvexHull(points)
    assert (info["volume"], info["boundary_volume"]) == pytest.approx((hull.volume, hull.area))


@pytest.mark.parametrize("star", ["5,5/2,5", "3,3,5/2", "5/2,3"])
def test_sections_of_stars_have_no_volume(star):
    assert "passes through itself" in refusal(star, "--cut z=0.1 --measure", status=1)


def test_non_convex_volumes_leave_out_notches_and_holes():
    hollow = [place for place in itertools.product(range(3), repeat=3) if place != (1, 1, 1)]
    for cubes, expected in ((L_SHAPE, 3), ([(*place, 0) for place in RING], 8), (hollow, 26)):
        assert volume(write_lattice("boxes.json", *boxes(cubes))) == pytest.approx(expected)


def test_a_second_cut_goes_through_the_hole_that_the_first_made():
    shape = write_lattice("ring.json", *boxes([(*place, 0) for place in RING]))
    assert counts(shape, "--cut z=0.5") == [16, 16, 1]
    assert volume(shape, "--cut z=0.5") == pytest.approx(8)
    for cuts in ("--cut z=0.5 --cut y=1.5", "--cut y=1.5 --cut z=0.5"):
        points, (edges,) = lattice(shape, cuts)
        assert sorted(sorted(points[edge, 0]) for edge in edges) == [[0, 1], [2, 3]]


@pytest.mark.parametrize("seed", range(12))
def test_a_heap_of_cubes_cut_along_its_facets_gives_each_unit_once(seed):
    """The section at an integer level is the union of the shadows of the layers on either side."""
    random = np.random.default_rng(seed)
    dimension = 3 + seed % 2
    heights = random.integers(1, 4, size=(3,) * (dimension - 1))
    cubes = [(*place, k) for place in np.ndindex(heights.shape) for k in range(heights[place])]
    shape = write_lattice("heap.json", *boxes(cubes))
    for axis, level in itertools.product((0, dimension - 1), (1, 2)):
        shadows = {cube[:axis] + cube[axis + 1 :] for cube in cubes if cube[axis] in (level - 1, level)}
        assert volume(shape, f"--cut x{axis + 1}={level}") == pytest.approx(len(shadows))


def test_info_lists_congruent_cells_as_types():
    types = infos("x3x3x5x")[0]["types"]
    assert [(kind["count"], kind["vertices"]) for kind in types] == [(1200, 12), (720, 20), (600, 24), (120, 120)]
    assert [kind["count"] for kind in infos("rhombicuboctahedron")[0]["types"]] == [18, 8]
    assert b"type 2     8 faces with 3 vertices" in run("rhombicuboctahedron --info").stdout
