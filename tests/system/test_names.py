"""Shapes by name and by diagram, against published counts and circumradii."""

from math import comb, sqrt

import numpy as np
import pytest
from support import counts, infos, lattice, refusal, run

R2, R5 = sqrt(2), sqrt(5)
PHI = (1 + R5) / 2

# From Coxeter's "Regular Polytopes" and Klitzing's tables, for edges of length 1.
POLYHEDRA = [
    ("tetrahedron", "tet", [4, 6, 4], sqrt(3 / 8)),
    ("cube", "cube", [8, 12, 6], sqrt(3 / 4)),
    ("octahedron", "oct", [6, 12, 8], sqrt(1 / 2)),
    ("dodecahedron", "doe", [20, 30, 12], sqrt((9 + 3 * R5) / 8)),
    ("icosahedron", "ike", [12, 30, 20], sqrt((5 + R5) / 8)),
    ("truncated-tetrahedron", "tut", [12, 18, 8], sqrt(11 / 8)),
    ("cuboctahedron", "co", [12, 24, 14], 1),
    ("truncated-cube", "tic", [24, 36, 14], sqrt(7 + 4 * R2) / 2),
    ("truncated-octahedron", "toe", [24, 36, 14], sqrt(5 / 2)),
    ("cantellated-cube", "sirco", [24, 48, 26], sqrt(5 + 2 * R2) / 2),
    ("cantitruncated-cube", "girco", [48, 72, 26], sqrt(13 + 6 * R2) / 2),
    ("snub-cube", "snic", [24, 60, 38], 1.3437134),
    ("rectified-icosahedron", "id", [30, 60, 32], PHI),
    ("truncated-dodecahedron", "tid", [60, 90, 32], sqrt((37 + 15 * R5) / 8)),
    ("truncated-icosahedron", "ti", [60, 90, 32], sqrt((29 + 9 * R5) / 8)),
    ("rhombicosidodecahedron", "srid", [60, 120, 62], sqrt(11 + 4 * R5) / 2),
    ("omnitruncated-dodecahedron", "grid", [120, 180, 62], sqrt(31 + 12 * R5) / 2),
    ("snub-dodecahedron", "snid", [60, 150, 92], 2.1558374),
]
POLYCHORA = [
    ("5-cell", "pen", [5, 10, 10, 5], sqrt(2 / 5)),
    ("rectified-5-cell", "rap", [10, 30, 30, 10], sqrt(3 / 5)),
    ("truncated-5-cell", "tip", [20, 40, 30, 10], sqrt(8 / 5)),
    ("cantellated-5-cell", "srip", [30, 90, 80, 20], sqrt(7 / 5)),
    ("runcinated-pentachoron", "spid", [20, 60, 70, 30], 1),
    ("bitruncated-5-cell", "deca", [30, 60, 40, 10], R2),
    ("cantitruncated-5-cell", "grip", [60, 120, 80, 20], sqrt(17 / 5)),
    ("runcitruncated-5-cell", "prip", [60, 150, 120, 30], sqrt(13 / 5)),
    ("omnitruncated-5-cell", "gippid", [120, 240, 150, 30], R5),
    ("tesseract", "tes", [16, 32, 24, 8], 1),
    ("rectified-tesseract", "rit", [32, 96, 88, 24], sqrt(3 / 2)),
    ("truncated-tesseract", "tat", [64, 128, 88, 24], sqrt((5 + 3 * R2) / 2)),
    ("cantellated-tesseract", "srit", [96, 288, 248, 56], sqrt(2 + R2)),
    ("runcinated-tesseract", "sidpith", [64, 192, 208, 80], sqrt((3 + R2) / 2)),
    ("bitruncated-tesseract", "tah", [96, 192, 120, 24], sqrt(9 / 2)),
    ("cantitruncated-tesseract", "grit", [192, 384, 248, 56], sqrt((11 + 5 * R2) / 2)),
    ("runcitruncated-tesseract", "proh", [192, 480, 368, 80], sqrt(4 + 2 * R2)),
    ("omnitruncated-tesseract", "gidpith", [384, 768, 464, 80], sqrt(8 + 3 * R2)),
    ("16-cell", "hex", [8, 24, 32, 16], sqrt(1 / 2)),
    ("truncated-hexadecachoron", "thex", [48, 120, 96, 24], sqrt(5 / 2)),
    ("runcicantellated-tesseract", "prit", [192, 480, 368, 80], sqrt((7 + 3 * R2) / 2)),
    ("rectified-16-cell", "ico", [24, 96, 96, 24], 1),
    ("rectified-24-cell", "rico", [96, 288, 240, 48], sqrt(3)),
    ("truncated-24-cell", "tico", [192, 384, 240, 48], sqrt(7)),
    ("cantellated-24-cell", "srico", [288, 864, 720, 144], sqrt(4 + 2 * R2)),
    ("runcinated-24-cell", "spic", [144, 576, 672, 240], sqrt(2 + R2)),
    ("bitruncated-24-cell", "cont", [288, 576, 336, 48], 2 + R2),
    ("cantitruncated-24-cell", "grico", [576, 1152, 720, 144], sqrt(10 + 6 * R2)),
    ("runcitruncated-24-cell", "prico", [576, 1440, 1104, 240], sqrt(8 + 3 * R2)),
    ("omnitruncated-24-cell", "gippic", [1152, 2304, 1392, 240], sqrt(14 + 9 * R2)),
    ("snub-24-cell", "sadi", [96, 432, 480, 144], PHI),
    ("hecatonicosachoron", "hi", [600, 1200, 720, 120], sqrt(7 + 3 * R5)),
    ("rectified-120-cell", "rahi", [1200, 3600, 3120, 720], sqrt((21 + 9 * R5) / 2)),
    ("truncated-hecatonicosachoron", "thi", [2400, 4800, 3120, 720], sqrt(34 + 15 * R5)),
    ("cantellated-120-cell", "srahi", [3600, 10800, 9120, 1920], sqrt(23 + 10 * R5)),
    ("runcinated-120-cell", "sidpixhi", [2400, 7200, 7440, 2640], 3 + R5),
    ("bitruncated-600-cell", "xhi", [3600, 7200, 4320, 720], sqrt((59 + 25 * R5) / 2)),
    ("cantitruncated-120-cell", "grahi", [7200, 14400, 9120, 1920], sqrt(64 + 28 * R5)),
    ("runcitruncated-120-cell", "prix", [7200, 18000, 13440, 2640], sqrt(48 + 21 * R5)),
    ("runcicantitruncated-120-cell", "gidpixhi", [14400, 28800, 17040, 2640], sqrt(83 + 36 * R5)),
    ("hexacosichoron", "ex", [120, 720, 1200, 600], PHI),
    ("rectified-600-cell", "rox", [720, 3600, 3600, 720], sqrt(5 + 2 * R5)),
    ("truncated-600-cell", "tex", [1440, 4320, 3600, 720], sqrt((23 + 9 * R5) / 2)),
    ("cantellated-600-cell", "srix", [3600, 10800, 8640, 1440], sqrt(19 + 8 * R5)),
    ("cantitruncated-hexacosichoron", "grix", [7200, 14400, 8640, 1440], sqrt(43 + 18 * R5)),
    ("runcitruncated-600-cell", "prahi", [7200, 18000, 13440, 2640], sqrt(35 + 15 * R5)),
    ("grand-antiprism", "gap", [100, 500, 720, 320], PHI),
]
OTHERS = [
    ("small-stellated-dodecahedron", "sissid", [12, 30, 12], sqrt((5 - R5) / 8)),
    ("great-dodecahedron", "gad", [12, 30, 12], sqrt((5 + R5) / 8)),
    ("great-stellated-dodecahedron", "gissid", [20, 30, 12], sqrt((9 - 3 * R5) / 8)),
    ("great-icosahedron", "gike", [12, 30, 20], sqrt((5 - R5) / 8)),
    ("rectified-great-dodecahedron", "did", [30, 60, 24], 1),
    ("rectified-great-icosahedron", "gid", [30, 60, 32], 1 / PHI),
    ("truncated-great-dodecahedron", "tigid", [60, 90, 24], sqrt((17 + 5 * R5) / 8)),
    ("truncated-great-icosahedron", "tiggy", [60, 90, 32], sqrt((29 - 9 * R5) / 8)),
    ("quasitruncated-cube", "quith", [24, 36, 14], sqrt(7 - 4 * R2) / 2),
    ("quasi-cantellated-cube", "querco", [24, 48, 26], sqrt(5 - 2 * R2) / 2),
    ("quasitruncated-tesseract", "quitit", [64, 128, 88, 24], sqrt((5 - 3 * R2) / 2)),
    ("icosahedral-hecatonicosachoron", "fix", [120, 720, 1200, 120], PHI),
    ("stellated-hecatonicosachoron", "sishi", [120, 1200, 720, 120], 1),
    ("great-120-cell", "gohi", [120, 720, 720, 120], PHI),
    ("grand-120-cell", "gahi", [120, 720, 720, 120], PHI),
    ("great-stellated-120-cell", "gishi", [120, 720, 720, 120], 1 / PHI),
    ("grand-stellated-120-cell", "gashi", [120, 720, 720, 120], 1 / PHI),
    ("great-grand-120-cell", "gaghi", [120, 1200, 720, 120], 1),
    ("great-icosahedral-120-cell", "gofix", [120, 720, 1200, 120], 1 / PHI),
    ("grand-hexacosichoron", "gax", [120, 720, 1200, 600], 1 / PHI),
    ("great-grand-stellated-120-cell", "gogishi", [600, 1200, 720, 120], sqrt(7 - 3 * R5)),
    ("rectified-5-simplex", "r{3,3,3,3}", [15, 60, 80, 45, 12], sqrt(2 / 3)),
    ("birectified-hexateron", "2r{3,3,3,3}", [20, 90, 120, 60, 12], sqrt(3 / 4)),
    ("stericated-5-simplex", "t0,4{3,3,3,3}", [30, 120, 210, 180, 62], 1),
    ("demipenteract", "h{4,3,3,3}", [16, 80, 160, 120, 26], sqrt(5 / 8)),
    ("x3o3o3o3o *-d3o", "jak", [27, 216, 720, 1080, 648, 99], sqrt(2 / 3)),
    ("t{3,3,4}", "t_{0,1}{3,3,4}", [48, 120, 96, 24], sqrt(5 / 2)),
    ("rr{4,3}", "x4o3x", [24, 48, 26], sqrt(5 + 2 * R2) / 2),
    ("s{3,4,3}", "s3s3s *b3s", [96, 432, 480, 144], PHI),
    ("sr{5/2,3}", "s5/2s3s", [60, 150, 92], 0.8160807),
    ("sr{5/3,3}", "s3s5/3s", [60, 150, 92], 0.6450202),
    ("s5/2s3s3*a", "s3s3s5/2*a", [60, 180, 112], 1.4581903),
    ("antiprism(4)", "squap", [8, 16, 10], sqrt((4 + R2) / 8)),
    ("antiprism(5/3)", "s2s5/3s", [10, 20, 12], sqrt((5 - R5) / 8)),
    ("s3s4o3x", "x3o4s3s", [288, 1008, 960, 240], sqrt(4 + R5)),
]


