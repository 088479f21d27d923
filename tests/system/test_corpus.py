"""Files that other programs wrote, read where they lie."""

import os
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from support import ROOT, counts, coverage, infos, is_closed, lattice, picture, run, write_lattice

CORPUS = Path(os.environ.get("NDVIEW_CORPUS", ROOT.parent / "shared/corpus"))
if not CORPUS.is_dir():
    pytest.skip(f"the corpus suite: there is no {CORPUS}", allow_module_level=True)

ROWS = [line.split("\t") for line in (CORPUS / "expected.tsv").read_text().split("\n")[1:] if line]
FILES = sorted(str(path.relative_to(CORPUS)) for path in CORPUS.glob("*/*") if path.suffix in ".ndp .pol .off .ine .ext .txt".split())

POLYCHORA = {
    "3,3,3": "pentachoron",
    "4,3,3": "tesseract",
    "3,3,4": "hexadecachoron",
    "3,4,3": "icositetrachoron",
    "5,3,3": "hecatonicosachoron",
    "3,3,5": "hexacosichoron",
    "3,5,5/2": "icosahedral-hecatonicosachoron",
    "5/2,5,3": "stellated-hecatonicosachoron",
    "5,5/2,5": "great-hecatonicosachoron",
    "5,3,5/2": "grand-hecatonicosachoron",
    "5/2,3,5": "great-stellated-hecatonicosachoron",
    "5/2,5,5/2": "grand-stellated-hecatonicosachoron",
    "5,5/2,3": "great-grand-hecatonicosachoron",
    "3,5/2,5": "great-icosahedral-hecatonicosachoron",
    "3,3,5/2": "grand-hexacosichoron",
    "5/2,3,3": "great-grand-stellated-hecatonicosachoron",
}


@pytest.mark.parametrize("file, options, expected", ROWS)
def test_counts_are_those_of_an_independent_program(file, options, expected):
    assert counts(CORPUS / file, options) == [int(count) for count in expected.split()]


@pytest.mark.parametrize("file", FILES)
def test_every_file_draws_or_says_that_it_is_empty_and_is_recognised_in_a_pipe(file):
    result = run(CORPUS / file, "--json")
    assert run("- --json", input=(CORPUS / file).read_bytes()).stdout == result.stdout
    assert coverage(CORPUS / file, size=64).any() != ("is empty" in result.stderr)


@pytest.mark.parametrize("file", ["sampleh1.ine", "samplev1.ext", "nonfull.ine"])
def test_unbounded_polyhedra_say_so(file):
    assert "unbounded" in run(CORPUS / "cddlib" / file, "--info").stderr


def test_an_open_body_is_left_out_under_one_warning():
    path = CORPUS / "truengine/hypercubeIn5Space.ndp"
    (warning,) = run(path, "--info").stderr.splitlines()
    assert f":{len(path.read_text().rstrip().splitlines())}: left out 1 " in warning


@pytest.mark.parametrize("symbol, name", POLYCHORA.items())
def test_regular_polychora_match_miratope_up_to_scale(symbol, name):
    def describe(shape):
        points, elements = lattice(shape)
        edge = np.linalg.norm(np.subtract(*points[elements[0][0]]))
        return [(len(rank), len(rank[0])) for rank in elements], np.sort(pdist(points)) / edge

    ours, theirs = describe(symbol), describe(CORPUS / f"miratope/{name}.off")
    assert ours[0] == theirs[0]
    assert np.allclose(ours[1], theirs[1], atol=1e-9)


@pytest.mark.parametrize("file", ["torus4_1.pol", "hypersphere.pol"])
@pytest.mark.parametrize("turn", ["xw=0", "xw=31,yw=17"])
def test_no_frame_of_a_sweep_has_a_false_hole(file, turn):
    """A section's border must come from the section of the mesh's own border."""
    points, (edges, faces, cells) = lattice(CORPUS / "truengine" / file, "--rotate", turn)
    border = [faces[face] for face in np.flatnonzero(np.bincount(np.concatenate(cells)) % 2)]
    sweep = f"--cut w={points[:, 3].min() + 0.01}..{points[:, 3].max() - 0.01} --frames 40"
    run(CORPUS / "truengine" / file, "--rotate", turn, sweep, "-o %d.json")
    for frame, info in enumerate(infos(write_lattice("border.json", points, [edges, border]), sweep)):
        section_faces = lattice(f"{frame}.json")[1][1]
        assert (np.bincount(np.concatenate(section_faces)) % 2).sum() <= sum(info["counts"][1:])


def test_every_section_of_the_hypersphere_is_one_sphere():
    sweep = infos(CORPUS / "truengine/hypersphere.pol", "--rotate xw=31,yw=17 --cut w=-0.9..0.9 --frames 50")
    assert {info["euler"] for info in sweep} == {2}
    assert is_closed(lattice(CORPUS / "truengine/hypersphere.pol")[1])


def test_a_flat_cube_is_not_seen_edge_on():
    seen = [coverage(CORPUS / "truengine" / file, "--style solid").mean() for file in ("cubeIn4Space.ndp", "cube.ndp")]
    assert seen[0] == pytest.approx(seen[1], rel=0.1)


@pytest.mark.parametrize("model, texture", [("crate", "crate"), ("floor", "goober"), ("spike", None), ("triangle", None)])
def test_smolsoft3d_models_look_alike_in_both_renderers(model, texture):
    folder = CORPUS / "smolsoft3d"
    options = [folder / f"{model}.txt", *(["--texture", folder / f"{texture}.png"] if texture else [])]
    gl, cpu = (picture(options, "--renderer", renderer) for renderer in ("gl", "cpu"))
    assert abs(gl - cpu).mean() < 0.5 and len(np.unique(cpu.reshape(-1, 3), axis=0)) > 50


@pytest.mark.parametrize("name", sorted(path.stem for path in (CORPUS / "miratope").glob("*.off") if path.stem not in ("comments", "point")))
def test_a_file_of_miratope_is_the_shape_of_its_name(name):
    file = CORPUS / f"miratope/{name}.off"
    theirs, ours = (np.sort(pdist(lattice(shape)[0])) for shape in (file, name))
    rank = max(lattice(name)[0].shape[1], 2)
    assert counts(file)[:rank] == counts(name)[:rank] and np.allclose(theirs / theirs[-1], ours / ours[-1], atol=1e-5)
