// Draws the tiling pattern that particles are shaped by: round lumps with smaller ones on them, like
// a cauliflower. A texel holds the slope across and down, the height, and the height of lone beads.
#version 460
#include "frame.glsl"
#include "patterns.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 billow;

const float side = 256.0;

// The highest of the domes that stand one to a square.
float domes(vec2 point, int squares, float radius) {
  point *= float(squares);
  float highest = 0.0;
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    ivec2 square = ivec2(floor(point)) + ivec2(neighbour % 3, neighbour / 3) - 1;
    vec4 chance = random4((square + squares) % squares, uint(squares));
    vec2 offset = (point - vec2(square) - 0.1 - 0.8 * chance.xy) / (radius * (0.7 + 0.3 * chance.z));
    highest = max(highest, (1.0 - dot(offset, offset)) * (0.8 + 0.2 * chance.w));
  }
  return highest;
}

float height_at(vec2 point) {
  return 0.6 * domes(point, 7, 1.0) + 0.27 * domes(point, 16, 1.0) + 0.13 * domes(point, 35, 1.0);
}

void main() {
  float height = height_at(place);
  vec2 step = vec2(1.0 / side, 0.0);
  vec2 slope = vec2(height_at(place + step.xy), height_at(place + step.yx)) - height;
  billow = vec4(0.5 + 5.0 * slope, height, domes(place, 18, 0.3));
}
