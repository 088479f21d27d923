"""Sections of convex shapes that are cut by their inequalities, and never built."""

import itertools
import re

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull, HalfspaceIntersection, cKDTree
from support import counts, frames, infos, is_cut_unbuilt, lattice, picture, refusal, run, volume, write

# Each has enough elements to be cut by its inequalities. As a compound of one, it is built.
SHAPES = {
    "cube(10)": 10,
    "simplex(16)": 16,
    "demicube(9)": 9,
    "2_31": 7,
    "x3x3x3x3x3o3o": 7,
    "120-cell * hexagon * segment": 7,
    "prism(prism(truncated-600-cell))": 6,
    "dual(2_31)": 7,
    "polar(f3o3x3o3x4q)": 6,
    "move(scale(cube(10),3),1,0,0.25)": 10,
}


def built(shape):
    return [f"compound({shape})"]


def random_cuts(generator, dimension, left, kind):
    """With whole coefficients and no turn, a cut through the centre or at an extreme meets vertices."""
    options = []
    if kind == "turned":
        planes = [generator.choice(dimension, 2, replace=False) + 1 for _ in range(2 * dimension)]
        options += ["--rotate", ",".join(f"x{a}x{b}={generator.uniform(0, 90):.3f}" for a, b in planes)]
    for axis in range(dimension, left, -1):
        others = "".join(f"{generator.integers(-1, 2):+}*x{k}" for k in range(1, axis)) if kind != "square" else ""
        level = generator.choice(["0", "0", "(min+max)/2", "max" if axis == left + 1 else "0"]) if kind != "turned" else "0.4*max+0.6*min"
        options += ["--cut", f"x{axis}{others}={level}"]
    return options


@pytest.mark.parametrize("kind", ["turned", "whole", "square"])
@pytest.mark.parametrize("left", [2, 3, 4])
@pytest.mark.parametrize("shape", SHAPES)
def test_both_ways_of_cutting_agree(shape, left, kind):
    options = random_cuts(np.random.default_rng([left, len(shape), len(kind)]), SHAPES[shape], left, kind)
    assert is_cut_unbuilt([shape], options) and not is_cut_unbuilt(built(shape), options)
    (ours, elements), (theirs, expected) = lattice([shape], options), lattice(built(shape), options)
    assert [len(ours), *map(len, elements)] == [len(theirs), *map(len, expected)]
    assert not len(ours) or cKDTree(theirs).query(ours)[0].max() < 1e-7


@pytest.mark.parametrize("shape", SHAPES)
def test_both_ways_number_the_facets_alike(shape):
    def cells(name):
        options = random_cuts(np.random.default_rng(1), SHAPES[shape], 3, "turned")
        assert is_cut_unbuilt(name, options) == (name == [shape])
        return set(re.findall(rb'data-rank="%d" data-number="(\d+)"' % (SHAPES[shape] - 1), run(name, options, "--style glass -o - --output-format svg").stdout))

    assert len(cells([shape])) > 3 and cells([shape]) == cells(built(shape))


@pytest.mark.parametrize("options", ["--highlight facet:0..40=red", "--only facet:x1>0", "--hide type:2 --color-by type", "--first vertex --color-by x2", "--first edge --color teal", "--first facet --ghost --color-by type"])
def test_both_ways_draw_the_same(options):
    view = "--color teal " * ("--color" not in options) + "--rotate x1x7=20,x2x6=30,x3x5=40,x1x4=10 --cuts 4 --line-width 1 --style solid"
    assert is_cut_unbuilt("2_31", options, view) and not is_cut_unbuilt(built("2_31"), options, view)
    assert abs(picture("2_31", options, view) - picture(built("2_31"), options, view)).mean() < 0.5


def test_both_ways_know_the_same_types():
    assert is_cut_unbuilt("2_31 --cuts 4")
    assert infos("2_31 --cuts 4")[0]["types"] == infos(built("2_31"), "--cuts 4")[0]["types"]


