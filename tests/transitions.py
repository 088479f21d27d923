"""Runs each GL transition of a folder between two shapes. Usage: transitions.py NDVIEW FOLDER

A film's first and last frames are the two shots with no shader run, so this also reports how far
each shader, a 5,000th of the way in and out, is from the shot that it should nearly be.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

LONG = 5001


def render(ndview: str, *options: object) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        common = ["--size", "160x120", "--renderer", "gl", "-o", f"{folder}/%d.png"]
        subprocess.run([ndview, *map(str, options), *common], check=True, capture_output=True, text=True)
        files = sorted(Path(folder).iterdir(), key=lambda file: int(file.stem))
        return np.array([np.array(Image.open(file)) for file in files], dtype=int)


def main(ndview: str, folder: str) -> int:
    shots = [render(ndview, shape, "--frames", 1)[0] for shape in ("cube", "tesseract")]
    files, failed = sorted(Path(folder).rglob("*.glsl")), 0
    for file in files:
        film = ["cube", "--to", "tesseract", "--transition", file, "--transition-duration", 1000]
        try:
            frames = render(ndview, *film, "--frames", 9)
            near = [render(ndview, *film, "--frames", LONG, "--frame-range", i)[0] for i in (1, LONG - 2)]
        except subprocess.CalledProcessError as error:
            print(f"{file.name}: {error.stderr.strip()}")
            failed += 1
            continue
        if (frames[0] != shots[0]).any() or (frames[-1] != shots[1]).any():
            print(f"{file.name}: its ends are not the shots")
            failed += 1
        steps = [abs(frame - shot).mean() for frame, shot in zip(near, shots)]
        if max(steps) > 2:
            print(f"{file.name}: runs, but jumps by {steps[0]:.0f} at its start and {steps[1]:.0f} at its end, of 255")
    print(f"{len(files) - failed} passed, {failed} failed")
    return 1 if failed or not files else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
