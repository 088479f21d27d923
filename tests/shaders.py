"""Has glslang check every shader as ndview assembles it, since Mesa lets pass what GLSL 3.30 forbids.

Usage: shaders.py NDVIEW
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

SHADERS = Path(__file__).resolve().parents[1] / "shaders"
STAGES = {"VS": "vert", "GS": "geom", "FS": "frag"}
PAINTED = "STCOFF\n3 1 0\n0 0 0 1 0 0 1 0 0\n1 0 0 0 1 0 1 1 0\n0 1 0 0 0 1 1 0 1\n3 0 1 2\n"
STAGED = """\
#pragma vertex
void displace(inout float position[DIMENSION]) {}
#pragma geometry
void geometry(Corner corners[3]) { for (int i = 0; i < 3; i++) emit(corners[i]); endStrip(); }
"""


def commands() -> Iterator[str]:
    for style in "wire tubes solid glass outline".split():
        for coloring in "none depth cell".split():
            yield f"tesseract --style {style} --color-by {coloring} --edges all"
        yield f"painted.off --style {style} --texture a.png"
        yield f"cube --style {style} --project ortho"
        yield f"field.csv --columns x,y,z --color-by field:f --style {style} --highlight face:0"
    yield "cube --style solid --effect staged.glsl"
    for effect in SHADERS.glob("effects/*.glsl"):
        yield f"cube --effect {effect.stem}"
    for post in SHADERS.glob("post/*.glsl"):
        yield f"cube --post {post.stem}"
    for transition in SHADERS.glob("transitions/*.glsl"):
        yield f"cube --to tetrahedron --transition {transition.stem} --frames 7 --frame-range 3..3"


def main(ndview: str) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "painted.off").write_text(PAINTED)
        (folder / "field.csv").write_text("x,y,z,f\n0,0,0,1\n1,0,0,2\n0,1,0,3\n0,0,1,4\n")
        (folder / "staged.glsl").write_text(STAGED)
        environment = {**os.environ, "LIBGL_ALWAYS_SOFTWARE": "1", "MESA_SHADER_DUMP_PATH": name}
        for number, command in enumerate(commands()):
            output = "b.png" if number else "a.png"
            words = [ndview, *command.split(), "--renderer", "gl", "--size", "16", "-o", output]
            subprocess.run(words, cwd=folder, env=environment, check=True)
        dumps = [path.rename(path.with_suffix("." + STAGES[path.name[:2]])) for path in folder.glob("?S_*")]
        print(f"glslang checks {len(dumps)} shaders")
        checks = [subprocess.run(["glslangValidator", dump], capture_output=True, text=True) for dump in dumps]
    faults = {check.stdout for check in checks if check.returncode}
    print(*faults, sep="\n", end="")
    return 1 if faults or {dump.suffix[1:] for dump in dumps} != set(STAGES.values()) else 0


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).resolve())))
