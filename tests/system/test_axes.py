"""A column's name means its axis, wherever an axis can be named."""

import itertools
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from support import CASES, ROOT, counts, infos, lattice, picture, refusal, run, volume, write, write_scene

SIDES = [2, 3, 5, 7]
HEADERS = [["u", "v", "w", "x"], ["y", "x", "t", "e"], ["price", "unit weight", "Größe", "x1"], ["W", "T", "z", "depth"]]


def box(header, name="a.csv", sides=SIDES):
    corners = itertools.product(*[(0, side) for side in sides])
    return write(name, "".join(",".join(map(str, row)) + "\n" for row in [header, *corners]))


def plain():
    return box(["x", "y", "z", "w"], "plain.csv")


def table(*arguments):
    header, *rows = run(*arguments, "-o - --output-format csv").stdout.decode().splitlines()
    return header.split(","), np.array([row.split(",") for row in rows], dtype=float)


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("axis", range(4))
def test_a_cut_at_a_name_takes_that_column(header, axis):
    for cut in [f"{header[axis]}=1", f"1={header[axis]}", f"2*{header[axis]}-1=1"]:
        assert volume(box(header), ["--cut", cut]) == pytest.approx(np.prod(SIDES) / SIDES[axis])
    assert table(box(header), ["--cut", f"{header[axis]}=1"])[0] == header[:axis] + header[axis + 1 :]


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("options", ["--cut|{0}={2}", "--cut|{1}+2*{3}=min..max", "--rotate|{0}/{3}=30|--cut|{3}=1", "--spin|{2}/{1}|--cuts|1"])
def test_names_do_what_the_letters_of_their_places_would(header, options):
    named, lettered = (options.format(*names).split("|") for names in (header, "xyzw"))
    assert infos(box(header), named, "--measure --frames 3") == infos(plain(), lettered, "--measure --frames 3")


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("options", ["--color-by|{3}", "--highlight|vertex:{0}>{1}", "--hide|facet:{2}>4|--style|solid"])
def test_names_choose_colours_and_elements(header, options):
    named, lettered = (options.format(*names).split("|") for names in (header, "xyzw"))
    assert (picture(box(header), named, size=96) == picture(plain(), lettered, size=96)).all()


def test_two_short_names_make_a_plane():
    header = ["y", "x", "t", "e"]
    assert np.allclose(lattice(box(header), "--rotate xt=30")[0], lattice(plain(), "--rotate yz=30")[0])
    assert "y, x, t, e" in refusal(box(header), "--rotate xq=30 --info", status=2)


def test_an_oblique_section_is_a_table_in_the_whole_space():
    header, points = table([CASES / "uvw.csv"], "--cut u=w")
    assert header == ["u", "v", "w"] and sorted(points.tolist()) == [[0, 0, 0], [0, 5, 0], [2, 0, 2], [2, 5, 2]]
    header, points = table("tesseract --cut x+y+z+w=0")
    assert header == list("xyzw") and np.allclose(points.sum(axis=1), 0)


def test_no_column_is_headed_by_another_axis():
    assert table("tesseract --cut y=0")[0] == ["x", "z", "w"]
    assert table(box(["price", "x", "mass", "age"]), "--rotate price/mass=30")[0] == ["x1", "x", "z", "age"]


@pytest.mark.parametrize("version", [{"version": 1}, {}])
def test_a_scene_of_the_first_version_keeps_the_axes_that_it_meant(version):
    scene = {"shape": box(HEADERS[0])[0], "cut": "w=1", **version}
    old = write("old.scene.json", json.dumps(scene))
    assert volume(old) == pytest.approx(2 * 3 * 5)
    run(old, "-o again.scene.json")
    assert json.loads(Path("again.scene.json").read_text())["version"] == 2 and volume("again.scene.json") == pytest.approx(2 * 3 * 5)
    assert volume(write_scene(shape="a.csv", cut="w=1")) == pytest.approx(2 * 3 * 7)


def test_the_letters_can_be_kept():
    header = ["y", "x", "t", "price"]
    assert volume(box(header), "--keep-letters --cut x=1") == pytest.approx(3 * 5 * 7)
    assert volume(box(header), "--keep-letters --cut price=1") == pytest.approx(2 * 3 * 5)
    assert [len(info["counts"]) for info in infos(box(header), "--keep-letters --cut t=1+10*t --frames 2")] == [4, 0]


def test_the_command_in_a_picture_keeps_the_axes_that_it_meant():
    shutil.copy(CASES / "phase.csv", ".")
    stored = run([ROOT / "tests/stored/letters-1.png"], "--info").stdout.decode().split()
    assert volume(stored[1:]) == volume("phase.csv --cut x6=1") != volume("phase.csv --cut x4=1")
    run("phase.csv --cut u=1 --size 32 -o a.png")
    assert run("a.png --info").stdout == b"ndview phase.csv --cut u=1 --size 32\n"
    assert counts("phase.csv --cut u=1") == [32, 80, 80, 40, 10, 1]
