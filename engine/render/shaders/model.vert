// Places a vertex of an imported mesh, and finds its material.
#version 460
#include "model_vertex.glsl"
#include "surfaces.glsl"

layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_colour;
layout(location = 4) in uvec4 vertex_material;
layout(location = 8) in vec4 instance_tint;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 colour;
layout(location = 4) flat out uvec2 material_address;

void main() {
  vec3 turned = vertex_normal;
  position = place_vertex(turned);
  normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
  uv = vertex_uv;
  // Built-in skinned art takes the tint only where it is painted.
  bool tinted = vertex_material.x == surface_imported || vertex_material.x == surface_paint;
  vec3 tint = tinted ? from_srgb(instance_tint.rgb) : vec3(1.0);
  colour = vec4(from_srgb(vertex_colour.rgb) * tint, vertex_colour.a * instance_tint.a);
  material_address = material_of(vertex_material.x == surface_imported ? vertex_material : uvec4(0));
  gl_Position = frame.to_clip[view] * vec4(position, 1.0);
}
