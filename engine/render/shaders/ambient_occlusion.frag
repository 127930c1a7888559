// Estimates how much of the sky reaches each pixel, from a spiral of depths round it. The spiral is
// turned differently in each pixel of a 4 x 4 block, which the blur then averages.
#version 460
#include "frame.glsl"

layout(location = 0) out float openness;

const int taps = 10;
const float near_radius = 1.3;       // Metres.
const float radius_growth = 0.045;   // Metres for each metre of distance.
const float strength = 2.6;

vec3 position_at(ivec2 pixel, vec2 pixel_size) {
  float depth = max(texelFetch(depth_image, pixel, 0).x, 1e-7);
  return ray_through((vec2(pixel) + 0.5) * pixel_size) * (frame.nearest / depth);
}

// Takes the shorter side, so that it does not cross a silhouette.
vec3 shorter(vec3 first, vec3 second) { return dot(first, first) < dot(second, second) ? first : second; }

void main() {
  ivec2 size = textureSize(depth_image, 0);
  vec2 pixel_size = 1.0 / vec2(size);
  ivec2 block = ivec2(gl_FragCoord.xy);
  ivec2 pixel = min(max(block * 2, 1), size - 2);
  if (any(lessThan(size, ivec2(3))) || texelFetch(depth_image, pixel, 0).x == 0.0) {
    openness = 1.0;
    return;
  }
  vec3 centre = position_at(pixel, pixel_size);
  vec3 across = shorter(position_at(pixel + ivec2(1, 0), pixel_size) - centre,
                        centre - position_at(pixel - ivec2(1, 0), pixel_size));
  vec3 down = shorter(position_at(pixel + ivec2(0, 1), pixel_size) - centre,
                      centre - position_at(pixel - ivec2(0, 1), pixel_size));
  vec3 normal = normalize(cross(down, across));

  float ahead = dot(centre, frame.ray_ahead);
  float radius = near_radius + radius_growth * ahead;
  float reach = min(radius / (ahead * 2.0 * length(frame.ray_down)), 0.16) * float(size.y);
  int turn = (block.x & 3) * 4 + (block.y & 3);
  float first_share = float(turn * 7 & 15) / 16.0;
  float angle = float(turn) * (2.0 * pi / 16.0);
  vec2 direction = vec2(cos(angle), sin(angle));
  const mat2 golden_turn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);

  float hidden = 0.0;
  for (int tap = 0; tap < taps; ++tap) {
    float share = (float(tap) + first_share) / float(taps);
    ivec2 other = clamp(pixel + ivec2(direction * (2.0 + reach * share * sqrt(share))), ivec2(0), size - 1);
    vec3 offset = position_at(other, pixel_size) - centre;
    float squared = dot(offset, offset) + 1e-6;
    float rise = dot(offset, normal) * inversesqrt(squared);
    hidden += max(rise - 0.12, 0.0) * saturate(1.0 - squared / (4.0 * radius * radius));
    direction = golden_turn * direction;
  }
  openness = exp(-strength * hidden / float(taps));
}
