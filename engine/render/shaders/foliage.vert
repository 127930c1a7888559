// Makes up a corner of a leaf of a plant, and bends the plant. A leaf has five corners: two at its
// foot, two across its middle, and its point.
#version 460
#extension GL_EXT_buffer_reference_uvec2 : require
#include "frame.glsl"
#include "foliage.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Plants { Plant at[]; };
layout(push_constant, scalar) uniform Constants {
  Layers layers;
  Plants plants;
  uvec2 scattering[3];
  int view;
};

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 paint;  // The albedo, and how much of the sun gets through the plant.

const float golden_angle = 2.39996;
const vec3 up = vec3(0.0, 1.0, 0.0);

// On the plant at rest, from its foot.
struct Corner {
  vec3 place;
  vec3 normal;
  vec3 albedo;
  float sunlit;
};

Plant plant;
float spread;
float width;
vec3 colour;
vec3 tip;
uint leaves;
float along;   // 0, 0.5 or 1.
float across;  // -0.5, 0.5 or 0.

vec3 bearing(float angle) { return vec3(cos(angle), 0.0, sin(angle)); }

// Where the stalk or blade of that number starts, and how far its top is from there.
void stalk(uint number, vec4 chance, float splay, out vec3 foot, out vec3 top) {
  vec3 outward = bearing(float(number) * golden_angle + float(plant.seed >> 24) + chance.x);
  foot = outward * (spread * (1.0 - splay) * sqrt(chance.y));
  top = bearing(6.28 * chance.x) * (spread * splay * (0.25 + 0.75 * chance.z)) + up * (plant.height * (0.62 + 0.38 * chance.w));
}

// Thin things turn partly to the eye, so that none is lost edge on.
vec3 side_of(float angle, float turning) {
  vec3 facing = normalize(vec3(-plant.position.z, 0.0, plant.position.x) + 1e-5);
  vec3 own = bearing(angle);
  return normalize(mix(own, facing * sign(dot(own, facing) + 1e-5), turning));
}

Corner blade(uint number) {
  vec4 chance = chances(plant.seed, number);
  vec3 foot, top;
  stalk(number, chance, 0.45, foot, top);
  vec3 side = side_of(6.28 * chance.x + 1.57, 0.4);
  vec3 curve = vec3(top.x * along * along, top.y * along * (1.4 - 0.4 * along), top.z * along * along);
  vec3 albedo = mix(colour * 0.7, tip, along * (0.35 + 0.65 * chance.w)) * (0.88 + 0.24 * chance.y);
  return Corner(foot + curve + side * (across * width * (1.0 - 0.35 * along)),
                normalize(up + 0.55 * bearing(6.28 * chance.x) + side * (0.5 * across)), albedo, 0.55 + 0.45 * along);
}

// A stalk takes three leaves: its stem, and two rings of petals.
Corner flower(uint number, uint corner) {
  vec4 chance = chances(plant.seed, number / 3);
  vec3 foot, top;
  stalk(number / 3, chance, 0.4, foot, top);
  if (number % 3 == 0) {
    vec3 curve = top * vec3(along, 1.0, along) * along;
    return Corner(foot + curve + side_of(0.0, 1.0) * (across * 0.16 * width), up, colour, 0.6 + 0.4 * along);
  }
  bool inner = number % 3 == 2;
  vec3 axis = normalize(up + 0.6 * bearing(6.28 * chance.x) - 0.5 * normalize(plant.position));
  vec3 first = normalize(cross(axis, bearing(40.0 * chance.z)));
  float angle = 1.2566 * (corner == 4 ? 0.0 : sign(across) * (2.0 - 2.0 * along));
  vec3 rim = first * cos(angle) + cross(axis, first) * sin(angle);
  float radius = width * (0.38 + 0.12 * chance.y) * (inner ? 0.36 : 1.0);
  return Corner(foot + top + rim * radius + axis * (inner ? 0.1 * width : 0.0), normalize(axis + up),
                inner ? mix(tip, vec3(0.7, 0.4, 0.02), 0.8) * (0.3 + 0.7 * tip.g) : tip * (0.85 + 0.15 * chance.w), 1.0);
}

// A stalk takes two: its straw, and a nodding ear.
Corner crop(uint number) {
  vec4 chance = chances(plant.seed, number / 2);
  chance.w = 0.5 + 0.5 * chance.w;
  vec3 foot, top;
  stalk(number / 2, chance, 0.25, foot, top);
  vec3 side = side_of(6.28 * chance.y, 0.7);
  vec3 lean = normalize(up + 0.6 * bearing(6.28 * chance.x));
  top.y *= 0.85;
  if (number % 2 == 0) {
    vec3 curve = top * vec3(along, 1.0, along) * along;
    return Corner(foot + curve + side * (across * width * (1.0 - along)), lean, colour * (0.6 + 0.5 * along), 0.3 + 0.7 * along);
  }
  vec3 ear = lean * (plant.height * 0.18 * (along - 0.15)) + side * (across * width * (0.55 + along));
  return Corner(foot + top + ear, normalize(lean + side * across), tip * (0.8 + 0.2 * along + 0.2 * chance.y), 1.0);
}

