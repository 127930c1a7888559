// Lays out the leaves of each `Spray`, one instance for a spray and six vertices for a leaf.
#version 460
#include "frame.glsl"
#include "patterns.glsl"

layout(location = 0) out vec2 on_leaf;
layout(location = 1) flat out vec4 look;  // Its shade, its tilt, and how pointed it is.

const uint spray_bough = 4;
const uint spray_frond = 5;

// Rosettes of leaves, spread over a disc of radius 1.
struct Rosettes {
  uint count;
  uint leaves;
  float radius;
  float span;  // Of a leaf.
  float width;
  float pointed;
  float comb;  // How much the leaves point away from the stalk.
};

const Rosettes all_rosettes[8] = {
    {9, 9, 0.12, 0.25, 0.17, 0.7, 0.7},     // Broad.
    {14, 10, 0.15, 0.17, 0.105, 0.7, 1.6},  // Fine.
    {15, 16, 0.14, 0.115, 0.1, 0.0, 0.2},   // Blossom.
    {14, 36, 0.03, 0.27, 0.028, 0.3, 0.8},  // Tuft.
    {1, 0, 0.0, 0.0, 0.0, 0.0, 0.0},
    {1, 0, 0.0, 0.0, 0.0, 0.0, 0.0},
    {30, 14, 0.11, 0.15, 0.1, 0.7, 0.0},    // Mass.
    {32, 16, 0.04, 0.2, 0.05, 0.5, 0.3},    // Needles.
};

struct Blade {
  vec2 stalk;
  vec2 tip;
  float width;
};

vec2 heading(float angle) { return vec2(sin(angle), cos(angle)); }

// The outer rosettes come first, and the inner ones lie over them.
Blade in_rosette(uint spray, uint index, vec4 chance) {
  Rosettes own = all_rosettes[spray];
  uint rosette = index / max(own.leaves, 1);
  if (rosette >= own.count) {
    return Blade(vec2(0.0), vec2(0.0), 0.0);
  }
  vec4 shared_chance = random4(ivec2(rosette, spray), 7);
  float far = sqrt(1.0 - (float(rosette) + 0.5) / float(own.count)) * (0.88 + 0.2 * shared_chance.x);
  vec2 centre = heading(2.4 * float(rosette) + 0.5 * shared_chance.y) * far * (1.0 - own.radius - own.span);
  vec2 away = heading(2.4 * float(index) + chance.x);
  vec2 stalk = centre + away * own.radius * (1.0 - float(index % own.leaves) / float(own.leaves));
  float size = 0.75 + 0.3 * chance.y;
  vec2 along = normalize(away + own.comb * normalize(centre + vec2(0.0, 1.1)));
  look = vec4(0.5 + 0.2 * chance.z + 0.1 * shared_chance.z + 0.1 * float(index % own.leaves) / float(own.leaves),
              0.35 * away + 0.7 * (chance.zw - 0.5), own.pointed);
  return Blade(stalk, stalk + along * own.span * size, own.width * size);
}

// Shoots on both sides of a spine, each with shorter ones on both of its own.
Blade on_bough(uint index, vec4 chance) {
  uint shoot = index / 16;
  float up = float(shoot / 2) / 15.0;
  float side = (shoot & 1) == 0 ? -1.0 : 1.0;
  float span = min(0.35 + 1.9 * up, 1.75 * (1.06 - up)) * (0.75 + 0.3 * random4(ivec2(shoot, 0), 3).x);
  float share = float(index % 16) / 16.0;
  vec2 stalk = vec2(0.0, up * 1.72 - 0.95) + vec2(side * 0.8, 0.26) * min(span, 1.0) * share;
  vec2 along = heading(side * (1.05 - 0.6 * up) + ((index & 1) == 0 ? 0.55 : -0.55) + 0.4 * (chance.x - 0.5));
  look = vec4(0.45 + 0.15 * chance.z + 0.35 * share * share, 0.6 * (chance.yw - 0.5), 0.4);
  return Blade(stalk, stalk + along * vec2(0.19, 0.13), 0.05);
}

// Leaflets on both sides of a rib, which comes last.
Blade on_frond(uint index, vec4 chance) {
  const uint leaflets = 64;
  if (index >= leaflets) {
    look = vec4(0.95, 0.0, 0.0, 0.0);
    return Blade(vec2(0.0, -0.99), vec2(0.0, 0.9), index == leaflets ? 0.09 : 0.0);
  }
  float up = float(index / 2) / float(leaflets / 2 - 1);
  float span = min(0.5 + 2.4 * up, 0.97) * sqrt(1.02 - up * up * up) * (0.85 + 0.15 * chance.x);
  vec2 stalk = vec2(0.0, up * 1.54 - 0.72);
  look = vec4(0.58 + 0.25 * chance.z, 0.5 * (chance.yw - 0.5), 0.8);
  return Blade(stalk, stalk + vec2((index & 1) == 0 ? -span : span, 0.15 + 0.03 * chance.y), 0.046);
}

void main() {
  uint spray = gl_InstanceIndex;
  uint index = gl_VertexIndex / 6;
  vec4 chance = random4(ivec2(index, spray), 1);
  look = vec4(0.0);
  Blade blade = spray == spray_bough ? on_bough(index, chance)
                : spray == spray_frond ? on_frond(index, chance)
                                       : in_rosette(spray, index, chance);
  int corner = int[](0, 1, 3, 0, 3, 2)[gl_VertexIndex % 6];
  on_leaf = vec2((corner & 1) * 2 - 1, corner >> 1);
  vec2 along = blade.tip - blade.stalk;
  vec2 across = normalize(vec2(along.y, -along.x) + 1e-6) * blade.width * 0.5;
  vec2 place = clamp(blade.stalk + along * on_leaf.y + across * on_leaf.x, -0.99, 0.99);
  vec2 sheet = (vec2(spray & 3, spray >> 2) + 0.5 + 0.5 * place) / vec2(4.0, 2.0);
  gl_Position = vec4(sheet * 2.0 - 1.0, 0.0, 1.0);
}