@pytest.mark.parametrize("name, other, expected, radius", POLYHEDRA + POLYCHORA + OTHERS)
def test_a_uniform_shape_has_its_published_counts_and_radius(name, other, expected, radius):
    for shape in (name, other):
        (info,) = infos([shape], "--measure")
        assert info["counts"] == [*expected, 1] and info["edge_lengths"] == [pytest.approx(1)]
        assert info["circumradius"] == pytest.approx(radius, abs=1e-7)


def test_the_tables_above_are_whole():
    assert len({(*row[2], round(row[3], 6)) for row in POLYHEDRA}) == 18
    assert len({(*row[2], round(row[3], 6)) for row in POLYCHORA}) == 47


def test_a_snub_says_when_its_edges_cannot_be_equal():
    result = run("s3s3s3s --info")
    assert "equal edges" in result.stderr and counts("s3s3s3s") == [60, 270, 300, 90, 1]
    assert not run("s3s4o3o --info").stderr


@pytest.mark.parametrize("letter, length", [("q", R2), ("f", PHI), ("v", PHI - 1), ("h", sqrt(3)), ("u", 2), ("w", 1 + R2), ("F", PHI**2)])
def test_a_letter_is_an_edge_length(letter, length):
    assert infos(f"{letter}3o5x --measure")[0]["edge_lengths"] == pytest.approx(sorted([1, length]))


