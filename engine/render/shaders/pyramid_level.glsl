// Writes one level of the depth pyramid, a block to a thread. The shader that includes it defines
// `farthest_in`.
#include "frame.glsl"
#include "depth_pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant, scalar) uniform LevelConstants {
  Pyramid pyramid;
  ivec2 pixels;
  int level;
};

float farthest_in(ivec2 block);

// One of the pixels of a block of the finest level. Past the picture's edge, it repeats the last.
ivec2 pixel_of(ivec2 block, int index) {
  return min(block * finest_block + ivec2(index % finest_block, index / finest_block), pixels - 1);
}

void main() {
  PyramidLevel blocks = pyramid_level(pixels, level);
  ivec2 block = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(block, blocks.size))) {
    pyramid.at[blocks.first + block.y * blocks.size.x + block.x] = farthest_in(block);
  }
}
