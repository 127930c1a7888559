// Places a vertex of an opaque imported mesh in a shadow cascade.
#version 460
#include "model_vertex.glsl"

void main() {
  vec3 normal = vec3(0.0);
  gl_Position = frame.to_clip[view] * vec4(place_vertex(normal), 1.0);
}
