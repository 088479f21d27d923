"""Users' shaders: effects, uniforms, passes and transitions."""

import json

import numpy as np
import pytest
from PIL import Image
from support import frames, picture, refusal, run, write, write_lattice, write_scene

LEVEL = "uniform float level; // = 0.2 in 0..1\nvec4 effect(Fragment f) { return vec4(vec3(level), 1.0); }\n"


def middle(*options):
    return picture("cube --edges none", *options, size=64)[32, 32].tolist()


def post(name, body, header="uniform sampler2D source;"):
    return write(name, f"{header}\nvec4 effect(vec2 uv) {{ {body} }}\n")


def plan(*options):
    return json.loads(run(*options, "--plan", env={"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}).stdout)


@pytest.mark.parametrize("style", ["wire --line-width 9", "tubes", "solid --edges none"])
def test_an_effect_sees_the_original_w(style):
    """A strip from w = 10 to 11, turned so that it runs across the picture, and seen at a slant."""
    strip = write_lattice("a.json", [[0, 0, 0, 10], [0, 0, 0, 11], [0, 0.5, 0, 11], [0, 0.5, 0, 10]], [[[0, 1], [1, 2], [2, 3], [3, 0]], [[0, 1, 2, 3]]])
    effect = write("w.glsl", "vec4 effect(Fragment f) { return vec4(f.position[3] - 10.0, 0.0, 1.0, 1.0); }")
    cameras = "--center --rotate wx=90 --project 4=ortho --eye 0,0,0,5 --eye 1,-0.25,1 --target 0,-0.25,0"
    row = picture(strip, cameras, "--effect", effect, "--style", style, size=401)[198]
    assert row[200].tolist() == pytest.approx([128, 0, 255], abs=8)
    assert row[150, 0] < 70 and row[250, 0] > 170


def test_a_uniform_comes_from_set_else_the_scene_else_its_comment():
    effect = write("level.glsl", LEVEL)
    scene = write_scene(effect="level.glsl", set={"level": 0.4})
    assert [middle(*options)[0] for options in (["--effect", effect], [scene], [scene, "--set level=0.6"])] == [51, 102, 153]


def test_set_leaves_the_scenes_other_uniforms():
    write("a.glsl", "uniform float r, g;\nvec4 effect(Fragment f) { return vec4(r, g, 0.0, 1.0); }")
    assert middle(write_scene(effect="a.glsl", set={"r": 1, "g": 1}), "--set g=0.2") == [255, 51, 0]


def test_uniforms_animate_and_time_and_resolution_are_supplied():
    code = "uniform float a, time; uniform vec2 resolution;\nvec4 effect(Fragment f) { return vec4(a, time, resolution.x / 255.0, 1.0); }"
    film = frames("cube --edges none --fps 5 --set a=0..0.8 --effect", write("a.glsl", code), count=3, size="64x48")
    assert film[:, 24, 32].tolist() == [[0, 0, 64], [102, 51, 64], [204, 102, 64]]


def test_the_supplied_matrices_put_a_position_at_its_pixel():
    code = """uniform vec4 cascade[DIMENSION + 1]; uniform mat4 projection; uniform vec2 resolution;
    vec4 effect(Fragment f) {
        vec4 eye = cascade[DIMENSION];
        for (int k = 0; k < DIMENSION; k++) eye += cascade[k] * f.position[k];
        vec4 clip = projection * eye;
        float miss = distance((0.5 + 0.5 * clip.xy / clip.w) * resolution, gl_FragCoord.xy) + 100.0 * distance(eye.xyz / eye.w, f.eye);
        return vec4(miss < 0.7 ? 0.0 : 1.0, 0.0, 0.0, 1.0);
    }"""
    image = picture("5-cube --style solid --edges none --background blue --effect", write("a.glsl", code))
    assert (image[..., 0] > 128).mean() < 0.001 and (image == 0).all(axis=2).mean() > 0.3


def test_defaults_are_read_as_gl_transitions_write_them():
    code = """uniform vec3 a /* = vec3(0.9, 0.4, 0.2) */, b /* = vec3(1.0) */;
    uniform ivec2 c;// = ivec2(4)
    uniform float d, e; // = 0.3; // if 0.0, nothing
    uniform bool f; // = true
    // uniform float g; // = 1.0
    vec4 effect(Fragment fragment) { return vec4(1.0); }"""
    uniforms = plan("cube --effect", write("a.glsl", code))["invocations"][0]["uniforms"]
    assert {name: entry["value"] for name, entry in uniforms.items()} == {"a": [0.9, 0.4, 0.2], "b": [1, 1, 1], "c": [4, 4], "d": 0.3, "e": 0.3, "f": True}


def test_an_unknown_uniform_lists_the_known_ones():
    assert "the known ones are level" in refusal("cube --set levle=1 -o a.png --effect", write("a.glsl", LEVEL), status=2)
    assert "expected 1 number" in refusal("cube --set level=1,2 -o a.png --effect a.glsl", status=2)


def test_a_sampler_takes_a_png():
    Image.new("RGB", (2, 2), (10, 200, 30)).save("t.png")
    effect = write("a.glsl", "uniform sampler2D skin;\nvec4 effect(Fragment f) { return texture(skin, f.eye.xy); }")
    assert middle("--effect", effect, "--set skin=t.png") == [10, 200, 30]
    assert "--set skin=FILE.png" in refusal("cube -o a.png --effect a.glsl", status=1)


def test_directives_may_use_tabs_and_are_not_obeyed_in_comments():
    code = '/*\n#include "missing.glsl"\n*/\n#pragma\tpass\n# pragma pass\tscale=0.5\nuniform sampler2D col;\nvec4 effect(vec2 uv) { return vec4(1); }'
    Image.new("RGB", (2, 2)).save("t.png")
    assert [image["width"] for image in plan("cube --set col=t.png --post", write("a.glsl", code))["images"]] == [1024, 1024, 512]


def test_each_part_can_have_its_own_effect_and_cells_are_numbered():
    faces = write("faces.glsl", "vec4 effect(Fragment f) { return vec4(float(f.cell) / 255.0, 0.0, 0.0, 1.0); }")
    write("edges.glsl", "vec4 effect(Fragment f) { return vec4(0.0, 1.0, 0.0, 1.0); }")
    image = picture("cube --line-width 5 --effect edges=edges.glsl --effect", faces).reshape(-1, 3)
    assert (np.bincount(image[image[:, 1] == 0, 0]) > 1000).sum() == 3 and (image == [0, 255, 0]).all(axis=1).sum() > 2000


def test_vertex_and_geometry_stages_move_the_shape():
    def covered(code):
        effect = ["--effect", *write("a.glsl", code)] if code else []
        return picture("cube --edges none --project ortho --eye 0,0,3 --background transparent", effect)[..., 3].sum()

    whole = covered("")
    assert covered("#pragma vertex\nvoid displace(inout float p[DIMENSION]) { p[0] *= 0.5; }") == pytest.approx(whole / 2, rel=0.02)
    halved = "#pragma geometry\nvoid geometry(Corner c[3]) { for (int i = 0; i < 3; i++) { c[i].eye.xy *= 0.5; emit(c[i]); } endStrip(); }"
    assert covered(halved) == pytest.approx(whole / 4, rel=0.02)


def test_opaque_passes_draw_before_translucent_ones():
    code = "#pragma pass translucent\n#pragma pass\nuniform int pass;\nvec4 effect(Fragment f) { return pass == 0 ? vec4(1, 0, 0, 0.5) : vec4(0, 0, 1, 1); }"
    effect = write("a.glsl", code)
    assert [(draw["pass"], draw["blend"]) for draw in plan("cube --effect", effect)["invocations"]] == [(1, "opaque"), (0, "veil"), (0, "over")]
    assert middle("--effect", effect) == pytest.approx([128, 0, 128], abs=2)


def test_a_two_pass_graph_has_its_known_result():
    post("split.glsl", "outputs[1] = vec4(0.0, 0.5, 0.0, 1.0); return texture(source, uv) * 0.5;")
    post("join.glsl", "return texture(a, uv) + texture(b, uv) + vec4(0, 0, extra, 0);", "uniform sampler2D a, b; uniform float extra;")
    passes = [
        {"shader": "join.glsl", "inputs": {"a": "half", "b": "green"}, "outputs": "sum", "set": {"extra": 0.2}},
        {"shader": "split.glsl", "inputs": ["color"], "outputs": ["half", "green"], "scale": 0.5},
    ]
    scene = write_scene(background="#c80000", passes=passes)
    assert picture(scene)[0, 0].tolist() == pytest.approx([100, 128, 51], abs=1)
    assert [(image["name"], image["width"]) for image in plan(scene)["images"]] == [("color", 1024), ("half", 512), ("green", 512), ("sum", 1024)]


def test_post_passes_chain_in_order_and_share_images():
    halve, invert = post("halve.glsl", "return texture(source, uv) * 0.5;"), post("invert.glsl", "return 1.0 - texture(source, uv);")
    assert picture("cube --post", halve, "--post", halve, "--post", invert)[0, 0, 0] == pytest.approx(191, abs=1)
    assert [image["slot"] for image in plan("cube", *["--post", halve] * 5)["images"]] == [0, 1, 2, 1, 2, 1]


@pytest.mark.parametrize("style", ["solid", "wire --line-width 9", "tubes", "glass"])
def test_a_pass_reads_depth_with_the_origin_at_the_bottom_left(style):
    slope = write_lattice("a.json", [[0, -1, 1], [0, 1, -1], [2, 0, 0]], [[[0, 1], [1, 2], [2, 0]], [[0, 1, 2]]])
    image = picture(slope, "--eye 0,0,4 --target 0,0,0 --style", style, "--post", post("a.glsl", "return vec4(texture(depth, uv).r, uv, 1.0);", "uniform sampler2D depth;"))
    assert image[0, 0].tolist() == pytest.approx([255, 0, 255], abs=1)
    assert image[190, 128, 0] < 60 and image[128, 128, 0] == pytest.approx(128, abs=12) and image[128, 128, 0] + 40 < image[95, 128, 0] < 250


@pytest.mark.parametrize(
    "passes, message",
    [
        ([{"shader": "bloom", "inputs": "b", "outputs": "a"}, {"shader": "bloom", "inputs": "a", "outputs": "b"}], "'a' is part of a cycle"),
        ([{"shader": "bloom", "inputs": "colour", "outputs": "a"}], "'colour', which no pass makes"),
        ([{"shader": "bloom", "outputs": "a"}, {"shader": "bloom", "outputs": "a"}], "'a' is made twice"),
        ([{"shader": "blom", "outputs": "a"}], "the built-in ones are bloom, depth-of-field"),
    ],
)
def test_a_faulty_graph_is_refused_by_name(passes, message):
    assert message in refusal(write_scene(passes=passes), "-o a.png", status=1)


def test_bloom_spreads_light_and_depth_of_field_blurs():
    plain, glowing, blurred = (picture("tesseract --background black --renderer gl", option) for option in ("", "--post bloom", "--post depth-of-field --set aperture=0.04"))
    assert (glowing >= plain - 1).all() and (glowing[plain == 0] > 8).mean() > 0.1
    assert (np.diff(blurred, axis=0) ** 2).sum() < 0.8 * (np.diff(plain, axis=0) ** 2).sum()


def test_an_error_names_the_users_own_file_and_line_and_nothing_is_written():
    write("shared.glsl", "// one\n\nfloat half_of(float x) { return x / too; }\n")
    write("a.glsl", '// one\n#include "shared.glsl"\n\nvec4 effect(Fragment f) { return nonsense; }\n')
    message = refusal("tesseract --cut w=min..max --frames 5 --effect a.glsl -o %d.png", status=1)
    assert "shared.glsl:3:" in message and "a.glsl:4:" in message
    write("b.glsl", "\nvec4 transition(vec2 uv) { return 1; }\n")
    assert "b.glsl:2:" in refusal("cube --to octahedron --transition b.glsl --frames 30 -o %d.png", status=1)


def test_a_transition_in_glsl_es_runs_unchanged():
    Image.new("RGB", (2, 2), (0, 0, 200)).save("t.png")
    code = """#ifdef GL_ES
    precision mediump float;
    #endif
    uniform float smooth; // = 0.2
    uniform sampler2D luma;
    vec4 transition(vec2 uv) {
        float flat = progress, filter = ratio / 5.0, active = getFromColor(uv).r - getToColor(uv).r;
        return vec4(flat + active, filter + smooth, texture2D(luma, uv).b, 1.0);
    }"""
    film = frames("cube --to octahedron --set luma=t.png --transition", write("a.glsl", code), count=3, size="64x32")
    assert film[1, 0, 0].tolist() == pytest.approx([128, 153, 200], abs=1)


def test_shaders_are_refused_where_they_cannot_run():
    assert "--renderer gl" in refusal("cube --post bloom --renderer cpu -o a.png", status=2)
    assert "PNG" in refusal("cube --post bloom -o a.svg", status=2)
