// The buffers that the culling shaders share. Each struct has a C++ twin of the same name.
#include "frame.glsl"
#include "records.glsl"
#include "depth_pyramid.glsl"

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
  uint hidden_by_bake;
  uint hidden_by_pyramid;
};

const uint occluders_view = most_views;

// Of `CullPass::Phase`.
const uint phase_only = 0;
const uint phase_occluders = 1;
const uint phase_rest = 2;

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
  ViewTotals totals[most_views + 1];
  DrawCommand commands[];
};

layout(push_constant, scalar) uniform CullConstants {
  Batches batches;
  Meshes meshes;
  Numbers mesh_order;  // Then a bit for each mesh that can be seen through.
  Numbers counters;  // First each draw's count, then the place of its next instance.
  Draws draws;
  Instances visible;
  Pyramid pyramid;
  uint group_starts[group_count + 1];  // In `mesh_order`.
  uint draws_per_view;
  uint counters_per_view;
  float lod_scale;
  uint picture_size;   // Two halves.
  uint phase_placing;  // Likewise.
  uint first_visible[most_views];
};

uint phase() { return phase_placing & 0xFFFF; }
bool placing() { return phase_placing >> 16 != 0; }

// Which list of draws takes what a view sees in this phase.
uint list_of(uint view) { return view == 0 && phase() == phase_occluders ? occluders_view : view; }

uint first_command(uint view, uint group) {
  return view * draws_per_view + group_starts[group] * most_levels;
}

uint counter_of(uint view, uint mesh, uint level) {
  return view * counters_per_view + mesh * most_levels + level;
}
