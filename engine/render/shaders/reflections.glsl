// What glossy surfaces mirror: the sky with its clouds, and plain blocks for the buildings.
#include "overhead.glsl"

// The sky with its heaped clouds, which rough surfaces blur.
vec3 mirrored_sky(vec3 direction, float roughness) {
  vec3 clear = sky_colour(direction);
  if (shading_level == 0) {
    return clear;
  }
  vec4 cloud = textureLod(cloud_dome, on_dome(direction), 0.0) * saturate(1.15 - 2.0 * roughness);
  return clear * (1.0 - cloud.a) + cloud.rgb;
}

// The sky above a made-up row of blocks, which an `openness` of 1 takes away.
vec3 surroundings(vec3 direction, float roughness, float openness) {
  float blur = 0.02 + 0.5 * roughness;
  float bearing = direction.x / (abs(direction.x) + abs(direction.z) + 1e-5) * 7.0;
  float block = fract(floor(bearing) * 0.618 + (direction.z > 0.0 ? 0.3 : 0.0));
  float skyline = 0.04 + 0.2 * block * block;
  vec3 ground = frame.ambient_down * mix(0.4, 0.6 + 0.9 * fract(block * 7.0), smoothstep(-0.12, 0.0, direction.y));
  float clear = smoothstep(-blur, blur, direction.y - skyline);
  clear = max(clear, openness * (1.0 + 0.45 * min(direction.y, 0.0)));
  return mix(ground, mirrored_sky(vec3(direction.x, abs(direction.y), direction.z), roughness), clear);
}

// Metres along a ray to where it first passes under the heights, or zero if it does not.
float distance_to_heights(vec3 start, vec3 along, float first) {
  const int steps = shading_level > 2 ? 18 : 12;
  const float growth = shading_level > 2 ? 1.32 : 1.5;
  float clear = 0.5 * first;
  float blocked = first;
  int step = 0;
  for (; step < steps; ++step) {
    vec3 point = start + along * blocked;
    if (overhead_top(point.xy) > max(point.z, 0.0)) {
      break;
    }
    clear = blocked;
    blocked *= growth;
  }
  if (step == steps) {
    return 0.0;
  }
  for (int halving = 0; halving < 5; ++halving) {
    float middle = 0.5 * (clear + blocked);
    vec3 point = start + along * middle;
    if (overhead_top(point.xy) > point.z) {
      blocked = middle;
    } else {
      clear = middle;
    }
  }
  return blocked;
}

// A block with storeys of windows, in the real sun and shadow. `roof` picks its colour.
vec3 mirrored_wall(vec3 position, vec3 direction, float roof, float blur) {
  vec3 world = position + frame.pattern_eye;
  vec3 facing = -normalize(vec3(direction.x, 1e-4, direction.z));
  float kind = 0.5 + 0.5 * sin(roof * 0.35);
  float glazed = mix(smoothstep(-0.3, 0.3, sin(world.y * 1.8)), 0.5, saturate(blur));
  vec3 albedo = mix(vec3(0.42, 0.3, 0.22), vec3(0.6, 0.58, 0.52), kind) * (1.0 - 0.6 * glazed);
  float sunlit = saturate(dot(facing, frame.to_light) * 0.8 + 0.25) * roughly_sunlit(position + facing * 2.5);
  float lamps = smoothstep(0.55, 0.7, textureLod(noise_texture, vec2((world.x + world.z) / 32.0, floor(world.y * 0.2865) * 0.37), 2.0).x);
  return albedo * (0.75 * ambient_on(facing) + frame.light * sunlit) +
         vec3(1.0, 0.72, 0.4) * (0.6 * frame.night * glazed * mix(lamps, 0.2, saturate(blur)));
}

// The same as `surroundings`, but the blocks stand where the buildings do, if their heights are known.
vec3 surroundings_of(vec3 position, vec3 face, vec3 direction, float roughness, float openness) {
  vec3 guessed = surroundings(direction, roughness, openness);
  if (shading_level < 2 || !has_overhead() || roughness > 0.35) {
    return guessed;
  }
  float size = overhead_size();
  vec3 from = position + face * (size / 1024.0);
  vec3 start = in_overhead(vec4(from, 1.0));
  vec3 along = in_overhead(vec4(direction, 0.0));
  float trust = overhead_share(start.xy) * saturate(3.5 - 10.0 * roughness);
  if (trust == 0.0) {
    return guessed;
  }
  float distance = distance_to_heights(start, along, size / 170.0);
  vec3 seen = direction.y > 0.0 ? mirrored_sky(direction, roughness) : guessed;
  if (distance > 0.0) {
    vec3 hit = from + direction * distance;
    vec3 point = start + along * (distance + 2.0);
    float above = (overhead_top(point.xy) - point.z) * size + direction.y * 2.0;
    float blur = (distance + length(position)) * (0.002 + 0.03 * roughness);
    vec3 ground = vec3(0.16, 0.155, 0.15) * (0.7 * frame.ambient_up + frame.light * (frame.to_light.y * roughly_sunlit(hit + vec3(0.0, 1.0, 0.0))));
    vec3 wall = mirrored_wall(hit, direction, hit.y + frame.pattern_eye.y + above, blur);
    seen = mix(direction.y < 0.0 && above < 2.0 ? ground : wall, seen, saturate(distance / size));
  }
  return mix(guessed, seen, trust);
}
