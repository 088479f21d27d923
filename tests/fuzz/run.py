"""Runs libFuzzer on each parser that has seeds. Usage: run.py BUILD [SECONDS [PARSER...]]

Findings are left in BUILD/findings. Some short inputs rightly ask for millions of elements, so a
slow input is kept for a look, but only a crash or a leak fails the run.
"""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SEEDS = Path(__file__).resolve().parent / "seeds"
SANITIZER_OPTIONS = {"LSAN_OPTIONS": f"suppressions={SEEDS.parents[1] / 'system/leaks.supp'}"}


def fuzz(build: Path, seconds: str, parser: str) -> bool:
    corpus, findings = build / "corpus" / parser, build / "findings" / parser
    shutil.rmtree(findings, ignore_errors=True)
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    for seed in SEEDS.glob(f"{parser}.*"):
        shutil.copy(seed, corpus)
    options = ["-fork=1", "-ignore_crashes=1", "-timeout=5", "-max_len=1500", f"-max_total_time={seconds}"]
    result = subprocess.run(
        [build / "tests/fuzz", corpus, *options, f"-artifact_prefix={findings}/"],
        env={**os.environ, **SANITIZER_OPTIONS, "NDVIEW_PARSER": parser},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    (findings / "log").write_bytes(result.stderr)
    runs = max(map(int, re.findall(rb"^#(\d+):", result.stderr, re.M)), default=0)
    faults = [*findings.glob("crash-*"), *findings.glob("leak-*")]
    slow = [*findings.glob("timeout-*"), *findings.glob("oom-*")]
    print(f"{parser}: {runs} runs, {len(faults)} faults, {len(slow)} slow inputs", flush=True)
    return runs > 0 and not faults


def main(build: str, seconds: str = "600", *parsers: str) -> int:
    chosen = parsers or sorted({seed.name.split(".")[0] for seed in SEEDS.iterdir()})
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda parser: fuzz(Path(build).resolve(), seconds, parser), chosen))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
