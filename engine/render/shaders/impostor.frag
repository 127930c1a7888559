// Shades a far tree by the colours and the normals that were painted of it.
#version 460
#include "frame.glsl"
#include "impostors.glsl"
#include "impostor_fragment.glsl"
#include "tree_shading.glsl"

layout(location = 2) in vec3 position;
layout(location = 3) flat in vec3 tint;

layout(location = 0) out vec4 radiance;

void main() {
  vec4 colour = read_picture(false);
  float slope = fwidth(colour.a);
  cut_out(2.0 * extent.z > pixel_dither() ? colour.a * 1.15 : -1.0, min(slope, 0.6));
  vec4 form = read_picture(true);
  vec3 straight = form.rgb / max(form.a, 0.01);
  vec2 tilt = straight.xy * 2.0 - 1.0;
  vec3 normal = upright_axes(normalize(-position)) * vec3(tilt, sqrt(max(0.85 - dot(tilt, tilt), 0.02)));
  vec3 albedo = colour.rgb / max(colour.a, 0.01);
  radiance = shade_leaves(albedo * albedo * tint, normal, straight.z, position, 0.6 * extent.y);
}
