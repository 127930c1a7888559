// Shades the leaves and the bark of a generated tree.
#version 460
#include "frame.glsl"
#include "leaves.glsl"
#include "tree_shading.glsl"

// Of `Bark`.
const uint bark_papery = 1;
const uint bark_ringed = 2;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) flat in uvec2 kind;
layout(location = 5) flat in vec2 extent;

layout(location = 0) out vec4 radiance;

// Multiplies the colour. `level` is that of a spray here.
float bark_shade(uint bark, float level) {
  vec2 stretch = bark == bark_papery ? vec2(0.5, 0.9) : (bark == bark_ringed ? vec2(0.125, 1.1) : vec2(3.0, 0.17));
  vec4 grain = textureLod(noise_texture, vec2(abs(uv.x - 0.5), uv.y) * stretch, 0.7 * level);
  if (bark == bark_papery) {
    return mix(0.1, 1.0, smoothstep(0.3, 0.38, grain.x + 0.04 * min(uv.y - 3.0, 0.0)));
  }
  return 0.6 + 0.6 * smoothstep(0.0, 0.2, abs(grain.x - 0.5)) + 0.5 * (grain.y - 0.5);
}

void main() {
  float level = spray_level(uv);
  bool leafy = kind.x != 0;
  Leaf leaf = leaf_at(max(kind.x, 1), uv, level);
  vec3 face = cross(dFdx(position), dFdy(position));
  float slope = fwidth(leaf.cover);
  if (extent.y > 0.5 + 0.5 * pixel_dither() || !(leafy || gl_FrontFacing)) {
    discard;
  }
  // A card thins out as it turns edge on, and as the camera is about to pass through it.
  float seen = abs(dot(normalize(face), normalize(position)));
  float kept = smoothstep(0.02, 0.22, seen) * saturate(length(position) - 0.5);
  cut_out(leafy ? leaf.cover * kept : 2.0, slope);

  vec3 albedo = clamp(colour.rgb, 0.0, 1.0);
  vec3 bent = normal;
  float openness = colour.a;
  if (leafy) {
    albedo *= leaf.shade;
    bent = normalize(normal) + vec3(leaf.tilt.x, 0.5 * (leaf.tilt.x - leaf.tilt.y), leaf.tilt.y);
  } else {
    albedo *= shading_level > 0 ? bark_shade(kind.y, level) : 1.0;
    openness = 0.35 + 0.5 * openness;
  }
  radiance = shade_leaves(albedo, bent, openness, position, leafy ? 0.3 + 0.8 * extent.x : 0.0);
}
