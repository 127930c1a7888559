// Places a vertex of a terrain node; see `TerrainNode` in terrain_tree.hpp.
#version 460
#include "frame.glsl"
#include "terrain.glsl"

layout(push_constant) uniform Constants { int view; };

layout(location = 0) in ivec3 first_cell_and_level;
layout(location = 1) in float inner_detail;
layout(location = 2) in vec4 edge_details;
layout(location = 3) in vec4 corner_details;
layout(location = 4) in uvec4 edge_steps;
layout(location = 5) in uvec4 slots;
layout(location = 6) in uvec2 surface_level_and_slot;

layout(location = 0) out vec3 position;
layout(location = 1) out vec2 surface_sample;  // In the patch that it is painted from.
layout(location = 2) flat out ivec3 surface_corner_and_level;

const int node_cells = 8;
const int root_level = 6;

// The height of the surface of `level`. Both nodes at an edge get exactly the same.
float height_at(ivec2 cell, int level) {
  int patch_level = min(level, top_patch_level);
  ivec2 local = cell - first_cell_of_patch(first_cell_and_level.xy, patch_level);
  ivec2 corner = min(local >> level << level, (patch_cells << patch_level) - (1 << level));
  vec2 within = vec2(local - corner) / float(1 << level);
  ivec2 texel = slot_corner(slots[patch_level]) + (corner >> patch_level);
  int stride = 1 << (level - patch_level);
  ivec2 middle = within.x > within.y ? ivec2(stride, 0) : ivec2(0, stride);
  float less = min(within.x, within.y);
  float more = max(within.x, within.y);
  precise float height = texelFetch(terrain_heights, texel, 0).x * (1.0 - more) +
                         texelFetch(terrain_heights, texel + middle, 0).x * (more - less) +
                         texelFetch(terrain_heights, texel + stride, 0).x * less;
  return height;
}

void main() {
  ivec2 vertex = ivec2(gl_VertexIndex % (node_cells + 1), gl_VertexIndex / (node_cells + 1));
  if (vertex.y % node_cells == 0) {
    vertex.x &= -int(edge_steps[vertex.y / node_cells]);
  } else if (vertex.x % node_cells == 0) {
    vertex.y &= -int(edge_steps[2 + vertex.x / node_cells]);
  }
  bvec2 on_edge = equal(vertex % node_cells, ivec2(0));
  ivec2 side = vertex / node_cells;
  float detail = inner_detail;
  if (all(on_edge)) {
    detail = corner_details[side.y * 2 + side.x];
  } else if (any(on_edge)) {
    detail = edge_details[on_edge.y ? side.y : 2 + side.x];
  }

  ivec2 cell = first_cell_and_level.xy + (vertex << first_cell_and_level.z);
  int level = int(detail);
  precise float height =
      mix(height_at(cell, level), height_at(cell, min(level + 1, root_level)), fract(detail));
  position.xz = vec2(cell - frame.eye_cell) * cell_metres - frame.eye_in_cell;
  position.y = height - frame.pattern_eye.y;
  gl_Position = frame.to_clip[view] * vec4(position, 1.0);

  int surface_level = int(surface_level_and_slot.x);
  surface_sample = vec2(cell - first_cell_of_patch(first_cell_and_level.xy, surface_level)) /
                   float(1 << surface_level);
  surface_corner_and_level = ivec3(slot_corner(surface_level_and_slot.y), surface_level);
}
