// Places a vertex of a generated tree in a shadow cascade.
#version 460
#include "tree_vertex.glsl"

layout(location = 0) out vec2 uv;
layout(location = 1) flat out uint kind;

void main() {
  vec3 bulge;
  gl_Position = frame.to_clip[view] * vec4(place_vertex(bulge), 1.0);
  uv = vertex_uv;
  kind = spray();
}