// A frond arches out from the middle, and takes twelve leaves, in pairs along it.
Corner fern(uint number) {
  vec4 chance = chances(plant.seed, number / 12);
  vec3 outward = bearing(float(number / 12) * golden_angle + float(plant.seed >> 24));
  float hand = number % 2 == 0 ? 1.0 : -1.0;
  vec3 side = vec3(-outward.z, 0.0, outward.x) * hand;
  float step = float(number % 12 / 2) / 5.0;
  float length = width * (1.0 - 0.72 * step * step) * along;
  float way = 0.27 + 0.62 * step + across * 0.15 * (1.0 - 0.5 * along) + 0.1 * along;
  vec3 rib = outward * (spread * way * (0.3 + 0.7 * way) * (1.0 - 0.45 * chance.x)) +
             up * (plant.height * (0.6 + 0.4 * chance.x) * way * (2.5 - 1.6 * way));
  return Corner(rib + (side - 0.3 * up * along) * length, normalize(up + 0.5 * side + outward * (way - 0.5)),
                mix(colour, tip, way * (0.4 + 0.6 * chance.y)) * (0.8 + 0.3 * along), 0.6 + 0.4 * way);
}

// Leaves lie like scales on three lumps. The first few are large and dark, and fill the inside.
Corner shrub(uint number) {
  vec4 chance = chances(plant.seed, number);
  vec4 lump = chances(plant.seed, 1000 + number % 3);
  bool filling = number < 15;
  float rise = filling ? float(number / 3) / 5.0 : 1.0 - 1.5 * float(number - 15) / float(leaves - 15);
  vec3 outward = bearing(float(number / 3) * golden_angle + chance.x) * sqrt(1.0 - rise * rise) + up * rise;
  float scale = number % 3 == 0 ? 1.0 : 0.55 + 0.3 * lump.x;
  vec3 radii = vec3(0.62 * spread, 0.58 * plant.height, 0.62 * spread) * scale;
  vec3 centre = bearing(2.1 * float(number % 3) + float(plant.seed >> 24) + lump.y) * (spread - radii.x) * 0.9 + up * (0.6 * radii.y);
  vec3 facing = normalize(outward + (filling ? vec3(0.0) : (chance.yzw - 0.5) * 1.1));
  vec3 side = normalize(cross(facing, up + 0.9 * bearing(40.0 * chance.y)));
  vec2 size = filling ? vec2(1.3, 1.4) * radii.xy : vec2(1.0, 1.5) * width * (0.75 + 0.5 * chance.x);
  vec3 within = side * (across * size.x * (0.45 + 1.1 * along)) + cross(side, facing) * ((along - 0.5) * size.y);
  vec3 place = centre + outward * radii * (filling ? 0.42 : 0.78 + 0.24 * chance.w) + within;
  float high = saturate(place.y / plant.height);
  vec3 albedo = filling ? 0.5 * colour : mix(colour, tip, chance.w * high) * (0.75 + 0.35 * high + 0.2 * chance.z);
  return Corner(place, normalize(outward + 0.6 * facing + 0.5 * up), albedo, 1.0);
}

// It curves, so that its top turns by the whole angle and its stalks keep their length.
vec3 bent(vec3 place, vec2 bend) {
  float turn = length(bend) * saturate(place.y / plant.height) * 0.7 + 1e-4;
  vec2 way = bend / (length(bend) + 1e-4);
  return vec3(place.x, 0.0, place.z) + place.y * vec3(way.x * sin(turn), cos(turn), way.y * sin(turn));
}

void main() {
  plant = plants.at[gl_InstanceIndex];
  spread = unpackHalf2x16(plant.spread_and_leaf).x;
  width = unpackHalf2x16(plant.spread_and_leaf).y;
  colour = unpackUnorm4x8(plant.colour).rgb;
  colour *= colour;
  tip = unpackUnorm4x8(plant.tip).rgb;
  tip *= tip;
  leaves = layers.at[plant.layer].leaves;
  uint shape = layers.at[plant.layer].shape;
  uint number = gl_VertexIndex / 5;
  uint index = gl_VertexIndex % 5;
  along = float(index / 2) / 2.0;
  across = index == 4 ? 0.0 : float(index % 2) - 0.5;

  Corner corner;
  uint part = number;  // The leaves of one part flutter together.
  if (shape == shape_grass) {
    corner = blade(number);
  } else if (shape == shape_flowers) {
    corner = flower(number, index);
    part /= 3;
  } else if (shape == shape_crop) {
    corner = crop(number);
    part /= 2;
  } else if (shape == shape_fern) {
    corner = fern(number);
    part /= 12;
  } else {
    corner = shrub(number);
  }

  // Whole beats in the clock's period, so that nothing jumps when it wraps.
  vec2 flutter_and_far = unpackHalf2x16(plant.flutter_and_far);
  vec4 chance = chances(plant.seed, 2000 + part);
  vec2 beats = floor((0.6 + 0.9 * chance.xy) * 16.0) / 16.0;
  vec2 lean = unpackHalf2x16(plant.bend);
  vec2 bend = lean + flutter_and_far.x * sin(2.0 * pi * (fract(frame.seconds * beats) + chance.zw));
  vec2 slope = unpackHalf2x16(plant.slope);
  vec3 place = bent(corner.place, bend);
  position = plant.position + place + up * (dot(slope, place.xz) - 0.02);
  gl_Position = frame.to_clip[view] * vec4(position, 1.0);

  // Far plants are lit as the ground is. Bent blades show their pale backs, so that gusts are seen.
  float far = shape == shape_shrub ? 0.0 : flutter_and_far.y;
  normal = mix(corner.normal, up, far) - vec3(slope.x, 0.0, slope.y);
  paint = vec4(corner.albedo * (1.0 + 0.4 * along * length(lean) * (1.0 - far * far)), mix(corner.sunlit, 1.0, far));
}
