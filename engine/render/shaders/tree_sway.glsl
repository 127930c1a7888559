// Bends a tree on its spring, and flutters its leaves. Include it after frame.glsl.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#include "trees.glsl"
#include "wind.glsl"

// An instance's spring lies in its palette from this bit on. Twins of those in tree_springs.hpp.
const uint first_spring_bit = 20;

struct TreeSpring {
  vec3 foot;
  vec3 up;
  Tree tree;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer TreeSprings { TreeSpring at[]; };

// Radians. It jumps neither when the clock wraps nor when the eye's position does.
float beat(float hertz) { return 2.0 * pi * fract(frame.seconds * round(hertz * 256.0) / 256.0); }

float phase_at(vec3 position) {
  return 2.0 * pi * fract(dot(position.xz + frame.pattern_eye.xz, vec2(431.0, 283.0) / 4096.0));
}

// How far a trunk leans, east and south for each metre up, and the speed of the air in its leaves.
// The spring follows the gusts a quarter of a swing late, and the wind's eddies keep it swinging at
// its own pace. Its answer to the waves is exact.
vec3 trunk_lean(Tree tree, vec3 foot, float size) {
  float period = tree.period * sqrt(size);
  vec3 crown = foot + vec3(0.0, 5.0 * size, 0.0);
  vec2 wind = wind_before(crown, period / 4.0).xz;
  float phase = phase_at(foot);
  vec2 eddies = sin(vec2(beat(1.0 / period) + phase, beat(0.87 / period) + 3.0 * phase)) *
                (vec2(0.13, 0.08) * inversesqrt(tree.damping));
  vec2 blast = blast_swing(crown, 1.0 / period, tree.damping).xz;
  vec2 push = wind * (1.0 + eddies.x) + vec2(-wind.y, wind.x) * eddies.y + 1.6 * blast;
  push *= tree.sway;
  return vec3(push * 0.011 / (1.0 + length(push) / 35.0), length(wind) + length(blast));
}

// How far a point of an instance moves. `spring` is not zero. `offset` is from the instance's
// origin, and `freedom` is how freely the point flutters, from 0 to 1.
vec3 tree_sway(uint spring, vec3 origin, vec4 rotation, float scale, vec3 offset, float freedom) {
  TreeSpring own = TreeSprings(trees.springs).at[spring];
  vec3 to_foot = rotate(rotation, own.foot * scale);
  vec3 up = rotate(rotation, own.up * scale);
  float size = length(up);
  vec3 lean = trunk_lean(own.tree, origin + to_foot, size) * smoothstep(0.6, 0.9, up.y / size);

  // The trunk is stiffest at its foot, and keeps its length.
  vec3 point = offset - to_foot;
  float height = max(point.y, 0.0);
  vec2 slope = lean.xy * height / (height + 5.0 * size);
  vec3 moved = vec3(slope.x, -0.5 * dot(slope, slope), slope.y) * height;
  moved.y -= dot(slope, point.xz);

  // Whole boughs nod slowly, and their leaves shiver.
  float phase = phase_at(origin + to_foot);
  vec3 nod = sin(beat(0.9) + phase + point.yzx * 0.8 + point.zxy * 0.5) * vec3(0.6, 1.0, 0.6);
  vec3 shiver = sin(beat(2.9) + phase + point.zxy * 4.1 + point.xyz * 2.3);
  float reach = own.tree.flutter * freedom * saturate(min(length(point.xz), height) * 0.6) * 0.2 * lean.z / (lean.z + 5.0);
  return moved + (nod + 0.5 * shiver) * reach;
}
