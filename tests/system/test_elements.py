"""Choosing elements, and what highlighting, hiding and showing them alone do to a picture."""

import itertools
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from support import RENDERERS, STYLES, coverage, lattice, picture, refusal, run, write

RED, LIME = (255, 0, 0), (0, 255, 0)


def listed(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def numbers(*arguments):
    return [element["number"] for element in listed(*arguments)]


def share_of(image, color):
    """The share of the pixels in which that primary outweighs the other two."""
    own = int(np.argmax(color))
    return (image[..., own] - np.delete(image[..., :3], own, axis=2).max(axis=2) > 40).mean()


def marks(*arguments):
    root = ElementTree.fromstring(run(*arguments, "-o - --output-format svg").stdout)
    return {
        (group.get("class"), int(mark.get("data-rank")), int(mark.get("data-number")))
        for group in root.iter("{http://www.w3.org/2000/svg}g")
        for mark in group
        if mark.get("data-rank")
    }


@pytest.mark.parametrize(
    "shape, elements, count",
    [
        ("120-cell", "around:cell:0", 13),
        ("120-cell", "around:cell:77", 13),
        ("120-cell", "ring:0", 10),
        ("120-cell", "ring:119", 10),
        ("24-cell", "ring:0", 6),
        ("tesseract", "ring:3", 4),
        ("cube", "ring:0", 4),
        ("600-cell", "around:vertex:5", 20),
        ("600-cell", "around:edge:9", 5),
        ("600-cell", "around:cell:0", 5),
        ("120-cell", "cell:w>0", 45),  # its layers have 1, 12, 20 and 12 cells above the 30 of the equator
        ("120-cell", "cell:w>=0", 75),
        ("truncated-tesseract", "type:1", 16),
        ("truncated-tesseract", "type:2", 8),
        ("cube(6)", "rank5", 12),
        ("cube(6)", "facet", 12),
        ("cube(6)", "cell:0..9,20", 11),
    ],
)
def test_selections_have_their_known_sizes(shape, elements, count):
    assert len(numbers(shape, "--elements", elements)) == count


def test_a_ring_lies_on_a_great_circle():
    centers = np.array([cell["center"] for cell in listed("120-cell --elements ring:7")])
    assert np.linalg.matrix_rank(centers, tol=1e-9) == 2


def test_a_span_is_the_face_of_the_coordinates_that_its_vertices_share():
    points, _ = lattice("tesseract")
    for chosen in list(itertools.combinations(range(16), 3))[::23]:
        (span,) = listed("tesseract --elements", "span:" + ",".join(map(str, chosen)))
        fixed = np.ptp(points[list(chosen)], axis=0) == 0
        assert span["vertices"] == np.flatnonzero((points[:, fixed] == points[chosen[0], fixed]).all(axis=1)).tolist()
        assert span["rank"] == 4 - fixed.sum() and np.allclose(span["center"], points[span["vertices"]].mean(axis=0))


def test_an_inequality_is_in_the_turned_axes():
    assert numbers("tesseract --rotate xw=90 --elements cell:w>0.4") == numbers("tesseract --elements cell:x>0.4")


def test_vertices_answer_to_their_names():
    table = write("a.csv", "name,x,y\nA,0,0\nB b,2,0\ninner,1,1\nC,2,2\nD,0,2\n")
    assert [edge["vertices"] for edge in listed(table, "--elements", ["path:A,B b"])] == [[0, 1]]
    assert "inside the hull" in refusal(table, "--elements vertex:inner -q", status=2)


@pytest.mark.parametrize("option", ["--highlight", "--only", "--hide", "--first", "--label", "--elements"])
def test_every_option_refuses_bad_elements_alike(option):
    for elements, message in (("face:6", "from 0 to 5"), ("path:0,7", "no edge joins"), ("fase:1", "did you mean 'face'"), ("rank5", "top rank is 3")):
        assert message in refusal("cube", option, elements, "-o a.png", status=2)


def test_first_turns_the_chosen_element_onto_the_last_axis():
    (cell,) = listed("24-cell --first cell:17 --elements cell:17")
    assert cell["center"] == pytest.approx([0, 0, 0, 0.5**0.5], abs=1e-12)


@pytest.mark.parametrize("renderer", RENDERERS)
@pytest.mark.parametrize("style", STYLES)
def test_a_face_and_a_path_show_together_in_every_style_from_either_side(style, renderer):
    for face in listed("cube --elements face")[::5]:
        image = picture("cube --color gray --style", style, "--renderer", renderer, f"--highlight face:{face['number']}=00ff00 --highlight edge:0,11=ff0000")
        assert share_of(image, LIME) > 0.02 and share_of(image, RED) > 0.001


def test_a_highlight_follows_its_cell_into_a_section():
    (cell,) = numbers("tesseract --elements cell:z>0.4")
    view = "tesseract --cut w=0.1 --eye 0,0,4 --target 0,0,0 --highlight"
    assert picture(view, f"cell:{cell}=ff0000")[128, 128, 1] < 40
    assert ("highlights", 3, cell) in marks(view, f"cell:{cell}")


def test_only_and_hide_draw_what_they_should():
    edges = {number for _, rank, number in marks("120-cell --style wire --only around:cell:0") if rank == 1}
    assert len(edges) == 30 + 20 + 60 + 60 + 60  # its own, those that leave it, and three more layers of its 12 neighbours
    assert {number for _, rank, number in marks("cube --style wire --hide edge:2,5") if rank == 1} == set(range(12)) - {2, 5}


def test_a_ghost_shows_the_rest_faintly():
    kinds = [kind for kind, rank, _ in marks("tesseract --style wire --only cell:0 --ghost") if rank == 1]
    assert (kinds.count("edges"), kinds.count("guides")) == (12, 20)


def test_a_solid_shows_its_edges_colours():
    shape = write("a.off", "OFF\n3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 0.5 0.5 0.5\n2 0 1 1.0 0.0 0.0\n")
    assert share_of(picture(shape, "--style solid"), RED) > 0.002


@pytest.mark.parametrize("renderer", RENDERERS)
def test_a_files_alpha_is_obeyed_by_default(renderer):
    shape = write("a.off", "OFF\n4 2 0\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 1.0 0.0 0.0 0.4\n3 0 2 3 0.0 0.0 1.0 1.0\n")
    drawn = coverage(shape, "--eye 0.5,0.5,2 --target 0.5,0.5,0 --renderer", renderer)
    assert drawn[150, 150] == pytest.approx(0.4, abs=0.01) and drawn[100, 100] == 1


def test_a_coloured_cell_keeps_its_faces_among_transparent_neighbours():
    lines = run("tesseract -o - --output-format off").stdout.decode().splitlines()
    lines[-8:] = [line + (" 1.0 0.0 0.0 1.0" if place == 5 else " 0.0 0.0 1.0 0.0") for place, line in enumerate(lines[-8:])]
    view = "--style solid --edges none --eye 0,0,0,2 --eye 1,2,5 --target 0,0,0"
    alone = coverage("tesseract --only cell:5", view)
    assert alone.mean() > 0.02 and abs(coverage(write("a.off", "\n".join(lines)), view) - alone).mean() < 0.002


def test_translucent_faces_still_dash_the_edges_behind_them():
    assert sum(kind == "hidden" for kind, _, _ in marks("cube --opacity 0.4 --edges all")) == 3
