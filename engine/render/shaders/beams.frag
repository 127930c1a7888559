// The light that the night air scatters from the nearer lamps towards the eye.
#version 460
#include "frame.glsl"
#include "lamps.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 radiance;

const float scattering = 0.0008;  // A metre.
const float farthest = 150.0;     // Metres.
const int steps = shading_level == 3 ? 8 : 5;

// The steps are even in angle as the lamp sees them, so they crowd where it is bright.
vec3 scattered(Lamp lamp, vec3 ray, float end, float dither) {
  float nearest = dot(lamp.position, ray);
  float missed = dot(lamp.position, lamp.position) - nearest * nearest;
  float chord = sqrt(max(lamp.radius * lamp.radius - missed, 0.0));
  vec2 ends = clamp(nearest + vec2(-chord, chord), 0.0, end);
  if (ends.y <= ends.x) {
    return vec3(0.0);
  }
  float gap = sqrt(max(missed, 0.0) + 1.0 / unpackHalf2x16(lamp.peak_and_falloff.y).y);
  vec2 angles = atan((ends - nearest) / gap);
  float turn = (angles.y - angles.x) / steps;
  vec3 sum = vec3(0.0);
  for (int index = 0; index < steps; ++index) {
    float slope = tan(angles.x + turn * (index + dither));
    sum += lamp_shining(lamp, ray * (nearest + gap * slope) - lamp.position) * (1.0 + slope * slope);
  }
  return sum * (turn * gap * (1.0 - smoothstep(0.5, 1.0, length(lamp.position) / farthest)));
}

void main() {
  vec3 ray = ray_through(place);
  float end = length(ray) * frame.nearest / max(texelFetch(depth_image, ivec2(gl_FragCoord.xy), 0).x, 1e-9);
  ray = normalize(ray);
  float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837))));
  uint tile = tile_mask(lamp_clusters, place);
  ClusterWalk walk = ClusterWalk(tile, tile, ClusterMasks(lamp_clusters.masks).at[tile], 0, 0);
  vec3 sum = vec3(0.0);
  for (uint index; next_item(lamp_clusters, walk, index);) {
    Lamp lamp = Lamps(lamp_clusters.items).at[index];
    if (dot(lamp.position, frame.ray_ahead) > farthest) {  // They are in order of depth.
      break;
    }
    sum += scattered(lamp, ray, end, dither);
  }
  radiance = vec4(sum * (scattering * frame.night), 0.0);
}
