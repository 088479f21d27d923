"""Runs two builds of ndview on a wide set of commands, and lists the outputs that differ.

Usage: compare.py OLD_PROGRAM NEW_PROGRAM [WORD]

It is for changes that should change no output. With a WORD, only the commands that hold it run.
"""

import hashlib
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TESTS = Path(__file__).resolve().parent
STYLES = ["auto", "wire", "tubes", "solid", "glass", "outline"]
SUBJECTS = [
    "tesseract",
    "cube",
    "'polygon(7)'",
    "'{5/2,5}' --rotate xy=10",
    "24-cell --project stereo",
    "24-cell --project schlegel",
    "dodecahedron --project schlegel",
    "icosahedron --project stereo",
    "'cube(5)' --project coxeter",
    "'cube(5)' --project ortho",
    "tesseract --basis '1,0,0.5,0.2;0,1,0.3,0.7'",
    "120-cell --cut w=0.4",
    "tesseract --first vertex --cut w=min+0.3 --ghost",
    "'cube(6)' --rotate xw=20,x2x5=31,x3x6=40 --cut x6=0.1 --cut 'x5=(min+max)/2+0.1' --cut w=max/5",
    "torus.pol",
    "24-cell --shrink 0.6",
    "tesseract --cull back --background night",
    "tesseract --eye 0.2,0.1,0,0.4 --eye 0.3,0.2,0.9 --fov 3=90",
    "truncated-cube --hide 1 --opacity 0.6 --edges all",
    "--implicit 'x^2+y^2+z^2=1' --grid 8 --color-by z --colormap viridis",
    "tesseract --fit whole --orbit 20,10 --zoom 1.3 --color teal --thickness 2 --line-width 3",
    "frame.off --cut z=0.5",
]
FILMS = [
    "tesseract --first vertex --cut w=min..max --frames 7",
    "24-cell --spin xw --project stereo --frames 3",
    "'cube(5)' --rotate xw=0..40 --cut x5=min..max --cut w=min..max --bounce --frames 6",
    "5-cell --cut w=min..max --frames 400 --frame-range 100..102",
    "cube --to octahedron --transition iris --frames 5",
    "cube --effect stripes --post bloom --post depth-of-field --set tint=red --frames 2",
    "--scene unfold.scene.json --frames 8",
    "--scene sections.scene.json --frames 4",
    "--scene regulars.scene.json --frames 12",
    "--scene film-1.scene.json --frames 9",
]


def commands() -> list[str]:
    stills = [
        f"{subject} --style {style} {output}"
        for subject in SUBJECTS
        for style in STYLES
        for output in ["-o out/a.png", "-o out/a.svg", "-o out/a.obj"]
    ]
    others = ["-o out/a." + kind for kind in ["ndp", "off", "json", "stl", "ply", "scene.json"]]
    others += ["--info --measure", "--json", "--plan", "--renderer gl -o out/a.png"]
    stills += [f"{subject} {output}" for subject in SUBJECTS for output in others]
    outputs = ["-o out/%d.png", "--renderer gl -o out/%d.png", "-o out/%d.svg", "-o out/%d.ply"]
    outputs += ["-o out/a.gif", "-o out/a.mp4", "-o out/a.webm", "--json", "--plan"]
    films = [f"{film} {output}" for film in FILMS for output in outputs]
    texts = ["--help", "--list"] + [f"--completions {shell}" for shell in ["bash", "zsh", "fish"]]
    return [command + " --size 160x128" for command in stills + films] + texts


def hash_outputs(program: str, command: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for source in [*(TESTS / "stored").iterdir(), TESTS / "cases" / "frame.off"]:
            shutil.copy(source, folder)
        result = subprocess.run([program, *shlex.split(command)], cwd=folder, capture_output=True, timeout=60)
        digest = hashlib.sha256(bytes([result.returncode % 256]) + result.stdout)
        for path in sorted(Path(folder).glob("out/*")):
            contents = path.read_bytes()
            if path.suffix == ".webm":  # its container has random identifiers
                decoder = ["ffmpeg", "-v", "error", "-i", str(path), "-f", "framemd5", "-"]
                contents = subprocess.run(decoder, capture_output=True, check=True).stdout
            digest.update(path.name.encode() + contents)
        return f"{result.returncode} {digest.hexdigest()}"


def main(old: str, new: str, word: str = "") -> int:
    chosen = [command for command in commands() if word in command]
    programs = [str(Path(program).resolve()) for program in (old, new)]
    with ThreadPoolExecutor(2) as pool:
        hashes = list(pool.map(lambda command: [hash_outputs(program, command) for program in programs], chosen))
    changed = [command for command, (before, after) in zip(chosen, hashes) if before != after]
    refused = sum(not before.startswith("0") for before, _ in hashes)
    print(*changed, f"{len(changed)} of {len(chosen)} differ; the old build refuses {refused}", sep="\n")
    return bool(changed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
