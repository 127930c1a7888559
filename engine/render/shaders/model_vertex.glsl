// Morphs, skins and places a vertex of an imported mesh. The inputs are those of mesh.vert.
#include "frame.glsl"
#include "records.glsl"
#include "tree_sway.glsl"

// Laid out by `append_palette`.
layout(buffer_reference, scalar) readonly buffer Palette { vec4 rows[]; };
layout(buffer_reference, scalar) readonly buffer Skin { uvec4 at[]; };
layout(buffer_reference, scalar) readonly buffer Deltas { vec3 at[]; };  // A position's, a normal's.

layout(push_constant, scalar) uniform DrawConstants {
  int view;
  int padding;
  Meshes meshes;
  uvec2 palettes;
};

layout(location = 0) in vec3 vertex_position;
layout(location = 5) in vec3 instance_position;
layout(location = 6) in vec4 instance_rotation;
layout(location = 7) in float instance_scale;
layout(location = 9) in uvec2 instance_mesh_and_palette;

uint mesh_id() { return instance_mesh_and_palette.x & 0xFFFF; }

// The address of an imported vertex's material.
uvec2 material_of(uvec4 vertex_material) {
  const uint material_bytes = 196;
  return offset_address(meshes.at[mesh_id()].model, (vertex_material.y + 256 * vertex_material.z) * material_bytes);
}

void morph(uvec2 model, ModelLayout parts, uint vertex, Palette palette, inout vec3 point, inout vec3 normal) {
  uvec2 counts = uvec2(palette.rows[0].xy);
  Deltas deltas = Deltas(offset_address(model, parts.morph_deltas));
  for (uint target = 0; target < parts.morph_count; ++target) {
    uint index = Numbers(offset_address(model, parts.morph_weights)).at[target];
    float weight = index < counts.y ? palette.rows[1 + 3 * counts.x + index / 4][index % 4] : 0.0;
    if (weight != 0.0) {
      uint first = 2 * (target * parts.vertex_count + vertex);
      point += weight * deltas.at[first];
      normal += weight * deltas.at[first + 1];
    }
  }
}

// A bone that the palette lacks moves nothing.
void skin(uvec4 bones_and_weights, Palette palette, inout vec3 point, inout vec3 normal) {
  uvec4 bones = bones_and_weights.xxyy >> uvec4(0, 16, 0, 16) & 0xFFFF;
  vec4 weights = vec4(unpackUnorm2x16(bones_and_weights.z), unpackUnorm2x16(bones_and_weights.w));
  uint bone_count = uint(palette.rows[0].x);
  mat3x4 rows = mat3x4(0.0);
  for (int index = 0; index < 4; ++index) {
    uint first = 1 + 3 * bones[index];
    if (bones[index] >= bone_count) {
      rows += mat3x4(weights[index]);
    } else if (weights[index] > 0.0) {
      rows += weights[index] * mat3x4(palette.rows[first], palette.rows[first + 1], palette.rows[first + 2]);
    }
  }
  point = vec4(point, 1.0) * rows;
  // The inverse transpose, up to a positive factor, since bones may stretch and mirror.
  mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  normal = normal * cofactors * (dot(rows[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

// Returns the position relative to the eye. The normal comes back at any length.
vec3 place_vertex(inout vec3 normal) {
  vec3 point = vertex_position;
  // With no row, the vertices are at rest as they are.
  uint row = bitfieldExtract(instance_mesh_and_palette.y, 0, int(first_spring_bit));
  if (row != 0 && meshes.at[mesh_id()].parts.skin != 0) {
    ModelLayout parts = meshes.at[mesh_id()].parts;
    uvec2 model = meshes.at[mesh_id()].model;
    uint vertex = gl_VertexIndex - meshes.at[mesh_id()].first_vertex;
    Palette palette = Palette(offset_address(palettes, 16 * row));
    morph(model, parts, vertex, palette, point, normal);
    skin(Skin(offset_address(model, parts.skin)).at[vertex], palette, point, normal);
  }
  normal = rotate(instance_rotation, normal);
  vec3 offset = rotate(instance_rotation, point * instance_scale);
  uint spring = instance_mesh_and_palette.y >> first_spring_bit;
  if (spring != 0) {  // A model does not say which are its leaves, so all that is off the trunk flutters.
    offset += tree_sway(spring, instance_position, instance_rotation, instance_scale, offset, 0.6);
  }
  return instance_position + offset;
}