@pytest.mark.parametrize("dimension", [17, 24, 32])
def test_sections_of_large_cubes_and_simplices_are_the_known_ones(dimension):
    assert abs(lattice(f"cube({dimension}) --cuts {dimension - 3}")[0]).tolist() == [[0.5] * 3] * 8
    assert counts(f"cube({dimension}) --cuts {dimension - 5}") == [32, 80, 80, 40, 10, 1]
    diagonal = [f"--cut=x{k}=x{k + 1}" for k in range(3, dimension)]
    assert volume(f"cube({dimension})", diagonal) == pytest.approx((dimension - 2) ** 0.5)
    assert counts(f"simplex({dimension}) --cuts {dimension - 3}") == [4, 6, 4, 1]


def halfspaces(seed, rows=80, dimension=20):
    normals = np.random.default_rng(seed).normal(size=(rows, dimension)).round(3)
    text = ",".join(f"a{k + 1}" for k in range(dimension)) + ",b\n" + "".join(",".join(map(str, row)) + ",1\n" for row in normals)
    return normals, write("a.csv", text)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("left", [2, 3, 5])
def test_a_section_of_many_inequalities_is_scipys(seed, left):
    normals, file = halfspaces(seed)
    hull = ConvexHull(HalfspaceIntersection(np.c_[normals[:, :left], -np.ones(80)], np.zeros(left)).intersections)
    (info,) = infos(file, "--cuts", 20 - left, "--measure")
    assert info["counts"][0] == len(hull.vertices) and info["volume"] == pytest.approx(hull.volume)


def test_min_and_max_are_those_of_a_linear_program():
    normals, file = halfspaces(4)
    cuts = [f"--cut=x{k}=0" for k in range(20, 4, -1)]
    best = linprog([0, 0, 0, -1], normals[:, :4], np.ones(80), bounds=(None, None)).x
    assert np.allclose(lattice(file, cuts, "--cut w=max")[0], [best[:3]])
    sweep = [info["rank"] for info in infos(file, cuts, "--cut w=min..max --frames 9")]
    assert sweep == [0] + [3] * 7 + [0]


def test_a_film_of_sections_of_a_32_cube_moves():
    film = frames("cube(32) --spin x1x32,x2x31=2,x3x4 --cuts 29", count=12)
    assert abs(np.diff(film, axis=0)).mean(axis=(1, 2, 3)).min() > 0.5


def test_the_omnitruncated_e8_polytope_has_its_published_facets():
    shape = ["x3x3x3x3x3x3x *c3x"]
    (info,) = infos(shape, "--cuts 5")
    assert sorted(kind["count"] for kind in info["types"]) == [240, 2160, 6720, 17280, 60480, 69120, 241920, 483840]
    assert max(kind["vertices"] for kind in info["types"]) == 2903040 and info["boundary_euler"] == 2


def test_a_refusal_says_how_many_cuts_would_do():
    assert "26 cuts or more" in refusal("cube(32) --cuts 3 -o a.png", status=1)
    assert "facets are named" in refusal("cube(32) --cuts 29 --highlight edge:0 -o a.png", status=1)
    assert "cuts" not in refusal("cross(30)*polygon(5/2) --cuts 29 --info", status=1)


def test_a_cut_may_leave_thousands_of_facets_in_one_plane():
    rows = np.array(list(itertools.product((-1, 1), repeat=13)))
    text = "\n".join(" ".join(map(str, [1, *row])) for row in rows)
    shape = write("a.ine", f"H-representation\nbegin\n{len(rows)} 14 integer\n{text}\nend\n")
    assert counts(shape, "--cuts 10") == [6, 12, 8, 1]


def unit_box(dimension, top=1):
    return ", ".join(f"0<=x{axis}<={1 if axis <= 2 else top}" for axis in range(1, dimension + 1))


def test_inequalities_that_must_pass_the_limit_are_refused_before_the_work():
    # A box of 17 dimensions has 3^17 elements, which is 129 million.
    assert "--cuts 14" in refusal([unit_box(17)], "--info", status=1)
    assert counts([unit_box(17)], "--cuts 14") == [8, 12, 6, 1]
    assert "but its facets" in refusal([unit_box(17)], "--cuts 14 --elements edge", status=1)
    assert "21 cuts or more" in refusal(["x27>=0"], "--info", status=1)


def test_flat_and_empty_regions_of_many_dimensions_are_not_refused():
    assert counts([unit_box(20, top=0)]) == [4, 4, 1]
    for empty in ("x27>=1, x27<=0", "x27>=0, 0>=1"):
        assert "empty" in run([empty], "--info").stderr
