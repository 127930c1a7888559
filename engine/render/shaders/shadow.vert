// Places a vertex of an instance in a shadow cascade. The inputs are those of mesh.vert.
#version 460
#include "frame.glsl"

layout(push_constant) uniform Constants { int view; };

layout(location = 0) in vec3 vertex_position;
layout(location = 5) in vec3 instance_position;
layout(location = 6) in vec4 instance_rotation;
layout(location = 7) in float instance_scale;

void main() {
  vec3 position = instance_position + rotate(instance_rotation, vertex_position * instance_scale);
  gl_Position = frame.to_clip[view] * vec4(position, 1.0);
}
