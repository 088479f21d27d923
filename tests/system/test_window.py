"""The window. Window.picture checks each time that the printed command gives the same pixels."""

import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from support import RENDERERS, counts, load, run, write, write_scene
from test_figures import FIGURE
from window import BOX, LEFT_END, NEXT, PANEL, RIGHT_END, Window, eventually


@pytest.fixture
def open_window(start_display):
    return lambda *arguments, size="300x300", dpi=96: Window(start_display(dpi), "--size", size, *arguments)


def differs(a, b):
    return a.shape != b.shape or abs(a - b).max() > 10


def point(window, option):
    return np.array(window.option(option)[-1].split(","), dtype=float)


@pytest.mark.parametrize("renderer", RENDERERS)
def test_keys_and_mouse_move_turn_and_cut(open_window, renderer):
    with open_window("hypercube.ndp --renderer", renderer) as window:
        seen = [window.picture()]
        actions = [lambda key=key: window.hold(key) for key in ("w", "a", "space", "s", "d", "shift", "e", "q")]
        actions += [lambda: window.drag((50, 50), (90, 70)), lambda: window.drag((50, 50), (90, 70), button=3), lambda: window.do("click 4")]
        actions += [lambda: window.do("key c"), lambda: window.hold("Up", 0.3), lambda: window.do("key Right"), lambda: window.do("key m"), lambda: window.do("key v")]
        for number, action in enumerate(actions):
            action()
            seen.append(window.picture())
            assert differs(seen[-1], seen[-2]), number
        window.do("key r")
        assert not differs(window.picture(), seen[0])


def test_the_camera_flies_the_way_that_the_keys_say(open_window):
    with open_window("cube --eye 0,0,4 --target 0,0,0") as window:
        for key, direction in (("w", [0, 0, -1]), ("d", [1, 0, 0]), ("space", [0, 1, 0]), ("shift", [0, -1, 0])):
            before = point(window, "--eye")
            window.hold(key)
            move = point(window, "--eye") - before
            assert move / np.linalg.norm(move) == pytest.approx(direction, abs=1e-3)


def test_motion_follows_time_not_frames(open_window):
    """45 degrees a second, between the least and the most that the key can have been held."""
    with open_window("600-cell", size="900x900") as window:
        started = time.monotonic()
        window.hold("e", 1)
        (turn,) = window.option("--rotate")
        assert turn.startswith("xw=") and 22 < float(turn[3:]) < 45 * (time.monotonic() - started)


def test_planes_are_picked_and_many_turns_stay_a_short_command(open_window):
    with open_window("5-cell --project ortho --eye 0,0,3") as window:
        window.do("key x")
        window.hold("q")
        assert window.option("--rotate")[0].startswith("yw=-")
        window.do("key r")
        for _ in range(8):
            window.do("keydown ctrl")
            window.drag((100, 100), (140, 120))
            window.do("keyup ctrl")
        turns = window.option("--rotate")
        expected = run("5-cell", *["--rotate xw=-14,yw=7"] * 8, "-o - --output-format off").stdout
        actual = run("5-cell --rotate", ",".join(turns), "-o - --output-format off").stdout
        assert len(turns) <= 11 and np.allclose(*(np.loadtxt(text.splitlines()[2:7]) for text in (actual, expected)), atol=1e-4)


PANELS = {
    "24-cell --rotate xw=10,yz=5": "- - - - - - angle cuts - up style color-by color colormap background thickness opacity shrink cull axes legend zoom"
    + " - project fov" + " eye" * 4 + " target" * 4 + " - project fov" + " eye" * 3 + " target" * 3,
    "tesseract --cut w=0.1 --rotate xw=30": "- - - - - - angle cuts cut - up style color-by color background line-width opacity shrink cull ghost edges",
}
SLIDERS = {"angle", "cut", "thickness", "opacity", "shrink", "zoom", "fov", "eye", "target", "line-width"}


@pytest.mark.parametrize("options", PANELS)
def test_each_control_of_the_panel_changes_the_picture(open_window, options):
    with open_window(options, size="200x1200") as window:
        first = window.picture()
        for row, name in enumerate(PANELS[options].split()):
            if name in SLIDERS:
                window.drag(window.place(row, LEFT_END + 20), window.place(row, LEFT_END + 0.63 * (RIGHT_END - LEFT_END)))
            elif name != "-":
                window.click(row, LEFT_END + 5 if name == "colormap" else NEXT)
                if name == "cull":
                    window.click(row, NEXT)
            if name != "-":
                assert differs(window.picture(), first), name
                window.do("key r")


def test_values_are_typed_and_a_cut_snaps_to_vertices(open_window):
    with open_window("24-cell --first vertex --cut w=0.1", size="200x700") as window:
        window.click(8, LEFT_END + 0.735 * (RIGHT_END - LEFT_END))
        assert window.option("--cut") == ["w=0.5"] and counts(window.command()) == [8, 12, 6, 1]
        window.click(8, BOX)
        window.type("1/3")
        assert window.option("--cut") == ["w=1/3"]
        window.click(5, 190)
        window.type("yz")
        window.click(6, BOX)
        window.type("25")
        window.click(14, 190)
        window.type("#123")
        assert window.option("--rotate") == ["yz=25"] and window.picture()[0, 0].tolist() == [17, 34, 51]
        window.click(8, BOX)
        window.type("oops")
        assert window.option("--cut") == ["w=1/3"] and "oops" in window.errors()


