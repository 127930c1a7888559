// Places a vertex of a generated tree for the camera.
#version 460
#include "tree_vertex.glsl"

layout(location = 1) in vec3 vertex_normal;
layout(location = 3) in vec4 vertex_colour;
layout(location = 8) in vec4 instance_tint;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec4 colour;       // Its alpha is the openness.
layout(location = 4) flat out uvec2 kind;   // The spray, and the bark where that is zero.
layout(location = 5) flat out vec2 extent;  // A puff's radius, and how far it has given way.

void main() {
  vec3 bulge;
  position = place_vertex(bulge);
  normal = rotate(instance_rotation, vertex_normal) + 0.75 * bulge;
  uv = vertex_uv;
  colour = vec4(from_srgb(vertex_colour.rgb * (spray() != 0 ? instance_tint.rgb : vec3(1.0))),
                vertex_colour.a + 0.2 * bulge.y);
  kind = uvec2(spray(), vertex_material.y);
  extent = vec2(puff_radius() * instance_scale, impostor_share(instance_position, instance_mesh_and_palette.x));
  gl_Position = frame.to_clip[view] * vec4(position, 1.0);
}
