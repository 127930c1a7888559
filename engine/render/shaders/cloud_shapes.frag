// Draws the tiling patterns that clouds are made of. Red is where they gather, seen from above, and
// alpha is the same on a larger scale. Green and blue are two neighbouring slices of a cube of lumps.
#version 460
#include "frame.glsl"
#include "patterns.glsl"
#include "cloud_shapes.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 shapes;

// Near 1 in the middle of each cell, and falling roundly to its neighbours.
float heaps(vec2 point, int cells) {
  point *= float(cells);
  float nearest = 2.0;
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    ivec2 cell = ivec2(floor(point)) + ivec2(neighbour % 3, neighbour / 3) - 1;
    vec4 chance = random4((cell + cells) % cells, uint(cells));
    vec2 offset = point - vec2(cell) - chance.xy;
    nearest = min(nearest, dot(offset, offset) + 0.25 * chance.z);
  }
  return 1.0 - sqrt(nearest);
}

float lumps(vec3 point, int cells) {
  point *= float(cells);
  float nearest = 1.0;
  for (int neighbour = 0; neighbour < 27; ++neighbour) {
    ivec3 cell = ivec3(floor(point)) + ivec3(neighbour % 3, neighbour / 3 % 3, neighbour / 9) - 1;
    ivec3 wrapped = (cell + 2 * cells) % cells;
    vec3 offset = point - vec3(cell) - random4(wrapped.xy, uint(wrapped.z + 16 * cells)).xyz;
    nearest = min(nearest, dot(offset, offset));
  }
  return 1.0 - sqrt(nearest);
}

void main() {
  vec4 rough = textureLod(noise_texture, place, 0.0) - 0.5;
  float gathered = 0.62 * heaps(place, 9) + 0.3 * heaps(place, 21) + 0.14 * heaps(place, 47) + 0.3 * rough.x;
  shapes = vec4((gathered - 0.46) / 0.14, 0.0, 0.0, rough.y);

  ivec2 tile = ivec2(gl_FragCoord.xy) / int(slice_pitch);
  if (shading_level > 0 && all(lessThan(tile, ivec2(slices_a_row)))) {
    vec3 point = vec3(gl_FragCoord.xy - vec2(tile) * slice_pitch - 0.5, tile.y * slices_a_row + tile.x);
    for (int slice = 0; slice < 2; ++slice) {
      vec3 within = fract((point + vec3(0, 0, slice)) / lump_side);
      shapes[1 + slice] = 0.68 * lumps(within, 4) + 0.32 * lumps(within, 9);
    }
  }
}
