// Tries places for one layer's plants in one plot, and lists those that grow and are in view.
#version 460
#include "frame.glsl"
#include "patterns.glsl"
#include "foliage.glsl"
#include "ground.glsl"
#include "wind.glsl"

layout(local_size_x = 64) in;

const float plot_side = 8.0;
const int plots_per_side = 16;
const int samples = 65;  // Along a sector, 2 m apart.
const float texels_a_metre = 3.0;
const int room_side = 386;

// Twins of those in foliage_ground.hpp and foliage_pass.cpp. Covers and room are bytes.
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Ground {
  float heights[samples * samples];
  uint cover[(samples * samples + 3) / 4];
  uint room[];
};

struct ClearBox {
  vec3 centre;
  vec3 half_size;
  vec2 right;
};

struct Job {
  Ground ground;
  vec3 corner;
  ivec2 plot;
  uint layer;
  uint places;
  uint first_box;
  uint box_count;
  float distance;
};

struct Draw {
  uint indices;
  uint instances;
  uint first_index;
  int first_vertex;
  uint first_instance;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) writeonly buffer Plants { Plant at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer Jobs { Job at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Boxes { ClearBox at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Draws {
  uint triangles;
  uint layers;
  uint casting_layers;
  Draw at[];
};

layout(push_constant, scalar) uniform Constants {
  Layers layers;
  Plants plants;
  Jobs jobs;
  Boxes boxes;
  Draws draws;
};

Job job;
Layer layer;

// The share of its plants that the layer shows. They are as many to a pixel at any distance.
float share_at(float distance) {
  float thinning = min(layer.reach * layer.detail / (distance + 1e-3), 1.0);
  return thinning * thinning;
}

// The height, and the rise for each metre east and south. `place` is in the sector.
vec3 surface_at(vec2 place) {
  ivec2 cell = min(ivec2(place / 2.0), samples - 2);
  vec2 within = place / 2.0 - vec2(cell);
  int first = cell.y * samples + cell.x;
  bool north_east = within.x > within.y;
  float start = job.ground.heights[first];
  float middle = job.ground.heights[first + (north_east ? 1 : samples)];
  vec2 rises = vec2(middle - start, job.ground.heights[first + samples + 1] - middle);
  rises = north_east ? rises : rises.yx;
  return vec3(start + dot(rises, within), rises / 2.0);
}

uint cover_at(vec2 place) {
  ivec2 nearest = clamp(ivec2(round(place / 2.0)), 0, samples - 1);
  int index = nearest.y * samples + nearest.x;
  return bitfieldExtract(job.ground.cover[index >> 2], (index & 3) * 8, 8);
}

float room_in(ivec2 texel) {
  int index = texel.y * room_side + texel.x;
  return float(bitfieldExtract(job.ground.room[index >> 2], (index & 3) * 8, 8));
}

// Metres that are sure to be free all round.
float room_at(vec2 place, vec3 position) {
  vec2 texels = place * texels_a_metre + 0.5;
  ivec2 first = ivec2(texels);
  vec2 within = fract(texels);
  float fifths = mix(mix(room_in(first), room_in(first + ivec2(1, 0)), within.x),
                     mix(room_in(first + ivec2(0, 1)), room_in(first + 1), within.x), within.y);
  float room = (fifths / 5.0 - 0.75) / texels_a_metre;
  for (uint index = 0; index < job.box_count; ++index) {
    ClearBox box = boxes.at[job.first_box + index];
    vec3 offset = position - box.centre;
    if (offset.y < box.half_size.y + 0.3 && offset.y + layer.height.y > -box.half_size.y) {
      vec2 outside = abs(vec2(dot(offset.xz, box.right), dot(offset.zx, box.right * vec2(1, -1)))) - box.half_size.xz;
      room = min(room, max(outside.x, outside.y));
    }
  }
  return room;
}

// Four smooth patterns from 0 to 1, with features of one unit.
vec4 blotches(vec2 point, uint seed) {
  ivec2 square = ivec2(floor(point));
  vec2 within = smoothstep(0.0, 1.0, fract(point));
  return mix(mix(random4(square, seed), random4(square + ivec2(1, 0), seed), within.x),
             mix(random4(square + ivec2(0, 1), seed), random4(square + 1, seed), within.x), within.y);
}

bool is_in_view(vec3 centre, float radius) {
  bool inside = true;
  for (int side = 0; side < 6; ++side) {
    vec4 plane = frame.planes[0][side];
    inside = inside && dot(plane.xyz, centre) + plane.w >= -radius * length(plane.xyz);
  }
  return inside;
}

// A light breeze shows, and no gale lays a plant flatter than the ground.
void blow_on(inout Plant plant, float far) {
  vec3 top = plant.position + vec3(0.0, 0.5 * plant.height, 0.0);
  vec2 wind = wind_at(top).xz;
  vec2 blast = 2.0 * blast_swing(top, 0.9 + 0.2 * layer.stiffness, 0.38).xz;
  float stir = (length(wind) + length(blast)) / layer.stiffness;
  vec2 push = (wind + blast) / layer.stiffness;
  plant.bend = packHalf2x16(push * (1.9 / (length(push) + 6.5)));
  plant.flutter_and_far = packHalf2x16(vec2(0.3 * stir / (stir + 3.5), far));
}

// A layer that blends with the ground keeps to the parcels and the rows of a field, and is shorter
// where the crop is green. Returns a factor on its height. The margin of a parcel is meadow.
float follow_field(inout uint cover, inout vec2 shift, vec3 position) {
  vec2 place = world_place(position);
  Land land = land_at(place, 0.1);
  Parcel parcel = parcel_at(place, land);
  if (parcel.inside + 1.5 * land.medium.z < 1.5) {
    cover = cover_meadow;
    return 1.0;
  }
  float in_row = fract(parcel.across / 0.8);
  shift = parcel.aside * (0.8 * (parcel.grown * 0.5 - in_row) * (1.0 - parcel.grown * parcel.grown));
  float tracks = fract(parcel.across / 14.0 + 0.007);
  bool bare = parcel.grown < 0.5 || tracks < 0.05 || abs(tracks - 0.145) < 0.025;
  return bare ? 0.0 : mix(0.45, 1.0, smoothstep(0.6, 1.2, parcel.crop.r / parcel.crop.g));
}

void paint(inout Plant plant, vec3 ground, vec4 blotch, float chance, float far) {
  vec3 varied = (0.85 + 0.3 * chance) * (1.0 + vec3(0.7, 0.2, 0.0) * (blotch.z - 0.5));
  float melted = far * sqrt(layer.blend);
  vec3 colour = mix(mix(layer.colour, ground, layer.blend) * varied, ground, melted);
  vec3 tip = layer.shape == shape_flowers ? layer.tip : mix(mix(layer.tip, ground * 1.3, layer.blend) * varied, ground, melted);
  plant.colour = packUnorm4x8(vec4(sqrt(colour), 0.0));
  plant.tip = packUnorm4x8(vec4(sqrt(tip), 0.0));
}

// However few of a plot's places are taken, from the first on, they are evenly spread. So plants
// thin out from the last, and each shrinks away before it goes. Returns whether one grows.
bool try_place(uint number, uint seed) {
  vec4 chance = chances(seed, 2 * number + 1);
  vec4 more = chances(seed, 2 * number + 2);
  float all_places = layer.density * plot_side * plot_side;
  vec2 even = vec2(uvec2(3242174889u, 2447445413u) * number + uvec2(seed, seed * 0x2C1B3C6Du)) / 4294967296.0;
  vec2 in_plot = fract(even + (chance.xy - 0.5) * inversesqrt(all_places)) * plot_side;
  vec2 place = vec2(job.plot & (plots_per_side - 1)) * plot_side + in_plot;
  uint cover = cover_at(place + (more.xy - 0.5) * 1.2);
  float ripeness = 1.0;
  if (cover == cover_field && layer.blend > 0.0) {
    vec2 shift = vec2(0.0);
    ripeness = follow_field(cover, shift, job.corner + vec3(in_plot.x, 0.0, in_plot.y));
    shift = clamp(in_plot + shift, 0.0, plot_side - 1e-3) - in_plot;
    in_plot += shift;
    place += shift;
  }
  if ((layer.covers >> cover & 1) == 0 || ripeness == 0.0) {
    return false;
  }
  vec3 surface = surface_at(place);
  vec3 position = job.corner + vec3(in_plot.x, surface.x, in_plot.y);
  float distance = length(position);
  float share = share_at(distance);
  float rank = (float(number) + chance.z) / all_places;
  float size = saturate((1.0 - rank / share) * 4.0) * (1.0 - smoothstep(0.7, 1.0, distance / layer.reach));
  float radius = layer.height.y + layer.spread;
  if (size <= 0.0 || !is_in_view(position, layer.shadow ? radius + 3.0 : radius)) {
    return false;
  }

  vec2 world = vec2(job.plot) * plot_side + in_plot;
  vec4 blotch = 0.65 * blotches(world / layer.patch_size, layer.seed) + 0.35 * blotches(world.yx * (2.7 / layer.patch_size), layer.seed + 1);
  float within_patch = layer.patches * 1.2 - smoothstep(0.15, 0.85, blotch.x);
  float within_altitude = min(surface.x - layer.altitude.x, layer.altitude.y - surface.x) / 8.0;
  float level = (0.8 - length(surface.yz)) * 4.0;  // Steeper ground is drawn as rock.
  float room = room_at(place, position);
  if (min(min(within_patch * 5.0, within_altitude), level) <= more.z || room < 0.35 * layer.spread + 0.5 * layer.leaf) {
    return false;
  }

  float tall = saturate(0.5 + 1.3 * (blotch.y - 0.5) + 0.6 * (chance.w - 0.5));
  float height = mix(layer.height.x, layer.height.y, tall);
  // Those that are left are wider, and those beside a road or a wall are smaller.
  float widening = pow(share, -0.5);
  float spread = layer.spread * height / layer.height.y * sqrt(widening);
  float leaf = layer.leaf * pow(widening, layer.shape == shape_flowers ? 0.6 : 0.9);
  size *= min(room / (spread + leaf + 0.3 * height), 1.0);
  float far = smoothstep(0.15, 0.9, distance / layer.reach);

  Plant plant;
  plant.position = position;
  plant.height = height * size * ripeness;
  plant.spread_and_leaf = packHalf2x16(vec2(spread, leaf) * size);
  plant.slope = packHalf2x16(surface.yz);
  plant.seed = seed + number * 0x632BE5ABu;
  plant.layer = job.layer;
  blow_on(plant, far);
  paint(plant, ground_colour(int(cover), position, normalize(vec3(-surface.y, 1.0, -surface.z))), blotch, more.w, far);
  plants.at[draws.at[job.layer].first_instance + atomicAdd(draws.at[job.layer].instances, 1)] = plant;
  return true;
}

void main() {
  job = jobs.at[gl_WorkGroupID.x];
  layer = layers.at[job.layer];
  uint seed = packUnorm4x8(random4(job.plot, layer.seed));
  uint grown = 0;
  for (uint number = gl_LocalInvocationID.x; number < job.places; number += gl_WorkGroupSize.x) {
    grown += uint(try_place(number, seed));
  }
  if (grown > 0) {
    atomicAdd(draws.triangles, 3 * layer.leaves * grown);
  }
}
