"""Pictures whose features meet, and must still say what is so."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import cKDTree
from support import CASES, counts, coverage, frames, infos, lattice, load, picture, run, volume, write, write_lattice, write_scene


def share_of(image, color):
    return (abs(image[..., :3] - color).max(axis=2) < 60).mean()


def test_a_thickness_that_passes_through_one_changes_no_style():
    run("rectify(120-cell) --thickness 2..0.5 --panels 4x1 --size 400x100 -o a.png")
    inks = [(panel < 250).any(axis=2).mean() for panel in np.split(load("a.png"), 4, axis=1)]
    assert inks == sorted(inks, reverse=True) and inks[0] > inks[-1]


@pytest.mark.parametrize("cell", [0, 60, 119])
def test_a_highlighted_cell_shows_wherever_it_lies_and_the_rest_stay(cell):
    changed = abs(picture(f"120-cell --highlight cell:{cell}=cyan") - picture("120-cell")).max(axis=2) > 30
    assert 0.005 < changed.mean() < 0.12


@pytest.mark.parametrize("option", ["--hide vertex:3", "--only edge", "--highlight face:1", "--label vertex:2"])
@pytest.mark.parametrize("shape", ["24-cell", "truncated-tetrahedron --style wire", "cube(5)", "2_21"])
def test_naming_elements_changes_neither_style_nor_side(shape, option):
    plain, named = coverage(shape, "--font-size 6") > 0.5, coverage(shape, option, "--font-size 6") > 0.1
    assert (plain & named).sum() > 0.9 * plain.sum()


@pytest.mark.parametrize("background", ["white", "night"])
def test_nearly_opaque_faces_look_nearly_opaque(background):
    assert abs(picture("cube --opacity 0.95 --background", background) - picture("cube --background", background)).max(axis=2).mean() < 4
    assert abs(picture("cube --opacity 0.95 --renderer gl") - picture("cube --opacity 0.95 --renderer cpu")).mean() < 0.6


def test_one_more_side_does_not_darken_a_polygon():
    assert (picture("polygon(100) --axes")[128, 140] == picture("polygon(101) --axes")[128, 140]).all()


def test_keyframes_blend_the_colours_of_highlights():
    keys = [{"time": 0, "highlight": "face=#ff0000"}, {"time": 1, "highlight": "face=#0000ff"}]
    middle = frames(write_scene(shape="square", keyframes=keys), count=3)[1, 64, 64]
    assert min(middle[0], middle[2]) > 60 and max(middle[0], middle[2]) < 200


@pytest.mark.parametrize("options", ["pentagon --only edge", "cube --cut z=0 --only face", "tesseract --only face --shrink 0.9", "{5/2,5,3} --style outline --edges none"])
def test_what_is_kept_is_drawn(options):
    assert coverage(options).mean() > 0.005


def test_what_is_hidden_is_not_drawn():
    assert share_of(picture("pentagon --hide edge:0 --line-width 6"), 30) < 0.85 * share_of(picture("pentagon --line-width 6"), 30)
    assert (picture("cube --hide face:0 --highlight face:0=red") == picture("cube --hide face:0")).all()


def test_hidden_cells_of_a_mesh_of_4_simplices_leave_no_cage():
    corners = np.r_[np.zeros((1, 4)), np.eye(4)]
    write("a.json", json.dumps({"vertices": np.r_[corners, corners + [0, 0, 3, 0]].tolist(), "simplices": [list(range(5)), list(range(5, 10))]}))
    run("a.json --hide cell:z>2 --style wire -o a.svg")
    assert len(set(re.findall(r'data-rank="1" data-number="(\d+)"', Path("a.svg").read_text()))) == 10


def test_a_second_shape_is_dashed_where_it_is_hidden():
    assert share_of(picture("cube --style outline --with scale(segment,0.5) --color red --edges all --line-width 8"), [255, 70, 70]) > 0.001


def test_the_struts_of_a_highlighted_face_are_drawn_once():
    run("tetrahedron --style solid --edges tubes --highlight edge=red -o a.svg")
    colors = re.findall(r'"#(..)(..)..[^"]*"[^>]*data-rank="1"|data-rank="1"[^>]*"#(..)(..)', Path("a.svg").read_text())
    assert colors and all(int(a or c, 16) > int(b or d, 16) for a, b, c, d in colors)


def test_the_inner_edges_of_a_solid_mesh_are_not_drawn():
    corners = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1], [0.3, 0.3, -0.25]]
    write("a.json", json.dumps({"vertices": corners, "simplices": [[0, 1, 2, 4], [0, 1, 3, 4], [0, 2, 3, 4], [1, 2, 3, 4]]}))
    write("b.json", json.dumps({"vertices": corners[:4], "simplices": [[0, 1, 2, 3]]}))
    view = "--color teal --eye 2,3,-6 --target 0,0,0 --line-width 8"
    assert abs(picture("a.json", view) - picture("b.json", view)).max() < 60


@pytest.mark.parametrize("options", ["--frames 3 -o a.gif", "--frames 3 -o %d.png", "--panels 2x1 -o a.png"])
def test_a_film_that_is_blank_throughout_says_so(options):
    assert "in every frame" in run("cube --cut z=2..3 --size 32", options).stderr
    assert not run("cube --cut z=0..3 --size 32", options).stderr


def test_a_ring_with_holes_in_its_faces_has_the_boundary_of_a_torus():
    squares = [[x * size, y * size] for size in (2, 1) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
    edges = [[first + k, first + (k + 1) % 4] for first in (0, 4) for k in range(4)]
    write_lattice("a.json", squares, [edges, [list(range(8))]])
    assert infos(['prism("a.json")'])[0]["boundary_euler"] == 0
    assert infos([CASES / "hollow-cube.off"])[0]["boundary_euler"] == 4


@pytest.mark.parametrize("cuts, word", [(1, "edge"), (2, "face"), (3, "cell")])
def test_advice_on_labels_works(cuts, word):
    view = f"cube(6) --cuts {cuts} --size 64 -o a.png"
    assert f"--label {word}" in run(view, "--label vertex").stderr and not run(view, "--label", word).stderr


@pytest.mark.parametrize("shape, option", [("pentagon", "--fov 30"), ("tesseract --cuts 1", "--fov 4=50"), ("cube --cuts 1", "--cull back"), ("square", "--project stereo")])
def test_an_option_with_nothing_to_act_on_is_a_warning(shape, option):
    assert "does nothing" in run(shape, option, "--size 256 -o a.png").stderr
    assert (load("a.png") == picture(shape)).all()


def test_panels_of_a_whole_sweep_leave_out_its_ends():
    run("tesseract --first vertex --cut w=min..max --panels 3x1 --caption {cut} -o a.svg")
    assert re.findall(r">w = (\S+)<", Path("a.svg").read_text()) == ["\u22120.5", "0", "0.5"]


@pytest.mark.parametrize("name", ["2_21", "demicube(7)", "rectified-6-simplex"])
def test_a_uniform_polytope_from_a_file_has_its_coxeter_plane(name):
    def radii(shape):
        run(shape, "--project coxeter -o a.obj")
        points = np.array([line.split()[1:4] for line in Path("a.obj").read_text().splitlines() if line.startswith("v ")], float)
        return np.sort(np.linalg.norm(points - points.mean(axis=0), axis=1))

    run(f"rotate({name},xw=20,x2x6=33) -o a.csv")
    assert radii("a.csv") == pytest.approx(radii(name), abs=1e-4)


def test_data_whose_columns_go_together_is_no_line():
    write("a.txt", "".join(f"{t} {t**2} {t**3} {t**4}\n" for t in range(10, 18)))
    assert np.linalg.cond(np.cov(np.nonzero(coverage("a.txt") > 0.5))) < 9


def test_a_crease_is_sharp():
    cylinder = "--implicit max(x^2+y^2,z^2)=0.9"
    angles = np.linspace(0, 2 * np.pi, 100)
    rim = 0.9**0.5 * np.c_[np.cos(angles), np.sin(angles), np.ones(100)]
    points = lattice(cylinder)[0]
    assert cKDTree(points[abs(np.hypot(*points[:, :2].T) - 0.9**0.5) + abs(points[:, 2] - 0.9**0.5) < 0.01]).query(rim)[0].max() < 0.12
    assert volume(cylinder) == pytest.approx(6 * np.pi * 0.9, rel=0.005)


def test_a_film_of_two_shapes_with_a_moving_region_is_cut():
    film = frames(["x,y,z,w>=0, x+y+z+w<=1..2"], "--with cube --cut x4+x2=0.1", count=3)
    assert all(frame.std() > 4 for frame in film)


def test_the_facets_of_an_unbounded_section_run_to_the_box():
    """The section is a strip of width 0.1 from x = 0 to 1, so its sides are two long lines and a short one."""
    run(["x,y,z>=0"], "--only facet --cut y+z=0.1 --box -1..1 --style wire --background transparent --size 200 -o a.png")
    assert 0.005 < (load("a.png")[..., 3] > 128).mean() < 0.1


def test_the_end_of_a_thin_turned_table_is_one_vertex():
    assert counts(CASES / "mixed-units.csv", "--first facet:x>0 --cut x1=max") == [1]
