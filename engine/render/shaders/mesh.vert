// Places a vertex of an instance that has survived culling.
#version 460
#include "frame.glsl"
#include "surfaces.glsl"

layout(push_constant) uniform Constants { int view; };

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_colour;
layout(location = 4) in uvec4 vertex_material;
layout(location = 5) in vec3 instance_position;
layout(location = 6) in vec4 instance_rotation;
layout(location = 7) in float instance_scale;
layout(location = 8) in vec4 instance_tint;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec3 colour;
layout(location = 4) flat out uvec4 material;

// How brightly a lamp of that role shines, in sixteenths. The bits are those of `LampGlow`.
uint lamp_glow(uint role, uint bits) {
  uint running = (bits & 1u) == 0u ? 16u : 0u;
  if (role < 2u) {
    return role == 0u ? 16u : running;
  }
  return (bits >> (role - 1u) & 1u) != 0u ? 96u : (role == 2u ? running : 0u);
}

void main() {
  position = instance_position + rotate(instance_rotation, vertex_position * instance_scale);
  normal = rotate(instance_rotation, vertex_normal);
  uv = vertex_uv;
  material = vertex_material;
  if (material.x == surface_lamp) {
    material.y = lamp_glow(material.y, 255u - uint(round(instance_tint.a * 255.0)));
  }
  if (material.x == surface_facade) {  // Its alpha holds the size of a bay and a storey.
    material.w |= uint(round(vertex_colour.a * 255.0)) << 8;
  }
  bool tinted = material.x == surface_paint || material.x == surface_foliage;
  colour = from_srgb(tinted ? vertex_colour.rgb * instance_tint.rgb : vertex_colour.rgb);
  gl_Position = frame.to_clip[view] * vec4(position, 1.0);
}
