// Places an end of a debug line.
#version 460
#include "frame.glsl"

layout(push_constant) uniform Constants { float opacity; };

layout(location = 0) in vec3 end_position;
layout(location = 1) in vec4 end_colour;

layout(location = 0) flat out vec4 colour;

const float nearer = 0.99;  // So that a line on a face is in front of it.

void main() {
  colour = vec4(from_srgb(end_colour.rgb), end_colour.a * opacity);
  gl_Position = frame.to_clip[0] * vec4(end_position * nearer, 1.0);
}
