// Hands a triangle to an effect's geometry(), which calls emit() and endStrip().

layout(triangles) in;
layout(triangle_strip, max_vertices = 24) out;

in Varying { VARYINGS } nd_in[];
out Varying { VARYINGS } nd_out;

void emit(Corner corner) {
    vec4 eye = vec4(corner.eye, 1.0) * corner.nd_weight;
    nd_out.eye = eye;
    nd_out.normal = corner.normal;
    nd_out.color = corner.color;
    nd_out.uv = corner.uv;
    nd_out.shade = corner.nd_shade;
    nd_out.shares = corner.nd_shares;
    nd_out.item = nd_in[0].item;
    gl_Position = nd_projection * eye;
    gl_Position.z += 2.0 * nd_in[0].bias * gl_Position.w;
    EmitVertex();
}

void endStrip() {
    EndPrimitive();
}

void main() {
    Corner corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = Corner(nd_in[i].eye.xyz / nd_in[i].eye.w, nd_in[i].normal, nd_in[i].color, nd_in[i].uv,
                            nd_in[i].eye.w, nd_in[i].shade, nd_in[i].shares);
    geometry(corners);
}
