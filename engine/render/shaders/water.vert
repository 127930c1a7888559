// Places a corner of a sheet of water.
#version 460
#include "frame.glsl"
#include "waves.glsl"

layout(push_constant) uniform Constants { float shaped; };

layout(location = 0) in vec3 corner;
layout(location = 0) out vec3 position;
layout(location = 1) out float level;  // Of still water, from the eye.

void main() {
  level = corner.y;
  position = corner + vec3(0.0, shaped * lid_over(level), 0.0);
  gl_Position = frame.to_clip[0] * vec4(position, 1.0);
}
