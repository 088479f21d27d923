"""Nothing is lost, long work shows itself and can be stopped, and a message points at the mend."""

import os
import pty
import select
import signal
import subprocess
from pathlib import Path

import pytest
from support import ENVIRONMENT, NDVIEW, counts, refusal, run, write


def test_only_materials_that_ndview_wrote_are_replaced():
    theirs = "newmtl brass\nKd 1 1 0\n"
    write("m.mtl", theirs)
    for shape in "truncated-cube", "cuboctahedron":
        run(shape, "--color-by type -o m.obj")
    assert Path("m.mtl").read_text() == theirs and sorted(os.listdir()) == ["m-2.mtl", "m.mtl", "m.obj"]
    assert Path("m.obj").read_text().startswith("mtllib m-2.mtl\n")


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_resuming_redoes_empty_files_and_stops_at_frames_of_other_settings(kind):
    output = f"--frames 3 --skip-existing -o tesseract/%d.{kind}"
    run("tesseract --size 32 --spin xw --style wire", output)
    first, second = (Path(f"tesseract/{i}.{kind}") for i in range(2))
    stamp, whole = first.stat().st_mtime_ns, second.read_bytes()
    second.write_bytes(b"")
    run("tesseract --size 32 --spin xw --style wire", output)
    assert first.stat().st_mtime_ns == stamp and second.read_bytes() == whole
    run("tesseract --style wire --spin xw --size 32", output)
    first.unlink()
    assert "other settings" in refusal("tesseract --size 32 --spin yw --style wire", output, status=1)


@pytest.mark.parametrize("name", ['6" pipe.off', "Bob's.off"])
def test_a_scene_finds_a_file_with_a_quote_in_its_name(name, monkeypatch):
    run("cube -o", [name])
    quote = "'" if '"' in name else '"'
    run([name], "-o scenes/a.scene.json")
    run([f"prism({quote}{name}{quote})"], "-o scenes/b.scene.json")
    monkeypatch.chdir("scenes")
    assert counts("a.scene.json")[0] == 8 and counts("b.scene.json")[0] == 16


@pytest.mark.parametrize("output", ["a.png", "a.png --renderer gl", "a.svg", "a.obj", "a.json"])
def test_a_still_of_nothing_says_so_but_a_sweep_does_not(output):
    assert "the section is empty" in run("tesseract --cut w=2 --size 16 -o", output).stderr
    assert not run("tesseract --cut w=-2..2 --frames 3 --size 16 -o", "%d." + output).stderr
    assert output == "a.json" or "hidden" in run("tesseract --hide 1 --size 16 -o", output).stderr


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("cube --cut x<=0", "found an inequality"),
        ("tesseract --cut x=0,y=0", "its own --cut"),
        ("cube --cut x=y+max", "on the left side"),
        ("x^2+y^2=1", "--implicit"),
        ("octohedron", "did you mean 'octahedron'"),
        ("zonohedron", "--list"),
        ("cross(24) --style solid -o a.png", "past the limit"),
    ],
)
def test_a_message_points_at_the_mend(arguments, words):
    result = run(arguments, "" if "-o" in arguments else "--info", status=None)
    assert result.returncode and words in result.stderr and "minutes" not in result.stderr


@pytest.mark.parametrize(
    "arguments, task",
    [
        ("- --info", b"reading"),
        ("cube(20) -o a.png", b"building the shape"),
        ("hull(4_21*hexagon) --info", b"finding the hull"),
        ("--implicit x^2+y^2+z^2+w^2=1 --grid 100 --info", b"meshing"),
        ("x5x3x3x --style solid --project stereo -o a.svg", b"making the result"),
        ("120-cell --spin xw --frames 100000 -o a.mp4", b"frames"),
    ],
)
def test_long_work_shows_on_a_terminal_and_stops_leaving_nothing(arguments, task):
    terminal, their_end = pty.openpty()
    with subprocess.Popen([NDVIEW, *arguments.split()], stdin=subprocess.PIPE, stderr=their_end, env=ENVIRONMENT) as process:
        os.close(their_end)
        shown = b""
        for _ in range(300):
            if task not in shown and select.select([terminal], [], [], 60)[0]:
                shown += os.read(terminal, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 128 + signal.SIGINT
    os.close(terminal)
    assert task in shown and not os.listdir()
