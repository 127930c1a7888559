// The buffers that the culling shaders share. Each struct has a C++ twin of the same name.
#include "frame.glsl"
#include "records.glsl"

struct Instance {
  vec3 position;
  vec4 rotation;
  float scale;
  uint tint;
  uint mesh_views_level;  // In 16, 8 and 8 bits, from the lowest.
  uint palette;
};

struct ViewTotals {
  uint draws[group_count];
  uint instances_before_blended;
  uint instances;
  uint triangles;
};

struct DrawCommand {
  uint index_count;
  uint instance_count;
  uint first_index;
  uint first_vertex;
  uint first_instance;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Instances { Instance at[]; };

struct Batch {
  Instances instances;
  vec3 offset;
  uint count;
  uint views;
  uint padding;
};

layout(buffer_reference, scalar) readonly buffer Batches { Batch at[]; };
layout(buffer_reference, scalar) buffer Draws {
  ViewTotals totals[most_views];
  DrawCommand commands[];
};

layout(push_constant, scalar) uniform CullConstants {
  Batches batches;
  Meshes meshes;
  Numbers mesh_order;
  Numbers counters;  // First each draw's count, then the place of its next instance.
  Draws draws;
  Instances visible;
  uint group_starts[group_count + 1];  // In `mesh_order`.
  uint draws_per_view;
  uint counters_per_view;
  float lod_scale;
  bool placing;
  uint first_visible[most_views];
};

uint first_command(uint view, uint group) {
  return view * draws_per_view + group_starts[group] * most_levels;
}

uint counter_of(uint view, uint mesh, uint level) {
  return view * counters_per_view + mesh * most_levels + level;
}
