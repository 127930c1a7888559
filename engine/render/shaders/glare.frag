// A lamp's bright core, which pales as film does, in a halo of its colour.
#version 460
#include "frame.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec3 colour;
layout(location = 2) flat in float core;

layout(location = 0) out vec4 radiance;

void main() {
  float squared = dot(place, place);
  float in_cores = squared / (core * core);
  float window = saturate(1.0 - squared);
  vec3 pale = mix(colour, vec3(luminance(colour)), 0.15);
  radiance = vec4(pale * exp2(-1.8 * in_cores) + colour * (0.09 * window * window / (1.0 + 0.8 * in_cores)), 0.0);
}
