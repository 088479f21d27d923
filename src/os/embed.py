"""Writes the C table that resource.h declares. Usage: embed.py OUTPUT SOURCE_ROOT BUILD_ROOT FILE..."""

import sys
from pathlib import Path


def main(output: str, source_root: str, build_root: str, *files: str) -> None:
    lines = ['#include "os/resource.h"']
    entries = []
    for number, file in enumerate(files):
        path = Path(file).resolve()
        is_built = path.is_relative_to(Path(build_root).resolve())
        name = path.relative_to(Path(build_root if is_built else source_root).resolve())
        data = ",".join(map(str, path.read_bytes() + b"\0"))
        lines.append(f"static const unsigned char file{number}[] = {{{data}}};")
        entries.append(f'{{"{name.parent}", "{name.name}", (const char *)file{number}}},')
    lines += ["const Resource resources[] = {", *entries, "{0}};", ""]
    Path(output).write_text("\n".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
