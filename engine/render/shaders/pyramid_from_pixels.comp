// The finest level of the depth pyramid, from a depth with one sample a pixel.
#version 460
#include "pyramid_level.glsl"

float farthest_in(ivec2 block) {
  float farthest = 1.0;
  for (int index = 0; index < finest_block * finest_block; ++index) {
    farthest = min(farthest, texelFetch(depth_image, pixel_of(block, index), 0).x);
  }
  return farthest;
}
