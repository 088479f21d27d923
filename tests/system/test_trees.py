"""Random trees of operations on convex sets, held to scipy.

For scipy a set is the hull of some points, and one that is unbounded is cut off very far away.
"""

import itertools
import os
from dataclasses import dataclass

import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.optimize import linprog
from scipy.spatial import ConvexHull, HalfspaceIntersection
from support import infos, is_cut_unbuilt, write

SEEDS = range(int(os.environ.get("NDVIEW_SEEDS", 60)))
FAR, BOX = 1e5, 4


@dataclass
class Set:
    text: str
    points: np.ndarray

    def __post_init__(self):
        self.points = self.points[ConvexHull(self.points).vertices]

    @property
    def rows(self):
        return ConvexHull(self.points).equations

    @property
    def is_bounded(self):
        return abs(self.points).max() < FAR / 100


def box_rows(dimension, reach):
    return np.c_[np.r_[np.eye(dimension), -np.eye(dimension)], np.full(2 * dimension, -reach)]


def corners(rows):
    """Of a region with some width, or else None."""
    normals, lengths = rows[:, :-1], np.linalg.norm(rows[:, :-1], axis=1)
    deepest = linprog([0] * normals.shape[1] + [-1], np.c_[normals, lengths], -rows[:, -1], bounds=[(None, None)] * normals.shape[1] + [(None, 1)])
    if deepest.status or deepest.x[-1] < 0.02:
        return None
    return HalfspaceIntersection(rows, deepest.x[:-1]).intersections


def numbers(values):
    return ",".join(map(str, values))


def leaf(generator, n):
    kind = generator.choice(["cube", "cross", "points", "rows", "rows"])
    if kind == "cube":
        return Set(f"cube({n})", np.array(list(itertools.product((-0.5, 0.5), repeat=n))))
    if kind == "cross":
        return Set(f"cross({n})", np.r_[np.eye(n), -np.eye(n)] * 0.5**0.5)
    if kind == "points":
        points = generator.normal(size=(n + 5, n))
        (name,) = write(f"{generator.integers(10**9)}.csv", "".join(numbers(point) + "\n" for point in points))
        return Set(f'"{name}"', points)
    normals = generator.integers(1, 4, size=(generator.integers(1, 2 * n + 2), n)) * generator.choice([-1, 1], size=n)
    normals[1::2] *= generator.choice([-1, 1], size=normals[1::2].shape)
    text = ", ".join("".join(f"{a:+}*x{k + 1}" for k, a in enumerate(row)) + "<=2" for row in normals)
    return Set(f'"{text}"', corners(np.r_[np.c_[normals, np.full(len(normals), -2)], box_rows(n, FAR)]))


def mapped(generator, a):
    n = a.points.shape[1]
    kind = generator.choice(["scale", "move", "rotate"])
    if kind == "scale":
        factors = generator.choice([-1.5, 0.5, 1, 2], size=n)
        return Set(f"scale({a.text},{numbers(factors)})", a.points * factors)
    if kind == "move":
        offset = generator.integers(-2, 3, size=n) / 4
        return Set(f"move({a.text},{numbers(offset)})", a.points + offset)
    (i, k), degrees = generator.choice(n, 2, replace=False), generator.choice([30, 45, 90, 111])
    turn, cosine, sine = np.eye(n), np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn[np.ix_([i, k], [i, k])] = [[cosine, sine], [-sine, cosine]]
    return Set(f"rotate({a.text},x{i + 1}x{k + 1}={degrees})", a.points @ turn)


