"""Has glad generate the OpenGL 3.3 loader, as two files in one folder, which is what meson can
track. Usage: loader.py GLAD SOURCE HEADER"""

import subprocess
import sys
import tempfile
from pathlib import Path


def main(glad: str, source: str, header: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--api", "gl:core=3.3", "--extensions", "", "--reproducible"]
        subprocess.run([glad, *options, "--out-path", folder, "c"], check=True)
        platform = Path(folder, "include/KHR/khrplatform.h").read_text()
        declarations = Path(folder, "include/glad/gl.h").read_text()
        Path(header).write_text(declarations.replace("#include <KHR/khrplatform.h>", platform))
        Path(source).write_text(Path(folder, "src/gl.c").read_text().replace("<glad/gl.h>", '"glad.h"'))


if __name__ == "__main__":
    main(*sys.argv[1:])
