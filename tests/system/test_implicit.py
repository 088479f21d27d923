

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