def cyclic_facets(n, d):
    return comb(n - (d + 1) // 2, d // 2) + comb(n - d // 2 - 1, (d - 1) // 2)


@pytest.mark.parametrize(
    "shape, expected",
    [
        ("cyclic(7,4)", [7, 21, 28, 14]),
        ("associahedron(2)", [5, 5]),
        ("associahedron(3)", [14, 21, 9]),
        ("associahedron(4)", [42, 84, 56, 14]),
        ("associahedron(5)", [132, 330, 300, 120, 20]),
        ("hypersimplex(2,5)", [10, 30, 30, 10]),
        ("hypersimplex(3,6)", [20, 90, 120, 60, 12]),
        ("birkhoff(3)", [6, 15, 18, 9]),
        ("birkhoff(4)", [24, 240, 978, 1968, 2176, 1392, 528, 120, 16]),
        ("antiprism(17)", [34, 68, 36]),
    ],
)
def test_a_family_has_its_f_vector_and_is_round_and_centred(shape, expected):
    points, _ = lattice(shape)
    widths = np.linalg.svd(points)[1]
    assert counts(shape) == counts(f"hull({shape})") == [*expected, 1]
    assert abs(points.mean(axis=0)).max() < 1e-12 and points.shape[1] == len(expected)
    assert widths[-1] > (0.2 if "antiprism" in shape else 0.9) * widths[0]


@pytest.mark.parametrize("dimension", range(2, 9))
@pytest.mark.parametrize("extra", [1, 2, 7])
def test_a_cyclic_polytope_has_the_most_facets_that_its_vertices_allow(dimension, extra):
    shape = f"cyclic({dimension + extra},{dimension})"
    assert counts(shape)[-2] == cyclic_facets(dimension + extra, dimension) and counts(shape) == counts(f"hull({shape})")


def test_a_polygon_whose_fraction_reduces_is_a_compound():
    points, elements = lattice("polygon(12/3)")
    turns = np.sort(np.angle(points @ [1, 1j]))
    assert [len(face) for face in elements[1]] == [4, 4, 4] and np.allclose(np.diff(turns), np.pi / 6)


def test_the_list_is_short_and_can_be_searched():
    whole = run("--list").stdout.decode()
    assert len(whole.splitlines()) < 100 and max(map(len, whole.splitlines())) <= 80
    assert run("--list gidpixhi").stdout.split() == [b"gidpixhi", b"omnitruncated-120-cell"]
    assert b"snub-dodecahedron" in run("--list SNUB").stdout
    assert "zonohedron" in refusal("--list zonohedron", status=1)


@pytest.mark.parametrize(
    "shape, message",
    [
        ("s3o3o", "odd mark"),
        ("snub-tesseract", "diagram"),
        ("runcinated-cube", "more than 3 dimensions"),
        ("rectified-cuboctahedron", "regular"),
        ("truncated-small-stellated-dodecahedron", "degenerate"),
        ("t0,4{4,3,3}", "from 0 to 3"),
        ("tt{4,3}", "before the symbol"),
        ("cyclic(4,4)", "at least 5"),
        ("cyclic(7)", "cyclic(N,D)"),
        ("cyclic(1000,8)", "100 million"),
        ("associahedron(14)", "100 million"),
        ("associahedron(2.5)", "whole number"),
        ("birkhoff(6)", "100 million"),
        ("hypersimplex(5,5)", "from 1 to N - 1"),
        ("antiprism(3/2)", "no height"),
        ("associahedron", "associahedron(D)"),
        ("cantelated-120-cell", "cantellated-120-cell"),
    ],
)
def test_a_bad_name_gets_its_cause(shape, message):
    assert message in refusal([shape], "--info", status=1)


def test_a_prefix_that_could_mean_either_branch_is_refused():
    assert "either branch" in refusal("cantellated-5-demicube --info", status=1)
    assert counts("truncated-5-demicube")[0] == 160
