"""Writes the shapes of this folder that ndview cannot make by name. Usage: make.py FOLDER"""

import itertools
import sys
from pathlib import Path
from typing import Callable, Iterable

Point = tuple[float, ...]
Face = tuple[int, ...]  # of a cube: 0 or 1 on a fixed axis, FREE on one that it extends along
FREE = 2


def rows(items: Iterable[Iterable[object]]) -> list[str]:
    lines = [" ".join(map(str, item)) for item in items]
    return [str(len(lines)), *lines]


def cube_ndp(dimension: int) -> str:
    faces = list(itertools.product((0, 1, FREE), repeat=dimension))
    ranks = [[face for face in faces if face.count(FREE) == k] for k in range(dimension + 1)]

    def facets(face: Face) -> list[int]:
        free = [axis for axis, value in enumerate(face) if value == FREE]
        sides = [face[:axis] + (end,) + face[axis + 1 :] for axis in free for end in (0, 1)]
        return sorted(map(ranks[len(free) - 1].index, sides))

    lines = [f"{dimension} {dimension}", "", *rows([x - 0.5 for x in v] for v in ranks[0])]
    for rank in ranks[1:]:
        lines += ["", *rows(map(facets, rank))]
    return "\n".join(lines) + "\n"


def root(function: Callable[[Point], float], a: Point, b: Point) -> Point:
    """Bisects between a negative point and a positive one."""
    for _ in range(50):
        middle = tuple((x + y) / 2 for x, y in zip(a, b))
        a, b = (middle, b) if function(middle) < 0 else (a, middle)
    return a


def surface_pol(function: Callable[[Point], float], low: Point, cells: Face, step: float) -> str:
    """Marches tetrahedra, six to each cube of the grid, with one block for each cube."""
    lines = ["3 1", " ".join(map(str, cells))]
    for label, cube in enumerate(itertools.product(*map(range, cells))):
        pieces = []
        for order in itertools.permutations(range(3)):
            corners = [
                tuple(low[i] + step * (cube[i] + (i in order[:k])) for i in range(3))
                for k in range(4)
            ]
            inside = [k for k in range(4) if function(corners[k]) < 0]
            crossed = [(i, o) for i in inside for o in range(4) if o not in inside]
            sides = [
                (a + 1, b + 1)
                for a, b in itertools.combinations(range(len(crossed)), 2)
                if len({*crossed[a], *crossed[b]}) == 3
            ]
            points = [
                (i, o, *(f"{x:.6f}" for x in root(function, corners[i], corners[o])))
                for i, o in crossed
            ]
            if crossed:
                pieces.append(rows(points) + rows(sides) + rows([range(1, len(sides) + 1)]))
        if pieces:
            lines += ["", " ".join(map(str, (label, *cube))), str(len(pieces)), *sum(pieces, [])]
    return "\n".join([*lines, "", "-1", ""])


def torus(point: Point) -> float:
    x, y, z = point
    return ((x * x + z * z) ** 0.5 - 1) ** 2 + y * y - 0.47**2


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for name, dimension in (("cube", 3), ("hypercube", 4), ("penteract", 5)):
        (folder / f"{name}.ndp").write_text(cube_ndp(dimension))
    (folder / "torus.pol").write_text(surface_pol(torus, (-1.6, -0.6, -1.6), (8, 3, 8), 0.4))
