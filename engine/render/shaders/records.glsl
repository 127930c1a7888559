// What the GPU knows of each mesh. Each struct has a C++ twin of the same name.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

const uint most_levels = 4;

// Of `DrawGroup`.
const uint group_blended = 5;
const uint group_count = 6;

struct MeshLevel {
  uint first_index;
  uint index_count;
  float farthest;
};

struct ModelLayout {
  uint skin;
  uint morph_weights;
  uint morph_deltas;
  uint morph_count;
  uint vertex_count;
  uint padding;
};

struct MeshRecord {
  vec3 centre;
  vec3 half_size;
  uint first_vertex;
  uint level_count;
  MeshLevel levels[most_levels];
  uvec2 model;  // An address.
  ModelLayout parts;
};

layout(buffer_reference, scalar) readonly buffer Meshes { MeshRecord at[]; };
layout(buffer_reference, scalar) buffer Numbers { uint at[]; };

uvec2 offset_address(uvec2 address, uint bytes) {
  uint carry;
  uint low = uaddCarry(address.x, bytes, carry);
  return uvec2(low, address.y + carry);
}
