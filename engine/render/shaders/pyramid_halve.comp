// A level of the depth pyramid, from the one before it.
#version 460
#include "pyramid_level.glsl"

float farthest_in(ivec2 block) {
  PyramidLevel finer = pyramid_level(pixels, level - 1);
  float farthest = 1.0;
  for (int index = 0; index < 4; ++index) {
    ivec2 part = min(2 * block + ivec2(index & 1, index >> 1), finer.size - 1);
    farthest = min(farthest, pyramid.at[finer.first + part.y * finer.size.x + part.x]);
  }
  return farthest;
}
