// Averages the occlusion over 4 x 4 pixels, leaving out those at another distance.
#version 460
#include "frame.glsl"

layout(location = 0) out float openness;

float depth_under(ivec2 pixel) {
  return texelFetch(depth_image, min(pixel * 2, textureSize(depth_image, 0) - 1), 0).x;
}

void main() {
  ivec2 centre = ivec2(gl_FragCoord.xy);
  ivec2 last = textureSize(noisy_occlusion_image, 0) - 1;
  float depth = depth_under(centre) + 1e-9;
  vec2 sum = vec2(0.0);
  for (int tap = 0; tap < 16; ++tap) {
    ivec2 pixel = clamp(centre + ivec2(tap & 3, tap >> 2) - 2, ivec2(0), last);
    float weight = max(1.0 - 6.0 * abs(depth_under(pixel) / depth - 1.0), 1e-3);
    sum += vec2(texelFetch(noisy_occlusion_image, pixel, 0).x, 1.0) * weight;
  }
  openness = sum.x / sum.y;
}
