"""Checks that includes point one way, and that each library stays where it belongs.

Usage: layers.py SOURCE_FOLDER
"""

import re
import sys
from pathlib import Path
from typing import Iterator

LAYERS = ["base", "geometry", "formats", "shapes", "scene", "render", "export", "viewer", "main.c"]
CONFINED = {
    r"#include <glad": ("render/gl/",),
    r"#include <SDL": ("render/gl/", "viewer/"),
    r"\b(printf|puts|fputs|fprintf|perror|exit|_exit|abort)\(": ("main.c",),
}


def faults(root: Path) -> Iterator[str]:
    for path in sorted(root.rglob("*.[ch]")):
        name, text = path.relative_to(root), path.read_text()
        for folder in re.findall(r'#include "([^/"]+)', text):
            if folder not in LAYERS[: LAYERS.index(name.parts[0]) + 1]:
                yield f"{name} includes {folder}, which is not below it"
        for pattern, places in CONFINED.items():
            found = re.search(pattern, text)
            if found and not str(name).startswith(places):
                yield f"{name} has '{found[0]}', which belongs in {' or '.join(places)}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
