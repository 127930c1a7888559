// Places a vertex of a tree, generated or imported, in one of its impostor's pictures.
#version 460
#include "frame.glsl"
#include "records.glsl"
#include "surfaces.glsl"
#include "impostors.glsl"

const uint material_bytes = 196;
const float puff_unit = 1.0 / 64.0;

layout(push_constant, scalar) uniform Sitting {
  Meshes meshes;
  vec3 part_position;
  vec4 part_rotation;
  float part_scale;
  uint part_tint;
  uint mesh;
  TreeOutline outline;
};

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_colour;
layout(location = 4) in uvec4 vertex_material;

layout(location = 0) out vec3 position;  // From -1 to 1 in the picture, and the openness.
layout(location = 1) out vec3 normal;    // In the picture.
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 colour;
layout(location = 4) flat out uvec2 material_address;
layout(location = 8) flat out uvec2 kind;  // The spray, and whether this is a picture of normals.

void main() {
  vec2 cell = vec2(gl_InstanceIndex & 7, gl_InstanceIndex >> 3);
  float bearing = 2.0 * pi * cell.x / impostor_sides;
  float elevation = mod(cell.y, impostor_rows) * row_elevation;
  mat3 axes = upright_axes(vec3(sin(bearing) * cos(elevation), sin(elevation), cos(bearing) * cos(elevation)));

  bool imported = vertex_material.x == surface_imported;
  kind = uvec2(vertex_material.x == surface_foliage ? vertex_material.y : 0, cell.y >= impostor_rows);
  float puff = kind.x != 0 ? float(vertex_material.z) * puff_unit : 0.0;
  vec3 point = part_position + rotate(part_rotation, (vertex_position - vec3(vertex_uv * puff, 0.0)) * part_scale);
  point.y -= outline.middle;
  vec3 turned = rotate(part_rotation, vertex_normal);
  float openness = kind.x != 0 ? vertex_colour.a : 0.5;
  if (puff > 0.0) {
    vec3 bulge = axes * vec3(vertex_uv, 0.35);
    turned += 0.75 * bulge;
    openness += 0.2 * bulge.y;
    point += axes * vec3(vertex_uv * puff * part_scale, 0.0);
  }

  position = vec3((point * axes).xy / picture_reach(outline, axes[2]), imported ? 0.7 : openness);
  normal = turned * axes;
  uv = vertex_uv;
  vec3 tint = imported || kind.x != 0 ? unpackUnorm4x8(part_tint).rgb : vec3(1.0);
  colour = vec4(from_srgb(vertex_colour.rgb * tint), vertex_colour.a);
  material_address = imported ? offset_address(meshes.at[mesh].model, (vertex_material.y + 256 * vertex_material.z) * material_bytes)
                              : uvec2(0);
  vec2 sheet = (cell + 0.5 + vec2(0.5, -0.5) * position.xy) / 8.0;
  gl_Position = vec4(sheet * 2.0 - 1.0, 0.5 + 0.25 * dot(point, axes[2]) / (outline.radius + outline.half_height), 1.0);
}
