// Places a vertex of any kind of mesh for a game's shader.
#version 460
#include "model_vertex.glsl"
#include "surfaces.glsl"

layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_colour;
layout(location = 4) in uvec4 vertex_material;
layout(location = 8) in vec4 instance_tint;
layout(location = 10) in vec3 instance_world;
layout(location = 11) in vec3 instance_values;
layout(location = 12) in vec4 instance_colour;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 colour;
layout(location = 4) flat out uvec2 material_address;  // Zero for a patterned mesh.
layout(location = 8) out vec3 local_position;
layout(location = 9) out vec3 world_position;
layout(location = 10) flat out vec3 given_values;
layout(location = 11) flat out vec4 given_colour;
layout(location = 12) flat out uint plain_surface;

void main() {
  vec3 turned = vertex_normal;
  position = place_vertex(turned);
  normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
  uv = vertex_uv;
  plain_surface = vertex_material.x;
  bool imported = plain_surface == surface_imported;
  bool tinted = imported || plain_surface == surface_paint || plain_surface == surface_foliage;
  colour = vec4(from_srgb(vertex_colour.rgb) * (tinted ? from_srgb(instance_tint.rgb) : vec3(1.0)),
                imported ? vertex_colour.a * instance_tint.a : 1.0);
  material_address = imported ? material_of(vertex_material) : uvec2(0);
  local_position = vertex_position;
  world_position = instance_world + (position - instance_position);
  given_values = instance_values;
  given_colour = vec4(from_srgb(instance_colour.rgb), instance_colour.a);
  gl_Position = frame.to_clip[view] * vec4(position, 1.0);
}
