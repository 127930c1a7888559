// Paints the colours or the normals of a tree into one of its impostor's pictures.
#version 460
#include "model.glsl"
#include "leaves.glsl"

layout(location = 8) flat in uvec2 kind;

layout(location = 0) out vec4 painted;

void main() {
  float level = spray_level(uv);
  vec3 albedo = colour.rgb;
  vec3 face = normalize(normal + 1e-6);
  bool missing = max(abs(position.x), abs(position.y)) > 0.98;
  if (material_address != uvec2(0)) {
    vec4 base = base_colour();
    albedo = base.rgb;
    face *= gl_FrontFacing ? 1.0 : -1.0;
    missing = missing || is_cut_out(base.a);
  } else if (kind.x != 0) {
    Leaf leaf = leaf_at(kind.x, uv, level);
    albedo *= leaf.shade;
    missing = missing || leaf.cover < 0.5;
  }
  if (missing) {
    discard;
  }
  painted = vec4(kind.y != 0 ? vec3(face.xy * 0.5 + 0.5, position.z) : sqrt(max(albedo, 0.0)), 1.0);
}
