// Places a corner of a particle in the map of smoke.
#version 460
#extension GL_EXT_buffer_reference : require
#include "frame.glsl"
#include "smoke_shadow.glsl"

// The twin of `ParticleCaster` in effects/sprites.hpp.
struct Caster {
  vec3 position;
  float size;
  float opacity;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Casters { Caster at[]; };
layout(push_constant, scalar) uniform Constants { Casters casters; };

const float side = 384.0;  // Texels; the twin of that in smoke_shadow_pass.cpp.

layout(location = 0) out vec2 place;
layout(location = 1) flat out vec2 smoke;

void main() {
  Caster caster = casters.at[gl_VertexIndex / 6];
  vec3 local = in_light(caster.position);
  // One that is smaller than a few texels is spread over them, so that it does not flicker.
  vec2 growth = 1.0 + abs(local.xy) / smoke_map_core;
  vec2 texel = 2.0 * smoke_map_core * growth * growth / side;
  vec2 shown = max(vec2(caster.size), 3.0 * texel);
  place = vec2((ivec2(0x34, 0x16) >> (gl_VertexIndex % 6)) & 1) * 2.0 - 1.0;
  smoke = caster.opacity * caster.size * caster.size / (shown.x * shown.y) * vec2(1.0, local.z);
  gl_Position = vec4(in_smoke_map(local.xy + place * shown / 2.0), 0.0, 1.0);
}
