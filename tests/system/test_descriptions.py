"""What comes of working a shape out last: it stays unbounded, keeps its traits, and is cut before it is built."""

import shlex

import numpy as np
import pytest
from support import CASES, ROOT, counts, infos, is_cut_unbuilt, picture, refusal, run, volume, write


@pytest.mark.parametrize("level", [0.01, 2, 5000])
def test_a_bounded_section_of_an_unbounded_region_is_whole(level):
    result = run(["x,y,z>=0"], f"--cut x+y+z={level} --info")
    assert not result.stderr and volume(["x,y,z>=0"], f"--cut x+y+z={level}") == pytest.approx(3**0.5 / 2 * level**2)


def test_the_walls_of_the_box_reach_no_file():
    for shape in ("x,y,z>=0", 'scale("x,y,z>=0",2)', '"x,y,z>=0"+cube'):
        rows = run([shape], "-o - --output-format ine").stdout.decode().split("begin")[1].split()
        assert rows[:2] == ["3", "4"]
    write("a.ext", run(["x,y,z>=1"], "-o - --output-format ext").stdout)
    assert volume("a.ext --cut x+y+z=5") == pytest.approx(2 * 3**0.5)


def test_a_sweep_without_an_end_runs_over_the_box_and_says_so():
    region = ["x+y>=2, x+3y>=3, x>=0, y>=0"]
    assert "--box" in refusal(region, "--cut 2x+3y=max --info", status=2)
    assert counts(region, "--cut 2x+3y=max --box 0..9") == counts(region, "--cut 2x+3y=min") == [1]
    assert "no bound" in run(region, "--cut 2x+3y=min..max --frames 3 --info").stderr


@pytest.mark.parametrize("operation", ["scale({},1)", "move({},0)", "rotate({},xy=0)"])
@pytest.mark.parametrize("shape", ["net(cube)", '"x,y,z>=0"', "cuboctahedron", "compound(cube,octahedron)", "5-cube"])
def test_a_map_that_does_nothing_changes_no_picture(shape, operation):
    assert abs(picture([operation.format(shape)]) - picture([shape.strip('"')])).mean() < 0.05


def test_a_stretched_complex_curve_has_no_mesh_lines():
    curve = "--complex w^2=z^3-z --grid 12 --stretch on"
    assert (picture(curve) == picture(curve, "--edges none")).all()


def test_an_unbuilt_shape_has_its_coxeter_plane():
    view = "--cuts 7 --project coxeter"
    assert is_cut_unbuilt("cube(10)", view) and picture("cube(10)", view).std() > 0


@pytest.mark.parametrize(
    "shape, cuts, expected",
    [
        ("cube(20)&cross(20)", 17, 2**0.5 / 3 - 2**0.5 * (1 - 0.5**0.5) ** 3),
        ("move(scale(cube(20),2),1)", 17, 8),
        ("cube(12)+cross(12)", 10, 2 + 2 * 2**0.5),
        ("rotate(cube(20),x1x20=45)", 18, 2**0.5),
        ("cube(12)*cross(12)", 22, 1),
    ],
)
def test_operations_are_cut_unbuilt(shape, cuts, expected):
    assert is_cut_unbuilt(shape, "--cuts", cuts) and volume(shape, "--cuts", cuts) == pytest.approx(expected)


def test_pyramids_and_regions_with_equations_are_cut_unbuilt():
    assert is_cut_unbuilt("birkhoff(5) --cuts 13") and infos("birkhoff(5) --cuts 13")[0]["boundary_euler"] == 2
    pyramid = ["pyramid(cube(18))", *(f"--cut=x{axis}=0" for axis in range(18, 2, -1))]
    assert is_cut_unbuilt(pyramid) and counts(pyramid) == [5, 8, 5, 1]
    axes = [f"x{axis}" for axis in range(1, 25)]
    simplex = [f"{','.join(axes)}>=0, {'+'.join(axes)}=1", "--cuts", "21"]
    assert volume(simplex) == pytest.approx(3**0.5 / 2)


def test_a_polar_of_points_is_cut_as_rows():
    assert is_cut_unbuilt([f'polar("{CASES / "e8-roots.txt"}")'], "--cuts 5")


def test_equations_are_cut_before_they_are_meshed():
    sphere = "--implicit x^2+y^2+z^2+w^2+v^2+u^2=1 --cut u=0.6 --cut v=0 --cut w=0"
    assert is_cut_unbuilt(sphere) and volume(sphere) == pytest.approx(4 * np.pi * 0.64, rel=0.02)


def test_a_mesh_past_the_limit_is_refused_before_the_work():
    assert "coarser --grid" in refusal("--implicit x^2+y^2+z^2=1 --grid 2000 --info", status=1)


def test_a_cross_polytope_stands_on_its_vertex_and_an_orthoplex_on_its_facet():
    assert counts("cross(4) --cut w=max") == [1] and counts("orthoplex(4) --cut w=max") == [4, 6, 4, 1]


def test_what_was_stored_keeps_the_way_that_its_cross_polytope_stood():
    stored = ROOT / "tests/stored"
    command = shlex.split(run([stored / "cross-1.png"], "--info").stdout.decode())
    assert counts(command[1:]) == counts("--scene", [stored / "cross-1.scene.json"]) == [4, 6, 4, 1]
    run("cross(4) --cut w=max -o a.png")
    assert counts(shlex.split(run("a.png --info").stdout.decode())[1:]) == [1]


def test_a_stored_scene_of_version_2_opens_whole():
    film = infos("--scene", [ROOT / "tests/stored/blend-2.scene.json"], "--frames 3 --measure")
    assert [info["volume"] for info in film] == pytest.approx([2**0.5 / 3 * size**3 for size in (1, 2, 3)])


def test_a_compound_with_an_unbounded_part_can_be_mapped():
    compound = 'compound("x,y,z>=0",cube)'
    assert counts([f"move({compound},0)"], "--cut z=0.2") == counts([compound], "--cut z=0.2") == [8, 8, 2]


def test_a_file_of_inequalities_takes_the_names_of_each_shape_that_it_meets():
    write("ab.csv", "a,b\n0,0\n2,0\n0,1\n2,1\n")
    write("ba.csv", "b,a\n0,0\n3,0\n0,1\n3,1\n")
    write("r.txt", "0*x+a<=0.5\n")
    assert volume(['("ab.csv" & "r.txt") * ("ba.csv" & "r.txt")']) == pytest.approx(0.5 * 1.5)


@pytest.mark.parametrize(
    "equation, cuts, radius",
    [
        ("x^2+y^2+z^2+w^2+v^2+u^2+x7^2+x8^2=100", "--cuts 5", 10),
        ("(x-50)^2+y^2+z^2+w^2+(v-7)^2=1", "--rotate xv=90 --cut v=50 --cut w=0", 1),
        ("x^2+y^2+z^2-w^2-v^2=1", "--cut v=2 --cut w=2", 3),
        ("x^2+y^2+z^2+w^2+v^2=1", "--cut v=0.99 --cut w=0", 0.0199**0.5),
        ("x^2+y^2+z^2+w^2+v^2+u^2=4", "--cut u=max/2 --cut v=0 --cut w=0", 3**0.5),
    ],
)
def test_a_bounded_section_of_equations_is_whole_wherever_it_lies(equation, cuts, radius):
    (info,) = infos("--implicit", equation, cuts, "--measure")
    assert info["euler"] == 2 and info["volume"] == pytest.approx(4 * np.pi * radius**2, rel=0.03)
