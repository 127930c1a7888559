// Paints one of the layers in layers.glsl. Every pattern repeats over the unit square.
#version 460
#include "frame.glsl"
#include "patterns.glsl"
#include "layers.glsl"

layout(push_constant) uniform Constants { int layer; };

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 texel;

vec4 chance_of(vec2 cell, vec2 cells, uint seed) { return random4(ivec2(mod(cell, cells)), seed); }

vec4 mottle(float repeats) { return noise(place * repeats, 1.0); }

struct Cell {
  vec2 offset;   // From its middle, in cells.
  float border;  // Cells to the next.
  vec4 chance;
};

Cell cell_at(vec2 point, vec2 cells, uint seed) {
  point *= cells;
  Cell nearest = Cell(vec2(9.0), 0.0, vec4(0.0));
  float second = 9.0;
  for (int index = 0; index < 9; ++index) {
    vec2 cell = floor(point) + vec2(index % 3 - 1, index / 3 - 1);
    vec4 chance = chance_of(cell, cells, seed);
    vec2 offset = point - cell - chance.xy;
    second = min(second, max(length(offset), length(nearest.offset)));
    if (dot(offset, offset) < dot(nearest.offset, nearest.offset)) {
      nearest = Cell(offset, 0.0, chance);
    }
  }
  nearest.border = second - length(nearest.offset);
  return nearest;
}

// Pointed leaves that lie over each other. Returns the height and the tone of the top one.
vec2 leaves(float cells, float slenderness, int heaps) {
  vec2 top = vec2(0.0);
  for (int heap = 0; heap < heaps; ++heap) {
    // Each heap's grid is warped in its own way, or the gaps would line up.
    vec2 shift = vec2(0.37, 0.61) * float(heap);
    vec2 point = place * cells + shift + 2.5 * (textureLod(noise_texture, place * 2.0 + shift, 2.0).xy - 0.5);
    vec4 chance = chance_of(floor(point), vec2(cells), uint(heap));
    vec2 along = normalize(chance.xy - 0.499);
    vec2 offset = fract(point) - 0.5;
    float ahead = dot(offset, along) * 2.0;
    float aside = abs(dot(offset, vec2(-along.y, along.x)) + 0.12 * ahead * ahead) * slenderness;
    float height = 0.3 + 0.5 * chance.z + 0.2 * ahead - 0.1 * aside;
    if (aside < 1.0 - ahead * ahead && height > top.x) {
      top = vec2(height, chance.w);
    }
  }
  return top;
}

// A dome in the cell, which is at most `radius` cells wide.
float dome(Cell cell, float radius) {
  float size = radius * cell.chance.z;
  return sqrt(max(size * size - dot(cell.offset, cell.offset), 0.0)) * saturate(cell.border * 6.0);
}

// The height and the tone, and the share of the square's side that the height's range stands for.
vec3 relief() {
  vec4 broad = mottle(1.0);
  vec4 fine = mottle(4.0);
  if (layer == layer_grass || layer == layer_litter) {
    bool grass = layer == layer_grass;
    vec2 leaf = leaves(grass ? 20.0 : 26.0, grass ? 11.0 : 3.6, grass ? 16 : 5);
    return vec3(0.2 + 0.6 * leaf.x + 0.25 * broad.x, 0.16 + 0.5 * leaf.x + 0.25 * leaf.y + 0.16 * broad.y + 0.1 * fine.x, 0.004);
  }
  if (layer == layer_sand) {
    float ridge = 1.0 - abs(sin(pi * (place.x * 13.0 + place.y * 4.0 + 0.8 * textureLod(noise_texture, place, 3.5).x * 3.0)));
    float grain = random4(ivec2(gl_FragCoord.xy), 1u).x - 0.5;
    return vec3(0.4 + 0.3 * ridge * saturate(0.6 + broad.y) + 0.15 * broad.x + 0.04 * fine.x, 0.46 + 0.12 * ridge + 0.2 * grain + 0.1 * broad.z, 0.007);
  }
  bool rock = layer == layer_rock;
  vec2 cells = rock ? vec2(4.0, 7.0) : vec2(layer == layer_soil ? 15.0 : 11.0);
  vec2 point = place + broad.zw * (rock ? 0.012 : 0.008) + fine.zw * 0.003;
  Cell large = cell_at(point, cells, uint(layer));
  Cell small = cell_at(point, cells * 3.0, uint(layer) + 8u);
  if (rock) {  // Tilted facets, parted by cracks.
    float crack = (1.0 - smoothstep(0.0, 0.07, large.border)) * saturate(0.6 + 1.5 * broad.x);
    float height = 0.5 + 0.42 * dot(large.offset, large.chance.zw - 0.5) + 0.13 * dot(small.offset, small.chance.zw - 0.5);
    return vec3(height - 0.08 * crack + 0.06 * broad.y + 0.012 * fine.y,
                0.53 + 0.24 * (large.chance.w - 0.5) + 0.14 * (small.chance.w - 0.5) + 0.16 * fine.x - 0.4 * crack, 0.16);
  }
  if (layer == layer_soil) {
    float stone = max(dome(large, 0.3) * step(0.6, large.chance.w), 0.4 * dome(small, 0.4) * step(0.5, small.chance.w));
    return vec3(0.42 + 0.22 * broad.x + 0.1 * fine.x + 1.3 * stone, 0.47 + 0.14 * broad.x + 0.2 * fine.x + 0.3 * saturate(stone * 20.0), 0.016);
  }
  float lump = max(dome(large, 0.7), 0.5 * dome(small, 0.7));
  return vec3(0.36 + 0.75 * lump + 0.22 * broad.x + 0.08 * fine.x, 0.5 + 0.35 * broad.y + 0.3 * fine.y, 0.025);
}

// Waves from 7 to 18 to a side, which run mostly along X.
vec4 ripples() {
  const int count = 56;
  vec4 sum = vec4(0.0);
  for (int index = 0; index < count; ++index) {
    vec4 chance = random4(ivec2(index, 0), 3u);
    float bearing = (chance.x + chance.w - 1.0) * 1.7;
    vec2 direction = vec2(cos(bearing), sin(bearing));
    float phase = 2.0 * pi * fract(dot(round(direction * 7.0 * exp(0.95 * float(index) / float(count))), place) + chance.z);
    sum += vec4(direction * cos(phase), direction * sin(phase));
  }
  return 0.5 + sum * (0.22 * inversesqrt(float(count)));
}

vec4 shallows() {
  vec2 point = place + (textureLod(noise_texture, place, 3.0).xy - 0.5) * 0.07;
  Cell large = cell_at(point, vec2(9.0), 20u);
  Cell small = cell_at(point, vec2(29.0), 21u);
  float lace = 0.42 * (1.0 - smoothstep(0.0, 0.55, large.border)) + 0.36 * smoothstep(0.1, 0.75, length(small.offset));
  return vec4(lace + 0.12 + 0.3 * mottle(1.0).z, exp(-7.0 * large.border), saturate(small.border * 4.0), small.chance.w);
}

void main() {
  if (layer == layer_ripples) {
    texel = ripples();
  } else if (layer == layer_shallows) {
    texel = shallows();
  } else {
    vec3 ground = relief();
    vec2 slope = vec2(dFdx(ground.x), dFdy(ground.x)) * ground.z / dFdx(place.x);
    texel = vec4(0.5 + 0.5 * slope, ground.xy);
  }
}
