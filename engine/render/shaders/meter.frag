// The stops by which the eye opens to a dim view, or closes to a glaring one. The light of the hour
// is exposed already, so an ordinary view needs none, and the eye only ever goes part of the way.
#version 460
#include "frame.glsl"
#include "tunnels.glsl"

layout(binding = 31) uniform sampler2D source;
#include "bloom.glsl"

const vec2 ordinary_by_day = vec2(0.19, 0.29);  // The range of a picture's mean luminance.
const vec2 ordinary_by_night = vec2(0.018, 0.03);
const float share_followed = 0.8;
const float most_stops = 1.0;
const float most_closed_by_day = 0.45;  // Stops, so that snow stays white.

void main() {
  const int side = 8;
  vec2 sum = vec2(0.0);
  for (int tap = 0; tap < side * side; ++tap) {
    vec2 within = (vec2(tap % side, tap / side) + 0.5) / float(side);
    float weight = 1.0 - distance(within, vec2(0.5));
    sum += vec2(source_at(within, vec2(0.0)).a, 1.0) * weight;
  }
  float mean = sum.x / sum.y;
  float dusk = 1.0 - smoothstep(-0.17, 0.1, frame.to_sun.y);
  dusk *= shelter_at(vec3(0.0), vec3(0.0, 1.0, 0.0)).sky;  // A tunnel has no night.
  vec2 ordinary = mix(log2(ordinary_by_day), log2(ordinary_by_night), dusk);
  float stops = share_followed * (clamp(mean, ordinary.x, ordinary.y) - mean);
  result = vec4(vec3(clamp(stops, -mix(most_closed_by_day, most_stops, dusk), most_stops)), opacity);
}
