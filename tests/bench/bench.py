"""Times ndview as a whole process beside its peers, and prints docs/performance.md's tables.

Usage: bench.py NDVIEW SCRATCH [WORD...]; with words, only the rows whose names hold one.
"""

import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Sequence

import hulls
import sphere

ROUNDS = 5
HERE = Path(__file__).resolve().parent
POL = HERE.parents[2] / "shared/corpus/truengine/hypersphere.pol"
Command = Sequence[object]


@dataclass
class Job:
    """With `frames`, a run of one frame is taken off, which leaves the time for each further one."""

    command: Callable[[int], Command]
    frames: int = 0


def once(command: Command) -> Job:
    return Job(lambda _: command)


@dataclass
class Result:
    seconds: float
    mebibytes: float
    kilobytes: float  # the mean size of the files that it wrote


def run(command: Command, folder: Path) -> Result:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    log = folder.with_suffix(".peak")
    words = ["/usr/bin/time", "-f", "%M", "-o", str(log), *map(str, command)]
    start = time.perf_counter()
    subprocess.run(words, stdout=subprocess.DEVNULL, check=True, env={**os.environ, "LC_ALL": "C.UTF-8"})
    seconds = time.perf_counter() - start
    sizes = [file.stat().st_size / 1000 for file in folder.iterdir()]
    return Result(seconds, int(log.read_text()) / 1024, statistics.mean(sizes or [0]))


def measure(jobs: Sequence[Job], folder: Path) -> list[Result]:
    """Takes the jobs in turn, round after round, and returns each one's medians."""
    samples: list[list[Result]] = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, results in zip(jobs, samples):
            result = run(job.command(job.frames), folder)
            if job.frames:
                start_up = run(job.command(1), folder).seconds
                result.seconds = (result.seconds - start_up) / (job.frames - 1)
            results.append(result)
    return [
        Result(*(statistics.median(getattr(r, field) for r in results) for field in vars(results[0])))
        for results in samples
    ]


def describe(result: Result) -> str:
    files = f", {result.kilobytes:.0f} kB a file" if result.kilobytes else ""
    return f"{result.seconds * 1000:.1f} ms, {result.mebibytes:.0f} MiB{files}"


