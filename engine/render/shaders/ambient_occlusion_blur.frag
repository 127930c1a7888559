// Averages the occlusion over 4 x 4 pixels, leaving out those that lie off the pixel's surface.
#version 460
#include "frame.glsl"

layout(location = 0) out vec4 openness;

vec4 noisy_at(ivec2 pixel) {
  return texelFetch(noisy_occlusion_image, clamp(pixel, ivec2(0), textureSize(noisy_occlusion_image, 0) - 1), 0);
}

// How the reciprocal of the distance changes with a step, which on a plane is always alike.
float slope_along(ivec2 centre, ivec2 step, float nearness) {
  float after = 1.0 / noisy_at(centre + step).a - nearness;
  float before = nearness - 1.0 / noisy_at(centre - step).a;
  return abs(after) < abs(before) ? after : before;
}

void main() {
  ivec2 centre = ivec2(gl_FragCoord.xy);
  float ahead = noisy_at(centre).a;
  vec2 slope = vec2(slope_along(centre, ivec2(1, 0), 1.0 / ahead), slope_along(centre, ivec2(0, 1), 1.0 / ahead));
  vec4 sum = vec4(0.0);
  // Five pixels wide, with half weights at the ends, so that it is centred.
  for (int tap = 0; tap < 25; ++tap) {
    ivec2 offset = ivec2(tap % 5, tap / 5) - 2;
    vec4 other = noisy_at(centre + offset);
    float miss = abs(ahead / other.a - 1.0 - ahead * dot(slope, vec2(offset)));
    vec2 ends = 1.0 - 0.5 * vec2(abs(offset) >> 1);
    sum += vec4(other.rgb, 1.0) * (ends.x * ends.y * max(1.0 - 14.0 * miss, 2e-3));
  }
  openness = vec4(sum.rgb / sum.a, ahead);
}
