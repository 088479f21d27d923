"""Running ndview, and the independent mathematics that its results are held to."""

import itertools
import json
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests/cases"
BUILD = Path(os.environ.get("NDVIEW_BUILD", ROOT / "build"))
NDVIEW = str(BUILD / "ndview")
SANITIZED = b"san_init" in Path(NDVIEW).read_bytes()

# No display, OpenGL held to 3.3, and a status for the sanitizers that ndview never uses.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name},
    "PATH": f"{BUILD}:{os.environ['PATH']}",
    # With no address, D-Bus forks to start a bus, and the child can deadlock in a sanitizer's allocator.
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "MESA_GL_VERSION_OVERRIDE": "3.3",
    "MESA_GLSL_VERSION_OVERRIDE": "330",
    # GCC 12's leak checker may misread the thread-local storage of a driver that was loaded late, and crash.
    "ASAN_OPTIONS": "exitcode=99:intercept_tls_get_addr=0",
    "UBSAN_OPTIONS": "exitcode=99",
    "TSAN_OPTIONS": f"suppressions={Path(__file__).with_name('races.supp')}",
    "LSAN_OPTIONS": f"suppressions={Path(__file__).with_name('leaks.supp')}:print_suppressions=0",
}

TIMEOUT = int(os.environ.get("NDVIEW_TIMEOUT", 300))
RENDERERS = ["gl", "cpu"]
STYLES = ["wire", "tubes", "solid", "glass", "outline"]


def words(arguments):
    """A string is split at its spaces, unless it is wrapped in a list."""
    for argument in arguments:
        yield from argument.split() if isinstance(argument, str) else map(str, argument if isinstance(argument, list) else [argument])


def run(*arguments, status=0, env=None, **options):
    result = subprocess.run([NDVIEW, *words(arguments)], capture_output=True, timeout=TIMEOUT, env={**ENVIRONMENT, **(env or {})}, **options)
    result.stderr = result.stderr.decode(errors="replace")
    assert status is None or result.returncode == status, result.stderr
    return result


def refusal(*arguments, status, **options):
    """Returns the message, having checked that nothing was written."""
    before = set(Path().rglob("*"))
    result = run(*arguments, status=status, **options)
    assert not result.stdout and set(Path().rglob("*")) == before
    return result.stderr


def tasks(*arguments):
    """What it says that it did, and so which way it took."""
    said = run(*arguments, "--info", env={"NDVIEW_TRACE": "1"}).stderr.splitlines()
    return {line.removeprefix("ndview: task: ") for line in said if line.startswith("ndview: task: ")}


def is_cut_unbuilt(*arguments):
    return bool(tasks(*arguments) & {"cutting its inequalities", "substituting the cuts"})


def infos(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, "--info --json", **options).stdout.splitlines()]


def counts(*arguments, **options):
    return infos(*arguments, **options)[0]["counts"]


def volume(*arguments):
    return infos(*arguments, "--measure")[0]["volume"]


def lattice(*arguments):
    data = json.loads(run(*arguments, "-o - --output-format json").stdout)
    return np.array(data["vertices"], dtype=float), data["elements"]


def load(path):
    return np.array(Image.open(path)).astype(int)


def picture(*arguments, size=256, **options):
    run("--size", size, *arguments, "-o picture.png", **options)
    return load("picture.png")


def frames(*arguments, count, size=128):
    run(*arguments, "--size", size, "--frames", count, "-o frames/%d.png")
    return np.array([load(f"frames/{i}.png") for i in range(count)])


def coverage(*arguments, **options):
    return picture(*arguments, "--background transparent", **options)[..., 3] / 255


def write(name, text):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return [name]


def write_lattice(name, points, elements):
    shape = {"dimension": len(points[0]), "vertices": np.asarray(points).tolist(), "elements": elements, "rounding": 0}
    return write(name, json.dumps(shape))


def write_scene(name="a.scene.json", **keys):
    return ["--scene", *write(name, json.dumps({"format": "ndview-scene", "version": 2, **keys}))]


def boxes(cubes):
    """The union of unit cubes at integer places, as one body with a facet for each outer side."""
    dimension = len(cubes[0])
    numbers = [{} for _ in range(dimension)]
    elements = [[] for _ in range(dimension)]

    def sides(face):
        return [face[:k] + (face[k] + step,) + face[k + 1 :] for k in range(dimension) if face[k] % 2 for step in (-1, 1)]

    def number(face):
        rank = sum(x % 2 for x in face)
        if face not in numbers[rank]:
            elements[rank].append([number(side) for side in sides(face)] if rank else [x / 2 for x in face])
            numbers[rank][face] = len(numbers[rank])
        return numbers[rank][face]

    outer = set()
    for cube in cubes:
        outer ^= set(sides(tuple(2 * x + 1 for x in cube)))
    body = [number(face) for face in sorted(outer)]
    return elements[0], elements[1:] + [[body]]


L_SHAPE = [(0, 0), (1, 0), (0, 1)]
RING = [place for place in itertools.product(range(3), repeat=2) if place != (1, 1)]


def is_closed(elements):
    """Whether each facet of the top rank lies in exactly two of its elements."""
    return set(np.bincount(np.concatenate(elements[-1]), minlength=len(elements[-2]) if len(elements) > 1 else 0)) == {2}