def tree(generator, n, depth):
    if depth == 0:
        return leaf(generator, n)
    kind = generator.choice(["map", "polar", "+", "&", "hull"] + ["*" if n == 4 else "shadow"])
    if kind == "shadow":
        a = tree(generator, n + 1, depth - 1)
        return Set(f"shadow({a.text},{numbers(f'x{k + 1}' for k in range(n))})", a.points[:, :n])
    if kind == "*":
        a, b = tree(generator, 2, depth - 1), tree(generator, 2, depth - 1)
        return Set(f"({a.text}*{b.text})", np.array([[*p, *q] for p in a.points for q in b.points]))
    a = tree(generator, n, depth - 1)
    if kind == "polar" and a.rows[:, -1].max() < -0.1:
        return Set(f"polar({a.text})", a.rows[:, :-1] / -a.rows[:, -1:])
    if kind in ("map", "polar"):
        return mapped(generator, a)
    b = tree(generator, n, generator.integers(depth))
    if kind == "+":
        return Set(f"({a.text}+{b.text})", (a.points[:, None] + b.points).reshape(-1, n))
    common = corners(np.r_[a.rows, b.rows]) if kind == "&" else None
    if common is not None:
        return Set(f"({a.text}&{b.text})", common)
    return Set(f"hull({a.text},{b.text})", np.r_[a.points, b.points])


def section_volume(shape, normal, level):
    """Within the box if the shape is unbounded. A normal of zeros leaves it uncut."""
    n = len(normal)
    rows = shape.rows if shape.is_bounded else np.r_[shape.rows, box_rows(n, BOX)]
    if normal.any():
        foot = normal * level / (normal @ normal)
        rows = np.c_[rows[:, :-1] @ null_space([normal]), rows[:, :-1] @ foot + rows[:, -1]]
    points = corners(rows)
    return 0 if points is None else ConvexHull(points, qhull_options="QJ").volume


def random_case(seed):
    """Qhull gives up on some sets whose points lie so far apart, and then another is drawn."""
    generator = np.random.default_rng(seed)
    while True:
        n = generator.integers(2, 5)
        normal = generator.integers(-2, 3, size=n) * (n > 2)
        try:
            shape = tree(generator, n, generator.integers(1, 4))
            expected = section_volume(shape, normal, 0.125)
        except RuntimeError:
            continue
        if expected:
            cut = "".join(f"{a:+}*x{k + 1}" for k, a in enumerate(normal))
            return shape, [f"--cut={cut}=0.125"] if normal.any() else [], expected


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tree_has_scipys_section(seed):
    shape, cut, expected = random_case(seed)
    (info,) = infos([shape.text], cut, f"--box -{BOX}..{BOX} --measure")
    assert info["volume"] == pytest.approx(expected, rel=1e-5 if shape.is_bounded and "<=" not in shape.text else 5e-3), shape.text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tree_has_the_same_section_unbuilt(seed):
    """Its product with a large cube is never built, and has it for a section."""
    shape, cut, _ = random_case(seed)
    n = shape.points.shape[1]
    box = f"--box -{BOX}..{BOX}"
    product = [f"{shape.text}*cube(14)", *(f"--cut=x{axis}=0" for axis in range(n + 14, n, -1))]
    assert is_cut_unbuilt(product, cut, box) and not is_cut_unbuilt([shape.text], cut, box)
    (ours,), (built,) = infos(product, cut, box, "--measure"), infos([shape.text], cut, box, "--measure")
    assert ours["counts"] == built["counts"] and ours["volume"] == pytest.approx(built["volume"], rel=1e-7), shape.text


def touched_case(seed):
    """A tree that holds no whole line, and a direction in which it ends at one vertex."""
    for attempt in itertools.count(1000 * seed):
        shape, _, _ = random_case(attempt)
        sides = shape.rows[abs(shape.rows[:, -1]) < FAR / 100, :-1]
        if not len(sides) or np.linalg.matrix_rank(sides, 0.1) < shape.points.shape[1]:
            continue
        normal = np.random.default_rng(seed).uniform(0.1, 1, len(sides)) @ sides
        heights = np.sort(shape.points @ normal)
        if heights[-2] < heights[-1] - 1e-2:
            return shape, normal, heights[-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tree_is_touched_at_its_farthest_point(seed):
    shape, normal, height = touched_case(seed)
    cut = "".join(f"{a:+.17f}*x{k + 1}" for k, a in enumerate(normal))
    ranks = [infos([shape.text, f"--cut={cut}={level}"])[0]["rank"] for level in (height - 0.05, "max", height + 0.05)]
    assert ranks == [len(normal) - 1, 0, -1], shape.text
