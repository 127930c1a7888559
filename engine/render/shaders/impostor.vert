// Turns a far tree's card to the view, and picks the picture that was painted from nearest there.
#version 460
#include "frame.glsl"
#include "impostors.glsl"
#include "tree_sway.glsl"

// Twins of those in far_trees.hpp and far_trees.cpp.
const float widest_spread = 5.0;

struct FarTree {
  vec3 position;
  uint tint;
  uint scale_and_yaw;
  float rank;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer FarTrees { FarTree at[]; };

struct TreeRun {
  FarTrees trees;
  vec3 offset;
  uint count;
};

layout(buffer_reference, scalar) readonly buffer TreeRuns { TreeRun at[]; };

layout(push_constant, scalar) uniform Constants {
  int view;
  int padding;
  TreeRuns runs;
};

layout(location = 0) out vec3 place;        // Among the pictures.
layout(location = 1) flat out vec3 extent;  // Their level, the card's radius, and its share.
layout(location = 2) out vec3 position;
layout(location = 3) flat out vec3 tint;

// From 1 to 0 as a tree shrinks away, for the share that is drawn has fallen to its rank.
float presence(float distance, float rank) {
  float share = trees.full_distance * trees.full_distance / (distance * distance);
  share *= saturate(5.0 * (1.0 - distance / trees.last_distance));
  return saturate((share / max(rank, 1e-6) - 1.0) * 5.0);
}

void main() {
  TreeRun run = runs.at[gl_InstanceIndex];
  uint index = gl_VertexIndex >> 2;
  FarTree tree = run.trees.at[min(index, run.count - 1)];
  vec3 foot = run.offset + tree.position;
  float distance = length(foot);
  vec2 scale_and_yaw = unpackHalf2x16(tree.scale_and_yaw);
  uint kind = tree.tint >> 24 & 127;
  TreeOutline outline = trees.kinds[kind].outline;
  float scale = scale_and_yaw.x * presence(distance, tree.rank);
  if (index >= run.count || scale * outline.radius * impostor_share(foot) == 0.0) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }

  // In a wood, those that are left spread into the room of the others.
  float spread = pow(clamp(1.1 * distance / trees.full_distance, 1.0, widest_spread), tree.tint >> 31 != 0 ? 0.85 : 0.25);
  float tall = scale * pow(spread, 0.35);
  outline = TreeOutline(outline.middle * tall, outline.radius * scale * spread, outline.half_height * tall);
  vec3 middle = foot + vec3(0.0, outline.middle, 0.0);
  vec3 back = view == 0 ? normalize(-middle) : frame.to_light;
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1) * 2.0 - 1.0;
  vec2 reach = picture_reach(outline, back);
  position = middle + upright_axes(back) * vec3(corner * reach, 0.0);
  if (shading_level > 0 && distance < trees.full_distance) {
    position.xz += trunk_lean(trees.kinds[kind].tree, foot, scale_and_yaw.x).xy * (0.6 * (position.y - foot.y));
  }

  // Each tree changes rows at a height of its own, so that no ring shows in a wood.
  float side = round((atan(back.x, back.z + 1e-6) - scale_and_yaw.y) / (2.0 * pi) * impostor_sides);
  float row = floor(asin(saturate(back.y)) / row_elevation + 0.25 + 0.5 * fract(tree.rank * 977.0));
  vec2 cell = vec2(mod(side, impostor_sides), min(row, impostor_rows - 1.0));
  place = vec3((cell + 0.5 + vec2(0.5, -0.5) * corner) / 8.0, kind);
  float pixel = view == 0 ? distance / trees.pixels_per_radian : frame.cascade_texels[view - 1];
  extent = vec3(log2(pixel / (reach.x + reach.y) / 8.0), outline.radius, impostor_share(foot));
  tint = from_srgb(unpackUnorm4x8(tree.tint).rgb);
  // It stands in the front of its crown, so that it does not sink into a slope behind.
  float forward = view == 0 ? 1.0 - min(0.6 * outline.radius / distance, 0.5) : 1.0;
  gl_Position = frame.to_clip[view] * vec4(position * forward, 1.0);
}
