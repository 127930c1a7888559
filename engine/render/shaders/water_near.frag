// Water whose waves have their shape.
#version 460
#include "open_water.glsl"

layout(depth_less) out float gl_FragDepth;

void main() {
  vec3 surface = level < 0.0 ? onto_waves(position, level) : position;
  gl_FragDepth = min(frame.nearest / dot(surface, frame.ray_ahead), gl_FragCoord.z);
  radiance = open_water(surface, level);
}
