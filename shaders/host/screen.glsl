// One triangle that covers the whole image.

out vec2 nd_uv;

void main() {
    nd_uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    gl_Position = vec4(2.0 * nd_uv - 1.0, 0.0, 1.0);
}
