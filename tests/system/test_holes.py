"""Holes, cavities and stars, in counts, in measures and in what is saved."""

import itertools
import json
import os
import struct
from pathlib import Path

import numpy as np
import pytest
from support import CASES, RING, boxes, counts, infos, refusal, run, volume, write, write_lattice

SEEDS = range(int(os.environ.get("NDVIEW_SEEDS", 1)))
CUBE_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))
CUBE_FACES = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])


def write_shells(shells):
    """Each shell is a cube's centre, half its side, and whether it is wound outward."""
    points = [np.add(center, half * CUBE_CORNERS) for center, half, _ in shells]
    faces = [8 * i + CUBE_FACES[:, :: 1 if outward else -1] for i, (_, _, outward) in enumerate(shells)]
    rows = [*np.vstack(points).tolist(), *([4, *face] for face in np.vstack(faces).tolist())]
    return write("shells.off", f"OFF\n{8 * len(shells)} {6 * len(shells)} 0\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows))


def signed_volume(polygons):
    return sum(np.linalg.det([polygon[0], polygon[i - 1], polygon[i]]) for polygon in polygons for i in range(2, len(polygon))) / 6


def off_polygons(path):
    rows = [line.split() for line in Path(path).read_text().splitlines()[1:] if not line.startswith("#")]
    points = np.array(rows[1 : 1 + int(rows[0][0])], dtype=float)
    return [points[[int(index) for index in row[1 : 1 + int(row[0])]]] for row in rows[1 + len(points) :]]


def stl_share_of_its_box(*arguments):
    run(*arguments, "--style solid -o a.stl")
    data = Path("a.stl").read_bytes()
    triangles = np.array([row[3:] for row in struct.iter_unpack("<12f2x", data[84:])]).reshape(-1, 3, 3)
    return np.linalg.det(triangles).sum() / 6 / np.ptp(triangles.reshape(-1, 3), axis=0).prod()


@pytest.mark.parametrize("ending", ["json", "ndp", "off"])
def test_a_ring_is_one_face_and_keeps_its_hole_when_saved(ending):
    run(CASES / "frame.off", f"--cut z=0.5 -o ring.{ending}")
    assert counts(CASES / "frame.off", "--cut z=0.5") == counts(f"ring.{ending}") == [8, 8, 1]
    assert volume(f"ring.{ending}") == pytest.approx(32)


def test_an_island_in_a_cavity_is_a_body_of_its_own():
    shells = write_shells([((0, 0, 0), 1, True), ((0, 0, 0), 3, True), ((0, 0, 0), 2, False)])
    assert counts(shells)[3] == counts(shells, "--cut z=0.3")[2] == 2
    assert volume(shells) == pytest.approx(216 - 64 + 8) and volume(shells, "--cut z=0.3") == pytest.approx(36 - 16 + 4)
    run(shells, "-o saved.off")
    assert signed_volume(off_polygons("saved.off")) == pytest.approx(160) == volume("saved.off")
    assert stl_share_of_its_box(shells) == pytest.approx(160 / 216)


@pytest.mark.parametrize("scales", [(1, 1, 1), (1e-5, 1, 1e5), (1, 1, 1e6), (1e4, 1e-4, 1)])
@pytest.mark.parametrize("wall", [1, 2**-8, 2**-18])
def test_a_cavity_is_found_whatever_the_units_and_however_thin_the_wall(scales, wall):
    shells = write_shells([((0, 0, 0), np.multiply(scales, 2), True), ((0, 0, 0), np.multiply(scales, 2 - wall), False)])
    assert volume(shells, "--precision exact") == pytest.approx(8 * np.prod(scales) * (8 - (2 - wall) ** 3))
    assert volume(shells, "--precision exact --cut z=0") == pytest.approx(4 * np.prod(scales[:2]) * (4 - (2 - wall) ** 2))


def test_a_shell_wound_like_the_one_around_it_is_a_second_solid():
    shells = write_shells([((0, 0, 0), 2, True), ((0, 0, 0), 1, True)])
    run(shells, "-o saved.off")
    assert volume(shells) == volume("saved.off") == pytest.approx(72)


def test_a_shell_that_sticks_out_is_no_cavity():
    points, elements = boxes([(*place, 0) for place in RING])
    run(write_lattice("frame.json", np.multiply(points, 2), elements), "-o frame.off")
    rows = Path("frame.off").read_text().splitlines()
    peg = [" ".join(map(str, corner)) for corner in CUBE_CORNERS / 2 + (2, 3, 1)]
    sides = [" ".join(map(str, [4, *face[::-1]])) for face in CUBE_FACES + 32]
    assert counts(write("both.off", "\n".join(["OFF", "40 38 0", *rows[2:34], *peg, *rows[34:], *sides])))[3] == 2


def test_every_one_of_many_cavities_faces_inward():
    cavities = [(np.multiply(place, 2) - 5, 0.5, False) for place in itertools.product(range(6), repeat=3)]
    sponge = write_shells([((0, 0, 0), 6, True), *cavities])
    assert volume(sponge) == pytest.approx(12**3 - 216)
    assert stl_share_of_its_box(sponge) == pytest.approx(1 - 216 / 12**3)
    run(sponge, "--cut z=1 -o sieve.off")
    assert counts("sieve.off") == [148, 148, 1] and volume("sieve.off") == pytest.approx(144 - 36)


def test_a_solid_that_a_cut_leaves_in_several_cells_is_printed_and_saved_as_one():
    section = [f'prism("{CASES}/u-prism.off")'], "--cut y=1"
    assert stl_share_of_its_box(*section) == pytest.approx(1)
    run(*section, "-o box.off")
    assert volume("box.off") == pytest.approx(volume(*section)) == signed_volume(off_polygons("box.off"))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("n", range(2, 9))
def test_a_section_saved_and_reloaded_keeps_its_measure(n, seed):
    """The shape is a block with cubes missing in its first axes. Cut along one of them, its measure is a count of cubes."""
    random = np.random.default_rng([n, seed])
    shaped = min(n, 4 if n < 6 else 3)
    holes = {(1,) * shaped, tuple(random.choice([0, 3], shaped))}
    cubes = [place + (0,) * (n - shaped) for place in itertools.product(*[range(4)] * 2, *[range(3)] * (shaped - 2)) if place not in holes]
    block = write_lattice("block.json", *boxes(cubes))
    slant = "+".join(f"{random.uniform(0.01, 0.05)}*x{axis}" for axis in range(2, n + 1))
    assert volume(block, "--cut x1=1.5") == pytest.approx(sum(place[0] == 1 for place in cubes))
    for cut in ["x1=1.5", "x1=1", f"x1+{slant}=1.4"][: 3 if n < 8 else 1]:
        expected = volume(block, "--cut", cut)
        for ending in ["json", "ndp", "off"][: 3 if n > 2 else 2]:
            run(block, "--cut", cut, f"-o section.{ending}")
            assert volume(f"section.{ending}") == pytest.approx(expected), (cut, ending)


def test_a_body_that_does_not_close_is_not_passed_off_as_measured():
    lines = (CASES / "hollow-cube.off").read_text().splitlines()
    open_box = write("open.off", "\n".join(["OFF", "8 5 0", *lines[2:10], *lines[18:23]]))
    result = run(open_box, "--info --measure")
    assert "measured   the area of 5 faces" in result.stdout.decode() and "does not close" in result.stderr
    assert infos("cube --measure")[0]["measured"] == "the volume of 1 cell"


@pytest.mark.parametrize("ending", ["json", "ndp", "off"])
def test_a_star_is_refused_however_it_is_stretched_or_saved(ending):
    run("3,3,5/2 -o star.json")
    star = json.loads(Path("star.json").read_text())
    stretched = write_lattice("stretched.json", np.multiply(star["vertices"], [1.2, 1, 1, 1]), star["elements"])
    assert "passes through itself" in refusal(stretched, "--cut w=0.1 --info --measure", status=1)
    run(stretched, f"--cut w=0.1 -o section.{ending}")
    assert "passes through itself" in refusal(f"section.{ending} --info --measure", status=1)


@pytest.mark.parametrize("marks", [("5/2", "3"), ("5/2", "5"), ("5/3", "3"), ("3/2", "5"), ("4/3", "3"), ("5/4", "3")])
def test_no_star_has_a_negative_volume(marks):
    for rings in list(itertools.product("ox", repeat=3))[1:]:
        result = run("{0}{3}{1}{4}{2}".format(*rings, *marks), "--info --measure", status=None)
        assert "degenerate" in result.stderr if result.returncode else b"volume     -" not in result.stdout


@pytest.mark.parametrize("diagram", ["x5/2x", "x5/2x5o", "x5/2x3o", "x5/2o3x", "x5/2x5o3o"])
def test_a_degenerate_diagram_says_that_it_is_one(diagram):
    assert "degenerate" in refusal(diagram, "-o a.png", status=1)
