"""Small inputs that each stand for a kind of fault, with values from mathematics, scipy or cddlib."""

import shlex

import pytest
from support import CASES, infos, run

ROWS = [(line + "\t").split("\t")[:3] for table in sorted(CASES.glob("*.tsv")) for line in table.read_text().splitlines()[1:]]


@pytest.mark.parametrize("arguments, counts, volume", ROWS, ids=[row[0] for row in ROWS])
def test_a_case_has_its_counts_and_volume(arguments, counts, volume, monkeypatch):
    monkeypatch.chdir(CASES)
    arguments = shlex.split(arguments)
    if counts == "error":
        result = run(arguments, "--info --json --measure", status=None)
        assert result.returncode in (1, 2) and not result.stdout and result.stderr.startswith("ndview: ")
        return
    (info,) = infos(arguments, "--measure")
    if counts != "any":
        assert info["counts"] == [int(count) for count in counts.replace("empty", "").split()]
    if volume:
        assert info["volume"] == pytest.approx(float(volume.lstrip("~")), rel=2e-2 if "~" in volume else 2e-3)
