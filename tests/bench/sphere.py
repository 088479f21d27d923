"""The benchmark's mesh: the boundary of a 4-cube, each facet cut into 6 m^3 tetrahedra, normalised."""

import itertools
from pathlib import Path

import numpy as np


def tetrahedra(m: int) -> tuple[np.ndarray, np.ndarray]:
    """Returns the points, and four sorted indices for each tetrahedron."""
    strides = (m + 1) ** np.arange(4)
    cubes = np.indices((m, m, m)).reshape(3, -1).T
    cells = []
    for fixed, side in itertools.product(range(4), (0, m)):
        free = np.delete(strides, fixed)
        paths = [np.cumsum([0, *order]) for order in itertools.permutations(free)]
        cells.append((cubes @ free + side * strides[fixed])[:, None, None] + np.array(paths))
    used, corners = np.unique(np.concatenate(cells), return_inverse=True)
    points = used[:, None] // strides % (m + 1) - m / 2
    return points / np.linalg.norm(points, axis=1)[:, None], corners.reshape(-1, 4)


def facets(simplices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the distinct facets by their vertices, and each simplex by its facets."""
    size = simplices.shape[1]
    rows = simplices[:, list(itertools.combinations(range(size), size - 1))].reshape(-1, size - 1)
    keys = rows @ (int(simplices.max()) + 1) ** np.arange(size - 1)[::-1]
    _, first, numbers = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], numbers.reshape(-1, size)


def write(m: int, path: Path) -> None:
    """Writes the NDP file, and beside it the arrays for the peers."""
    points, cells = tetrahedra(m)
    triangles, cell_faces = facets(cells)
    edges, face_edges = facets(triangles)
    np.savez(path.with_suffix(".npz"), points=points, cells=cells)
    with path.with_suffix(".part").open("w") as file:
        file.write("4 3\n")
        for rows in (points, edges, face_edges, cell_faces):
            file.write(f"\n{len(rows)}\n")
            np.savetxt(file, rows, fmt="%.17g" if rows is points else "%d")
    path.with_suffix(".part").rename(path)
