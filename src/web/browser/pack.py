"""Writes a file as a web page holds it: gzipped, in Base64. Usage: pack.py INPUT OUTPUT"""

import base64
import gzip
import sys
from pathlib import Path


def main(source: str, output: str) -> None:
    Path(output).write_bytes(base64.b64encode(gzip.compress(Path(source).read_bytes(), mtime=0)))


if __name__ == "__main__":
    main(*sys.argv[1:])
