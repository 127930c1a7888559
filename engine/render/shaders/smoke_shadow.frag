// Adds a particle to the map of smoke.
#version 460

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec2 smoke;
layout(location = 0) out vec4 sum;

void main() {
  float fall = max(1.0 - dot(place, place), 0.0);
  sum = vec4(smoke * fall * fall, 0.0, 0.0);
}