def comparisons(ndview: str, scratch: Path) -> Iterator[tuple[str, Job, str, Job]]:
    out, peers = scratch / "out", [sys.executable, HERE / "peers.py"]
    small, large = scratch / "sphere13.ndp", scratch / "sphere28.ndp"

    def frames(*options: object) -> Callable[[int], Command]:
        return lambda n: [ndview, *options, "--frames", n, "--size", "1920x1080", "-o", out / "%04d.png"]

    for name, mesh, count in (("large", large, 1000), ("small", small, 4000)):
        spin = [ndview, mesh, "--spin", "xw,yw", "--cut", "w=0.1", "--info", "--json", "--frames"]
        theirs = Job(lambda n: [*peers, "cut", mesh.with_suffix(".npz"), n], count // 10)
        yield f"Turn and cut the {name} mesh, a frame", Job(lambda n: [*spin, n], count), "VTK", theirs
    for name, file in (("the large mesh", large), ("the small mesh", small), (POL.name, POL)):
        if file.exists():
            ours = Job(lambda _: [ndview, file, "--info"])
            yield f"Load {name}", ours, "`wc -w`", Job(lambda _: ["wc", "-w", file])
    as_json = Job(lambda _: [ndview, large.with_suffix(".json"), "--info"])
    yield "Load the large mesh as JSON", as_json, "as NDP", Job(lambda _: [ndview, large, "--info"])
    wire = ["600-cell", "--spin", "xw,yz", "--style", "wire", "--renderer"]
    plot = Job(lambda n: [*peers, "wire", scratch / "600-cell.json", max(n, 1), out], 20)
    for renderer in ("gl", "cpu"):
        yield f"1080p wire frame, {renderer}", Job(frames(*wire, renderer), 240), "matplotlib", plot
    sections = Job(lambda n: ["xvfb-run", "-a", *peers, "sections", scratch / "120-cell.json", n, out], 20)
    yield "1080p solid section", Job(frames("120-cell", "--cut", "w=min..max"), 240), "VTK", sections
    first = Job(lambda _: frames(*wire, "auto")(1))
    yield "Start to first PNG", first, "matplotlib", Job(plot.command)

    def hull(name: str) -> Job:
        return Job(lambda _: [ndview, scratch / name, "--info"])

    qhull = Job(lambda _: ["qconvex", "FS", "TI", scratch / "sphere.qhull"])
    yield "The hull of 100,000 points on a sphere", hull("sphere-full.txt"), "qconvex", qhull
    yield "The hull of 5,000 halfspaces", hull("5000.ine"), "5,000 points", hull("5000.txt")
    for name, stem in (("that sphere", "sphere"), ("3,000 points in 5-D", "sphere5"), ("the 8-cube", "cube8")):
        yield f"The hull of {name}, rounded", hull(f"{stem}-rounded.txt"), "unrounded", hull(f"{stem}-full.txt")


def solos(ndview: str, scratch: Path) -> Iterator[tuple[str, list[object]]]:
    picture = ["-o", scratch / "out/a.png"]
    yield "`x3x3x5x --info`", [ndview, "x3x3x5x", "--info"]
    yield "`4_21 --info`", [ndview, "4_21", "--info"]
    yield "`4_21 -o a.png`", [ndview, "4_21", *picture]
    yield "`'cube(14)' -o a.png`", [ndview, "cube(14)", *picture]
    yield "The 3-sphere at `--grid 40`", [ndview, "--implicit", "x^2+y^2+z^2+w^2=1", "--grid", 40, "--info"]
    for count in (100, 10000):
        film = ["--cut", "w=min..max", "--size", 256, "--frames", count, "-o", scratch / "out/%d.png"]
        yield f"{count:,} small frames", [ndview, "120-cell", *film]


def print_cost_of_view(ndview: str, out: Path) -> None:
    """Two views cost unequally much to draw, so the search is timed on pictures of no size."""
    print("\n| Shape | First picture | Of which choosing the view |\n|---|---|---|")
    for shape in ("24-cell", "simplex(12)", "omnitruncated-120-cell"):
        still = [ndview, shape, "-o", out / "a.png"]
        tiny = [*still, "--size", 16]
        whole, chosen, given = measure([once(still), once(tiny), once([*tiny, "--orbit", 0])], out)
        print(f"| `{shape}` | {whole.seconds * 1000:.1f} ms | {(chosen.seconds - given.seconds) / whole.seconds:.0%} |")


def main(ndview: str, folder: str, *words: str) -> None:
    scratch = Path(folder)
    scratch.mkdir(exist_ok=True)
    for m in (13, 28):
        if not (scratch / f"sphere{m}.ndp").exists():
            sphere.write(m, scratch / f"sphere{m}.ndp")
    hulls.write(scratch)
    subprocess.run([ndview, scratch / "sphere28.ndp", "-o", scratch / "sphere28.json"], check=True)
    for name in ("600-cell", "120-cell"):
        subprocess.run([ndview, name, "-o", scratch / f"{name}.json"], check=True)

    print("| Work | ndview | Peer | | Times as fast |\n|---|---|---|---|---|")
    for name, ours, peer, theirs in comparisons(ndview, scratch):
        if not words or any(word in name for word in words):
            a, b = measure([ours, theirs], scratch / "out")
            print(f"| {name} | {describe(a)} | {peer} | {describe(b)} | {b.seconds / a.seconds:.2f} |", flush=True)
    print("\n| Work | ndview |\n|---|---|")
    for name, command in solos(ndview, scratch):
        if not words or any(word in name for word in words):
            (result,) = measure([Job(lambda _: command)], scratch / "out")
            print(f"| {name} | {describe(result)} |", flush=True)
    if not words or "view" in words:
        print_cost_of_view(ndview, scratch / "out")


if __name__ == "__main__":
    main(*sys.argv[1:])
