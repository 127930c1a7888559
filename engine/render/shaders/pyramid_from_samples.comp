// The finest level of the depth pyramid, from every sample, so that no gap is missed.
#version 460
#include "pyramid_level.glsl"

layout(binding = 44) uniform sampler2DMS depth_samples;

float farthest_in(ivec2 block) {
  float farthest = 1.0;
  for (int which = 0; which < textureSamples(depth_samples); ++which) {
    for (int index = 0; index < finest_block * finest_block; ++index) {
      farthest = min(farthest, texelFetch(depth_samples, pixel_of(block, index), which).x);
    }
  }
  return farthest;
}
