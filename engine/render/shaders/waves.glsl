// The waves that boats ride, and the ground under them. Positions are relative to the eye.
#include "terrain.glsl"

const int wave_trains = 3;
const int window_side = 16;
const uint no_slot = 0xFFFF;

// The twin of `WaterUniforms` in water_pass.cpp.
layout(binding = 4, scalar) uniform Water {
  vec4 trains[wave_trains];  // Radians a metre along X and Z, the phase under the eye, and the crest.
  float highest_crest;
  float wave_distance;
  bool sees_scene;
  uint slots[(top_patch_level + 1) * window_side * window_side];
} sea;

// The rise for each metre along X and Z, and the metres above still water.
vec3 wave_at(vec2 point) {
  vec3 wave = vec3(0.0);
  for (int index = 0; index < wave_trains; ++index) {
    vec4 train = sea.trains[index];
    float phase = dot(train.xy, point) + train.z;
    wave += train.w * vec3(train.xy * cos(phase), sin(phase));
  }
  return wave;
}

// Metres above still water at `level` of a flat lid that covers the waves, but never the eye.
float lid_over(float level) { return clamp(-0.7 * level, 0.0, sea.highest_crest); }

// Where the ray that enters the lid at `start` first meets the waves, which flatten with distance.
vec3 onto_waves(vec3 start, float level) {
  const int steps = shading_level == 0 ? 3 : 8;
  float shaped = 1.0 - smoothstep(0.7, 1.0, length(start) / sea.wave_distance);
  float bend = 0.0;
  for (int index = 0; index < wave_trains; ++index) {
    float phase = dot(sea.trains[index].xy, start.xz);
    bend += shaped * sea.trains[index].w * phase * phase;
  }
  float share = 1.0;
  for (int step = 0; step < steps; ++step) {
    vec3 wave = shaped * wave_at(start.xz * share);
    float gap = start.y * share - level - wave.z;
    // Newton's step, held to what cannot pass through a crest, given how sharply they can bend.
    float closing = dot(wave.xy, start.xz) - start.y;
    share += 2.0 * gap / max(closing + sqrt(closing * closing + 2.0 * bend * abs(gap)), 1e-4);
  }
  return start * max(share, 1.0);
}

struct Ground {
  float height;  // From the eye. Far below, if nothing is held there.
  vec2 slope;
  vec2 place;  // In the terrain's atlases.
};

// From the finest patch that is held, from `first_level` up.
Ground ground_under(vec2 point, int first_level) {
  vec2 cells = (point + frame.eye_in_cell) / cell_metres;
  ivec2 cell = frame.eye_cell + ivec2(floor(cells));
  int level = top_patch_level;
  uint slot = no_slot;
  for (int finer = top_patch_level; finer >= first_level; --finer) {
    ivec2 key = cell >> (6 + finer);
    ivec2 apart = abs(key - (frame.eye_cell >> (6 + finer)));
    key &= window_side - 1;
    uint held = sea.slots[(finer * window_side + key.y) * window_side + key.x];
    if (held != no_slot && max(apart.x, apart.y) < window_side / 2) {
      level = finer;
      slot = held;
    }
  }
  if (slot == no_slot) {
    return Ground(-1e5, vec2(0.0), vec2(0.0));
  }
  vec2 place = (vec2(cell - first_cell_of_patch(cell, level)) + fract(cells)) / float(1 << level);
  vec2 corner = vec2(slot_corner(slot));
  vec2 texel = 1.0 / vec2(textureSize(terrain_heights, 0));
  // South-west, south-east, north-east and north-west.
  vec4 heights = textureGather(terrain_heights, (corner + min(floor(place), patch_cells - 1.0) + 1.0) * texel, 0);
  vec2 within = fract(place);
  vec2 rows = mix(heights.wx, heights.zy, within.x);
  vec2 slope = vec2(mix(heights.z - heights.w, heights.y - heights.x, within.y), rows.y - rows.x);
  return Ground(mix(rows.x, rows.y, within.y) - frame.pattern_eye.y, slope / (cell_metres * float(1 << level)),
                (corner + place + 0.5) * texel);
}
