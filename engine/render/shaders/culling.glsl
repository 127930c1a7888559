// The buffers that the culling shaders share. Each struct has a C++ twin of the same name.
#extension GL_EXT_buffer_reference : require
#include "frame.glsl"

const uint most_levels = 4;

struct Instance {
  vec3 position;
  vec4 rotation;
  float scale;
  uint tint;
  uint mesh_and_shadow;  // The mesh's id in the low half; the high half is 0 if it casts no shadow.
};

struct MeshLevel {
  uint first_index;
  uint index_count;
  float farthest;
};

struct MeshRecord {
  vec3 centre;
  vec3 half_size;
  uint first_vertex;
  uint level_count;
  MeshLevel levels[most_levels];
};

struct ViewTotals {
  uint draws;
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
layout(buffer_reference, scalar) readonly buffer Meshes { MeshRecord at[]; };
layout(buffer_reference, scalar) buffer Numbers { uint at[]; };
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
  uint mesh_count;
  uint counters_per_view;
  float lod_scale;
  bool placing;
  uint first_visible[most_views];
};

uint counter_of(uint view, uint mesh, uint level) {
  return view * counters_per_view + mesh * most_levels + level;
}
