"""The view and the style that are chosen when none is given."""

import itertools
import os
import pty
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import pdist
from support import CASES, ENVIRONMENT, NDVIEW, RENDERERS, coverage, frames, lattice, picture, run, write, write_lattice
from test_cameras import vertices_in_3d


def on_paper(*arguments):
    """Each vertex's place in the picture, as a share of its width."""
    text = run(*arguments, "-o - --output-format tikz").stdout.decode()
    places = {int(number): (float(x), float(y)) for number, x, y in re.findall(r"\\coordinate \([vs](\d+)\) at \((\S+),(\S+)\)", text)}
    return np.array([places[number] for number in sorted(places)]) / float(re.search(r"boundingbox .* \((\S+),", text)[1])


def remark(*arguments):
    terminal, end = pty.openpty()
    subprocess.run([NDVIEW, *arguments, "--size", "32", "-o", "a.png"], env=ENVIRONMENT, stderr=end, check=True)
    os.write(end, b"\n")
    said = os.read(terminal, 10000).decode()
    os.close(terminal), os.close(end)
    return said


@pytest.mark.parametrize("projection", ["perspective", "ortho"])
@pytest.mark.parametrize("dimension", range(5, 13))
@pytest.mark.parametrize("family, least", [("cube", 0.5), ("simplex", 0.15), ("orthoplex", 0.15), ("cross", 0.09)])
def test_no_edge_collapses(family, least, dimension, projection):
    points, edges = vertices_in_3d(f"{family}({dimension}) --project {projection}")
    lengths = np.linalg.norm(np.diff(points[edges], axis=1), axis=2)
    assert lengths.min() > least * lengths.max()


@pytest.mark.parametrize("projection", ["perspective", "ortho"])
@pytest.mark.parametrize("dimension", range(5, 13))
@pytest.mark.parametrize("family", ["simplex", "cross"])
def test_no_vertex_hides_another(family, dimension, projection):
    assert pdist(on_paper(f"{family}({dimension}) --style wire --project {projection}")).min() > 0.05


@pytest.mark.parametrize("projection", ["perspective", "ortho"])
@pytest.mark.parametrize("dimension", range(5, 13))
@pytest.mark.parametrize("from_file", [False, True])
def test_a_cubes_axes_are_seen_apart(dimension, projection, from_file):
    points = np.array(list(itertools.product((0, 1), repeat=dimension)))
    if from_file:
        edges = [[a, a | 1 << k] for a in range(len(points)) for k in range(dimension) if not a >> k & 1]
        shape = write_lattice("a.json", points, [edges])
    else:
        shape = f"cube({dimension})"
        edges = vertices_in_3d(shape)[1]
    places = on_paper(shape, "--style wire --color black --project", projection)
    arms = np.array([places[b] - places[a] for a, b in edges if 0 in (a, b)]) @ [1, 1j]
    angles = np.sort(np.angle(arms, deg=True) % 180)
    assert len(arms) == dimension and abs(arms).min() > 0.3 * abs(arms).max()
    assert np.diff([*angles, angles[0] + 180]).min() > 60 / dimension
    if dimension < 7:
        assert pdist(places).min() > 0.01


@pytest.mark.parametrize("dimension", range(5, 10))
@pytest.mark.parametrize("family", ["simplex", "cross"])
def test_a_schlegel_diagram_keeps_every_vertex(family, dimension):
    assert pdist(on_paper(f"{family}({dimension}) --project schlegel --style wire")).min() > 0.012


@pytest.mark.parametrize("count", [6, 7, 8])
def test_a_long_polytopes_schlegel_diagram_is_no_sliver(count):
    table = write("a.txt", "".join(f"{t} {t**2} {t**3} {t**4}\n" for t in range(count)))
    places = on_paper(table, "--project schlegel --first span:0,1,3,4 --label vertex -q")
    sizes = np.linalg.svd(places - places.mean(axis=0))[1]
    assert pdist(places).min() > 0.04 and sizes[1] > 0.4 * sizes[0]


@pytest.mark.parametrize("shape", ["tetrahedron", "cube", "octahedron", "prism(triangle)", "pyramid(square)", "tesseract --first vertex --cut w=-0.667", "5-cell --cut w=0"])
def test_a_solid_shows_three_faces_in_three_shades(shape):
    image = picture(shape, "--color teal --edges none")
    _, sizes = np.unique(image[image.min(axis=2) < 250], axis=0, return_counts=True)
    assert (sizes > 0.04 * sizes.sum()).sum() >= 3


@pytest.mark.parametrize("shape", ["120-cell", "600-cell", "truncated-120-cell", "{5/2,5,3}", "120-cell --project schlegel"])
def test_a_five_fold_symmetry_reads(shape):
    drawn = ndimage.gaussian_filter(coverage(shape, size=301), 2)
    center = ndimage.center_of_mass(drawn)
    drawn = ndimage.shift(drawn, 150 - np.array(center))

    def mismatch(degrees):
        return abs(ndimage.rotate(drawn, degrees, reshape=False) - drawn).mean()

    assert mismatch(72) < 0.6 * mismatch(54)


def test_the_hypercube_is_a_cube_within_a_cube_from_the_usual_side():
    assert np.array_equal(picture("hypercube.ndp"), picture("hypercube.ndp --orbit 0"))


@pytest.mark.parametrize("setting", ["--orbit 0", "--rotate xy=0", "--eye 0,0,0,4"])
def test_a_users_settings_count_from_the_usual_places(setting):
    """The usual 4-D eye is on the w axis, and the 3-D one 34 degrees off the z axis."""
    points, _ = lattice("truncated-24-cell")
    usual = np.array([0.476, 0.3]) / np.hypot(0.476, 0.3) * np.sin(np.radians(34))
    right = np.cross([0, 1, 0], [*usual, np.cos(np.radians(34))])
    places = on_paper("truncated-24-cell --style wire --project ortho", setting)
    assert np.corrcoef(places[:, 0], points[:, :3] @ right)[0, 1] > 1 - 1e-6


