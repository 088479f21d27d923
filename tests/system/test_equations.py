"""Formulas, the equations of cuts, and the meshes of implicit equations."""

import math

import numpy as np
import pytest
from support import CASES, counts, infos, is_closed, lattice, refusal, run, volume


@pytest.mark.parametrize(
    "formula, value",
    [
        ("pow(2,-3)", 0.125),
        ("ceil(-1.5)+round(2.5)", 2),
        ("mod(-1,3)", 2),
        ("hypot(1,2,2)", 3),
        ("cbrt(-8)", -2),
        ("-2^2", -4),
        ("2^3^2/128", 4),
        ("2**-1", 0.5),
        ("1/2pi", math.pi / 2),
        ("(1+1)(2+.5e0)", 5),
        ("avg(1,2,6)+sum(1,1)-max(1,4,2)", 1),
        ("1<2&&2<=2?3:4", 3),
        ("LOG(e)+log10(100)", 3),
    ],
)
def test_a_formula_has_its_value(formula, value):
    """The point at which the line y = VALUE x meets x = 1 is the value."""
    (point,) = lattice("--implicit x=1 --implicit", [f"y-({formula})*x==0"], "--box 0..3,-9..9")[0]
    assert point[1] == pytest.approx(value)


@pytest.mark.parametrize(
    "formula, cause",
    [("sin(1,2)", "one argument"), ("foo(1)", 'no function "foo"'), ("2*", "ends before"), ("1,5", "with a point"), ("2 3", "needs a sign")],
)
def test_a_faulty_formula_is_named(formula, cause):
    assert cause in refusal("cube --info --cut", [f"z={formula}"], status=2)


def test_a_long_formula_is_read_or_refused_whole():
    formula = (CASES / "long-formula.txt").read_text().strip()
    assert "ndview: " in refusal("--info --implicit", [formula + "+)"], status=2)
    assert counts("cube --cut", ["z=" + "0.0001+" * 4999 + "0.0001"]) == [4, 4, 1]


def test_moving_the_constant_of_a_cut_changes_no_bit():
    ways = ["0.1x+0.2y+0.1=0.3-0.7z", "0.1x+0.2y+0.7z=0.2", "0.1x+0.2y+0.7z+0.1=0.3", "0.2=0.1x+0.2y+0.7z", "0.1x+0.2y+0.7z+1e9=1000000000.2"]
    assert len({run("cube --cut", way, "-o - --output-format json").stdout for way in ways}) == 1


@pytest.mark.parametrize("cut", ["x*y=0", "abs(x)=0.2", "min(x,1)=2", "x^2=x", "1/x=1", "x+1e-12*y^2=0", "floor(x+5)=0", "x=(y>0?1:2)"])
def test_a_cut_that_is_not_linear_is_refused(cut):
    assert "must be linear" in refusal("tesseract --info --cut", cut, status=2)


@pytest.mark.parametrize(
    "equation, grid, measure, within",
    [
        ("z=sqrt(1-x^2-y^2)", 100, 2 * math.pi, 0.004),
        ("y=sqrt(4-x^2)", 400, 2 * math.pi, 0.001),
        ("(x-1000)^2+(y+50)^2+z^2=0.01", 60, 0.04 * math.pi, 0.002),
        ("x^2+y^2+z^2=6371000^2", 60, 4 * math.pi * 6371000**2, 0.002),
        ("x^2+y^2=1e-6", 200, 2e-3 * math.pi, 0.001),
        ("(hypot(x,y)-5)^2+z^2=1", 100, 20 * math.pi**2, 0.002),
        ("cbrt(x^2+y^2-4)=0", 400, 4 * math.pi, 0.03),
    ],
)
def test_a_bounded_surface_is_found_and_meshed_whole(equation, grid, measure, within):
    assert volume("--implicit", equation, "--grid", grid) == pytest.approx(measure, rel=within)
    assert not run("--implicit", equation, "--info").stderr


@pytest.mark.parametrize(
    "equation, measure",
    [
        ("(x+y)^2/20000+(x-y)^2/2=1", 400.1),
        ("(hypot(x,y)-20)^2+z^2=1", 80 * math.pi**2),
        ("min(x^2+y^2+z^2,(x-50)^2+y^2+z^2)=1", 8 * math.pi),
        ("y=sqrt(4-(x-10)^2)", 2 * math.pi),
        ("z=sqrt(1-(x-5)^2-y^2)", 2 * math.pi),
    ],
)
def test_thin_and_distant_surfaces_need_no_box_or_grid(equation, measure):
    assert volume("--implicit", equation) == pytest.approx(measure, rel=0.05)


@pytest.mark.parametrize("equations", ["--implicit x^2/900+y^2+100z^2=1", "--implicit x^2+y^2=9 --implicit z^2+w^2=4", "--implicit x^8+y^8+z^8=7"])
def test_a_closed_surface_of_any_proportions_stays_closed(equations):
    assert is_closed(lattice(equations)[1])


@pytest.mark.parametrize("equations", ["--implicit z=x*y", "--implicit x+y=100", "--implicit y=floor(x)", "--implicit x^2+y^2=1 --box -0.9..2"])
def test_one_that_runs_out_of_the_box_says_so(equations):
    assert "run out of --box" in run(equations, "--info").stderr


def test_one_that_only_touches_the_box_does_not():
    assert not run("--implicit x^2+y^2+z^2=1 --box -1..1 --info").stderr


@pytest.mark.parametrize("formula, function, pieces", [("tan(x)", np.tan, 3), ("1/x", np.reciprocal, 2), ("mod(x,2)", lambda x: x % 2, 4)])
@pytest.mark.parametrize("grid", [200, 201])
def test_poles_and_jumps_are_not_zeros(formula, function, pieces, grid):
    equation = f"--implicit y={formula} --box -3.9..3.9,-4..4 --grid {grid}"
    points = lattice(equation)[0]
    assert np.allclose(points[:, 1], function(points[:, 0]), atol=0.1)
    assert infos(equation)[0]["euler"] == pieces


def test_a_formula_that_is_undefined_at_one_point_leaves_no_hole():
    (info,) = infos("--implicit z=sin(hypot(x,y))/hypot(x,y) --box -6..6,-6..6,-1..2")
    assert info["euler"] == 1


@pytest.mark.parametrize(
    "formula",
    [
        "x^3-y^2+z^5*x-0.1",
        "sin(5x)*cos(4y)+sin(3z)-0.3",
        "sqrt(1-x^2-y^2)-abs(z)-0.2",
        "1/(x-0.31)+y^-2-4z-6",
        "max(abs(x),cosh(y)-1,hypot(y,z))-0.6",
        "exp(-3x)*log(y+1.2)-tanh(z)^2+2^x-1",
        "-min(x,y)^4+floor(3z)/9+atan(x*z)",
    ],
)
def test_passing_over_parts_of_the_grid_loses_nothing(formula):
    """No range is known for a choice, so with one every point of the grid is sampled."""
    pruned, whole = (infos("--implicit", [text], "--box -1..1 --grid 70 --measure")[0] for text in (formula, f"1 ? {formula} : 0"))
    assert pruned["counts"] == whole["counts"] and pruned["volume"] == pytest.approx(whole["volume"], rel=1e-9)
