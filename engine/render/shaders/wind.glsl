// The winds and the explosions' waves round the eye. The block is the twin of `Air` in
// effects/air.hpp. Positions are relative to the eye. Include it after frame.glsl.
#ifndef WIND_GLSL
#define WIND_GLSL

struct GustTrain {
  vec2 turns;  // For each metre east and south.
  float phase;
  float rate;  // Turns a second.
  vec2 share;  // Along the wind, and across it.
};

struct WindBox {
  vec3 centre;
  mat3 to_box;
  vec3 half_size;
  float edge;
  vec3 velocity;
  float gusts;
  float shelter;
};

struct WaveFront {
  vec3 centre;
  float age;       // Seconds. A wave is kept for 7 s after its front has faded.
  float radius;    // Metres at which it has.
  float strength;  // Metres a second, at the centre. It falls to zero in the last 2 s.
  float speed;     // Metres a second.
};

layout(binding = 5, scalar) uniform Air {
  vec3 steady;
  vec3 gusty;
  uint box_count;
  uint wave_count;
  GustTrain gusts[4];
  WindBox boxes[8];
  WaveFront waves[16];
} air;

// How the gusts stood `ago` seconds earlier: from -1 to 1 along the wind, and less across it.
vec2 gust_at(vec3 position, float ago) {
  vec2 gust = vec2(0.0);
  for (int index = 0; index < 4; ++index) {
    GustTrain train = air.gusts[index];
    float turns = dot(train.turns, position.xz) + train.phase - train.rate * ago;
    float within = turns - round(turns);
    gust += train.share * (8.0 * within * (1.0 - 2.0 * abs(within)));
  }
  return gust;
}

// Metres a second, `ago` seconds earlier. The default breeze is 1.2, and a gale 20.
vec3 wind_before(vec3 position, float ago) {
  float open = 1.0;
  vec3 steady = vec3(0.0);
  vec3 gusty = vec3(0.0);
  for (uint index = 0; index < air.box_count; ++index) {
    WindBox box = air.boxes[index];
    vec3 depth = box.half_size - abs(box.to_box * (position - box.centre));
    float inside = saturate(min(min(depth.x, depth.y), depth.z) / box.edge);
    open *= 1.0 - inside * box.shelter;
    steady += box.velocity * inside;
    gusty += box.velocity * (box.gusts * inside);
  }
  gusty += air.gusty * open;
  vec2 gust = gust_at(position, ago);
  return steady + air.steady * open + gusty * gust.x + vec3(-gusty.z, 0.0, gusty.x) * gust.y;
}

vec3 wind_at(vec3 position) { return wind_before(position, 0.0); }

// The velocity of the air in a wave's front as it passes a point, and the seconds since it did,
// which are below zero until then.
vec4 blast_kick(uint index, vec3 position) {
  WaveFront wave = air.waves[index];
  vec3 away = position - wave.centre;
  float distance = length(away);
  float left = saturate(1.0 - distance / wave.radius);
  return vec4(away * (wave.strength * left * left / max(distance, 1.0)),
              wave.age - distance / wave.speed);
}

// How a damped spring swings after the fronts have struck it, as the steady wind that would bend it
// as far. `damping` is the share of critical. It is exactly zero before the first and after the last.
vec3 blast_swing(vec3 position, float hertz, float damping) {
  float pace = 2.0 * pi * hertz;
  vec3 swing = vec3(0.0);
  for (uint index = 0; index < air.wave_count; ++index) {
    vec4 kick = blast_kick(index, position);
    float turned = pace * max(kick.w, 0.0);
    swing += kick.xyz * (exp(-damping * turned) * sin(turned * sqrt(1.0 - damping * damping)));
  }
  return swing;
}

#endif