def test_a_polytope_in_a_hyperplane_looks_as_it_does_in_three_dimensions():
    points = np.array(list(itertools.permutations(range(4))))
    table = write("a.txt", "".join(" ".join(map(str, point)) + "\n" for point in points))
    assert np.allclose(pdist(vertices_in_3d(table)[0]), pdist(points))


def test_a_terminal_is_told_what_was_left_out_and_a_script_is_not():
    assert "--style tubes" in remark("120-cell") and "--project perspective" in remark("4_21") and "faces" in remark("{5/2,5,3}")
    assert not remark("tesseract").strip() and not remark("120-cell", "--style", "tubes").strip()
    assert not run("120-cell -o a.png").stderr


def test_a_model_leaves_nothing_out():
    assert len(vertices_in_3d("120-cell")[0]) == 600 and np.linalg.matrix_rank(vertices_in_3d("4_21")[0]) == 3


def test_a_three_sphere_is_shown_by_the_sphere_along_which_it_folds():
    drawn = coverage("--implicit x^2+y^2+z^2+w^2=1 --grid 14 --edges none")
    rows, columns = np.nonzero(drawn > 0.1)
    assert len(rows) == pytest.approx(np.pi / 4 * np.ptp(rows) * np.ptp(columns), rel=0.03) and drawn[128, 128] < 0.7


@pytest.mark.parametrize("options", ["600-cell --spin xw=0.05", "--implicit x^2+y^2+2z^2+3w^2=1 --grid 12 --spin xw=0.1", "{5/2,5} --spin xz=0.1"])
def test_nothing_flickers(options):
    steps = abs(np.diff(frames(options, count=40), axis=0)).mean(axis=(1, 2, 3))
    assert (steps[1:-1] < 1.3 * (steps[:-2] + steps[2:]) / 2).all()


@pytest.mark.parametrize("renderer", RENDERERS)
def test_hollows_are_darker_and_nothing_convex_is(renderer):
    """Two squares in one plane would have one shade, but for the block that stands by one of them."""
    corners = [[x, y, z] for z, half in ((0, 4), (1.5, 1)) for x, y in ((-half, -half), (half, -half), (half, half), (-half, half))]
    shape = write("a.off", "OFF\n8 2 0\n" + "".join("%g %g %g\n" % tuple(corner) for corner in corners) + "4 0 1 2 3\n4 4 5 6 7\n")
    row = picture(shape, "--eye 0,0,9 --target 0,0,0 --edges none --color teal --renderer", renderer)[128].sum(axis=1)
    assert row[160] < 0.9 * row[200] and row[128] == row[200]


@pytest.mark.parametrize("renderer", RENDERERS)
def test_a_strut_has_a_dark_rim(renderer):
    column = picture(write_lattice("a.json", [[0, 0, 0], [1, 0, 0]], [[[0, 1]]]), "--thickness 4 --color orange --style tubes --background black --renderer", renderer, size=2000)[:, 1000, 0]
    inside = np.flatnonzero(column)[1:-1]
    assert max(column[inside[0]], column[inside[-1]]) < 0.6 * column.max()


def test_edges_show_on_black_faces():
    image = picture("cube --color black --background black")
    assert (image.max(axis=2) > 100).mean() > 0.005


def test_a_smooth_curve_has_no_beads():
    drawn = coverage("--implicit x^2+y^2=1 --implicit z=0 --style tubes --project ortho --eye 0,0,3 --target 0,0,0", size=600)
    widths = ndimage.distance_transform_edt(drawn > 0.5)
    ridge = widths[(widths == ndimage.maximum_filter(widths, 5)) & (widths > 0)]
    assert ridge.max() < 1.3 * np.median(ridge)


def test_a_clipped_region_is_open_where_it_was_clipped():
    def drawn(shape):
        return set(re.findall(rb'data-rank="([12])" data-number="(\d+)"', run(shape, "-q -o - --output-format svg").stdout))

    assert sorted(rank for rank, _ in drawn(CASES / "octant.ext")) == [b"1"] * 3 + [b"2"] * 3
    assert sorted(rank for rank, _ in drawn(["x>=0, 0<=y<=1", "--box", "0..5"])) == [b"1"] * 3 + [b"2"]


# Machado, Oliveira and Fernandes (2009): how linear red, green and blue look with no cones of one kind.
COLOUR_BLINDNESS = {
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
}


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
@pytest.mark.parametrize("style", ["solid", "wire"])
def test_the_colours_of_kinds_stay_apart_for_colour_blind_readers(kind, style):
    run(f"cube --style {style}", *[f"--with cube --style {style}"] * 7, "--legend -o a.svg")
    legend = Path("a.svg").read_text().split('class="legend"', 1)[1]
    colours = np.array([list(bytes.fromhex(code)) for code in re.findall(r'<path fill="#(\w+)"', legend)]) / 255
    seen = np.clip(colours**2.2 @ np.array(COLOUR_BLINDNESS[kind]).T, 0, 1) ** (1 / 2.2)
    assert len(seen) == 8 and pdist(seen).min() > 0.12


def test_the_fold_of_a_sphere_has_no_specks():
    middle = picture("--implicit x^2+y^2+z^2+w^2=1", size=600)[150:450, 150:450, :3]
    assert abs(np.diff(middle, axis=0)).max() < 12