def test_the_panel_scrolls_for_12_dimensions_and_hides_and_the_window_resizes(open_window):
    with open_window("simplex(12)", size="300x500") as window:
        window.point(*window.place(3, 20))
        window.do("click --repeat 80 --delay 2 5")
        window.command()
        window.point(window.place(0, BOX)[0], 500 - 24 - 8 - 12)
        window.do("click 1")
        window.type("0.25")
        assert point(window, "--target").tolist()[2:] == [0.25]
        window.do("key Tab")
        eventually(lambda: window.option("--size") == [f"{300 + PANEL}x500"])
        window.do("windowsize --sync", window.window.id, 420, 260)
        eventually(lambda: window.option("--size") == ["420x260"])
        assert window.picture().shape == (260, 420, 3)


def test_a_dense_screen_gets_a_larger_panel(open_window):
    with open_window("tesseract", size="400x800", dpi=192) as window:
        assert window.window.get_geometry().width == 400 + 2 * PANEL and window.picture().shape == (800, 400, 3)
        window.point(400 + 2 * NEXT, 2 * window.place(7, 0)[1])
        window.do("click 1")
        assert window.option("--cut") == ["w=0"]


def test_the_question_mark_shows_the_keys_without_flying(open_window):
    with open_window("cube", size="500x500") as window:
        before = window.picture()
        window.do("keydown shift sleep 0.2 key slash keyup shift")
        eventually(lambda: window.screen()[100:400, 50:450].mean() < 80)
        window.do("key Escape")
        assert not differs(window.picture(), before)


def test_it_plays_pauses_scrubs_and_then_sleeps(open_window):
    with open_window("tesseract --spin xw --cut w=min..max", size="200x400") as window:
        first = window.screen()
        eventually(lambda: differs(window.screen()[:, :200], first[:, :200]))
        window.do("key p")
        window.click(6, (LEFT_END + RIGHT_END) / 2)
        window.do("key period")
        assert window.option("--frame-range") == ["91..91"]
        window.picture()
        before = window.processor_seconds()
        time.sleep(1.5)
        assert window.processor_seconds() - before <= 0.03


def test_the_command_is_copied_and_a_screenshot_replaces_nothing(open_window):
    write("ndview-001.png", "mine")
    with open_window("24-cell") as window:
        shown = window.picture()
        assert subprocess.check_output(["xclip", "-o", "-selection", "clipboard"], env=window.environment, text=True).split()[1:] == window.command()
        window.do("key F12")
        eventually(Path("ndview-002.png").exists)
        assert np.array_equal(load("ndview-002.png"), shown) and Path("ndview-001.png").read_text() == "mine"


def test_other_shapes_open_by_typing_stepping_and_dropping(open_window):
    run("5-cell -o", ["a shape.off"])
    with open_window("hypercube.ndp --cut w=0 --background navy") as window:
        window.do("key n")
        assert window.command()[0] == "penteract.ndp"
        window.do("key o")
        window.type("polygon(5) * polygon(3)")
        assert counts(window.command()) == [15, 30, 23, 8, 1] and window.option("--background") == ["navy"]
        window.drop("a shape.off")
        eventually(lambda: window.command()[0].endswith("/a shape.off"))
        window.do("key o")
        window.type("tesserakt")
        assert counts(window.command())[0] == 5 and "did you mean" in window.errors()


def test_a_changed_file_reloads_and_a_bad_one_keeps_the_old_shape(open_window):
    run("cube -o a.ndp")
    with open_window("a.ndp") as window:
        cube = window.picture()
        run("octahedron -o a.ndp")
        octahedron = window.picture()
        assert differs(octahedron, cube)
        write("a.ndp", "3 3\n8\nbroken")
        eventually(lambda: window.screen()[-2, 2].tolist() == [140, 35, 48])
        assert "a.ndp:3:" in window.errors() and not differs(window.screen()[:200, :300], octahedron[:200])
        window.hold("e")
        eventually(lambda: differs(window.screen()[:200, :300], octahedron[:200]))


def test_a_saved_scene_reloads_and_a_broken_one_can_still_be_steered(open_window):
    with open_window(write_scene(shape="cube", background="red", cut="z=0")) as window:
        write_scene(shape="cube", background="blue", post="bloom", cut="z=0")
        assert window.picture()[0, 0].tolist() == [0, 0, 255]
        write("a.scene.json", "{")
        eventually(lambda: "a.scene.json:1:" in window.errors())
        window.do("key v")
        assert window.option("--cuts") == ["0"]


def test_moving_a_cut_or_turning_crops_nothing(open_window):
    with open_window("tesseract --first vertex --cut w=0.9") as window:
        for key, seconds in (("Down", 1.5), ("e", 0.5)):
            window.hold(key, seconds)
            assert (window.picture()[[0, -1]] == 255).all() and (window.picture()[:, [0, -1]] == 255).all()
        window.do("key Escape")
        assert window.process.wait(30) == 0


def test_a_shader_reloads_has_sliders_and_outlives_a_broken_save(open_window):
    def save(body):
        write("a.glsl", f"uniform float level; // = 0.2 in 0..1\nvec4 effect(Fragment f) {{\n    return {body};\n}}\n")

    def shows(color):
        return eventually(lambda: window.screen()[400, 150].tolist() == color)

    save("vec4(level, 0, 0, 1)")
    with open_window("cube --edges none --effect a.glsl", size="300x800") as window:
        shows([51, 0, 0])
        save("vec4(0, level, 0, 1)")
        shows([0, 51, 0])
        save("nonsense")
        eventually(lambda: "a.glsl:3:" in window.errors())
        window.click(26, RIGHT_END + 2)
        shows([0, 255, 0])
        save("vec4(0, 0, level, 1)")
        shows([0, 0, 255])
        assert window.option("--set") == ["level=1"]


def test_the_printed_command_carries_a_whole_figure(open_window):
    with open_window(FIGURE, size="500x400") as window:
        before = window.picture()
        window.drag((100, 100), (140, 120))
        assert differs(window.picture(), before) and window.option("--with") == ["dual(cube)"]
