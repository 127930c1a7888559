// Paints the ground by its cover, its slope and its height.
#version 460
#include "frame.glsl"
#include "patterns.glsl"
#include "lighting.glsl"
#include "ground.glsl"
#include "ground_layers.glsl"
#include "decals.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 surface_sample;
layout(location = 2) flat in ivec3 surface_corner_and_level;

layout(location = 0) out vec4 radiance;

const vec3 dry_sand = vec3(0.620, 0.520, 0.345);
const vec3 fallen_leaves = vec3(0.135, 0.110, 0.052);
const vec3 scrub = vec3(0.055, 0.105, 0.038);
const vec3 pale_rock = vec3(0.400, 0.365, 0.300);
const vec3 dark_rock = vec3(0.235, 0.205, 0.175);
const vec3 slabs = vec3(0.300, 0.282, 0.250);
const vec3 tarmac = vec3(0.105, 0.108, 0.118);
const vec3 far_water = vec3(0.020, 0.075, 0.110);
const vec3 canopy = vec3(0.050, 0.105, 0.036);
const vec3 snow = vec3(0.85, 0.87, 0.9);
const float tree_line = 1900.0;  // Metres.
const float snow_line = 2500.0;

// The covers at the corners of the pixel's cell, and the share that each has of the pixel.
struct Covers {
  ivec4 kinds;
  vec4 shares;
};

float share_of(Covers covers, int kind) { return dot(covers.shares, vec4(equal(covers.kinds, ivec4(kind)))); }

// 1 where the ground is so coarse that a bed may stand out of its water, and trees are specks.
float from_afar(Spot spot) { return smoothstep(0.5, 1.6, spot.footprint); }

// Like covers pool their weights over the nine nearest samples and the strongest wins, which turns
// the samples' staircase into a smooth edge, `softness` cells wide.
vec4 corner_shares(ivec4 cover, vec2 place, float softness) {
  if (all(equal(cover, cover.xxxx))) {
    return vec4(0.25);
  }
  vec2 middle = round(place);
  vec4 pooled = vec4(0.0);
  for (int tap = 0; tap < 9; ++tap) {
    vec2 at = middle + vec2(tap % 3 - 1, tap / 3 - 1);
    vec2 apart = abs(at - place);
    vec2 spline = mix(0.75 - apart * apart, 0.5 * (1.5 - apart) * (1.5 - apart), step(0.5, apart));
    ivec2 texel = surface_corner_and_level.xy + clamp(ivec2(at), 0, patch_cells);
    int other = int(texelFetch(terrain_surface, texel, 0).z * 255.0 + 0.5);
    pooled += vec4(equal(cover, ivec4(other))) * (spline.x * spline.y);
  }
  vec2 within = fract(place);
  vec4 weights = vec4(1.0 - within.x, within.xx, 1.0 - within.x) * vec4(within.yy, 1.0 - within.yy);
  float strongest = max(max(pooled.x, pooled.y), max(pooled.z, pooled.w));
  vec4 shares = (weights + 1e-4) * max(pooled - strongest + softness, 0.0);
  return shares / dot(shares, vec4(1.0));
}

// Rows of the crop with soil between them, the tracks of a tractor, and a grassy headland.
void add_field(inout SoftGround ground, inout vec2 slope, float share, Land land, Spot spot) {
  Parcel parcel = parcel_at(world_place(position), land);
  float width = length(vec2(dot(spot.across.xz, parcel.aside), dot(spot.down.xz, parcel.aside))) * 1.3 + 1e-3;
  float sown = share * saturate((parcel.inside - 1.5 + 1.5 * land.medium.z) / (0.6 + spot.footprint) + 0.5);
  float row = stripes(parcel.across / 0.8, 0.0, parcel.grown, max(width / 0.8, 0.25));
  float tracks = stripes(parcel.across / 14.0, 0.0, 0.035, width / 14.0) + stripes(parcel.across / 14.0, 0.12, 0.155, width / 14.0);
  float crop = mix(row, parcel.grown, 0.15) * (1.0 - 0.8 * tracks);
  ground.colours[layer_grass] = mix(ground.colours[layer_grass] * (1.0 - 0.3 * share), parcel.crop, sown);
  ground.shares += vec4(share - sown * (1.0 - crop), sown * (1.0 - crop), 0.0, 0.0);
  slope += parcel.aside * (sown * (1.0 - parcel.grown) * cos(parcel.across * (2.0 * pi / 0.8)) * saturate(1.0 - 2.5 * width));
}

// Grass, soil, sand and fallen leaves, with the lumps and the scrub that show from afar.
vec3 soft_ground(Covers covers, Land land, Spot spot, vec3 normal, inout vec2 slope) {
  float wild = share_of(covers, cover_meadow);
  float yard = share_of(covers, cover_yard);
  float mown = share_of(covers, cover_lawn) + yard;
  float wood = share_of(covers, cover_forest);
  float sand = share_of(covers, cover_sand) + share_of(covers, cover_bed);
  float field = share_of(covers, cover_field);
  Relief lumps = Relief(vec2(0.0), 0.0, 0.0);
  Relief bushes = Relief(vec2(0.0), land.medium.z, 0.0);
  if (shading_level > 0) {
    lumps = relief_of(layer_lumps, turned(2, -1, 32), spot, 5.0 * land.medium.w);
    bushes = relief_of(layer_lumps, turned(3, 2, 256), spot, 6.0 * land.patchy.w);
  }

  float hillside = 1.0 - smoothstep(0.86, 0.99, normal.y);
  float worn = smoothstep(0.3, 0.8, 0.75 * land.medium.y + 0.6 * land.patchy.y + 0.25 * hillside - 0.3 * lumps.height);
  float littered = wood * smoothstep(-0.45, 0.3, land.medium.y + 0.3 * lumps.height);
  float bare = worn * (0.8 * wild + 0.5 * yard);
  SoftGround ground;
  ground.shares = vec4(wild + mown + wood - littered - bare, 0.0, sand, littered);
  ground.shares.y = 1.0 - field - dot(ground.shares, vec4(1.0));
  vec3 grass = mix(meadow_colour(land, normal) * (1.0 - 0.38 * wood), lawn_colour(land), mown);
  ground.colours = mat4x3(grass, bare_soil * (1.0 + 0.25 * land.medium.z), dry_sand * (1.0 + 0.1 * land.medium.z), fallen_leaves);
  if (field > 0.0) {
    add_field(ground, slope, field, land, spot);
  }
  vec3 albedo = blend_soft(ground, spot, slope);

  float lumpy = 1.0 - 0.7 * mown - 0.65 * sand - 0.6 * field;
  albedo *= 1.0 + lumpy * (vec3(0.42, 0.3, 0.2) * lumps.tone + 0.2 * lumps.height + vec3(0.3, 0.2, 0.1) * bushes.tone);
  // Scrub is only paint, so it gives way to grass nearby.
  float thicket = 0.55 * land.broad.w + 0.8 * land.patchy.z + 0.55 * hillside - 0.3 * normal.z - 0.62;
  float bush = wild * smoothstep(-0.1, 0.1, thicket + 0.6 * bushes.height) * smoothstep(0.03, 0.2, spot.footprint);
  slope += 0.55 * lumpy * lumps.slope + bushes.slope * (0.22 * wild + 1.1 * bush);
  float crowns = wood * from_afar(spot);
  slope += crowns * 1.2 * bushes.slope;
  albedo = mix(albedo, canopy * (1.0 + 0.6 * bushes.height + vec3(0.7, 0.4, 0.2) * (land.patchy.z + land.medium.x)), crowns);
  albedo = mix(albedo, far_water, share_of(covers, cover_bed) * from_afar(spot));
  return mix(albedo, scrub * (1.0 + 0.7 * bushes.height + 0.6 * lumps.tone), 0.9 * bush);
}

// Lays rock over the ground, by `bare` from -1 to 1. Beds of it are pale and dark by turns.
void add_rock(inout Shading shading, float bare, Land land, Spot spot, vec3 normal) {
  vec4 relief = rock_relief(spot, normal, 64.0, 5.0 * land.patchy.w);
  if (shading_level > 0 && spot.footprint < 1.0) {
    relief += 0.8 * saturate(2.0 - 2.0 * spot.footprint) * rock_relief(spot, normal, 8.0, 4.0 * land.medium.w);
  }
  float bed = spot.world.y + 14.0 * land.patchy.x + 1.5 * land.medium.x + 2.0 * relief.w;
  vec2 strata = land_noise(vec2(bed, 0.2 * bed), mat2(1.0 / 61.0), spot.footprint).xy;
  vec3 albedo = mix(dark_rock, pale_rock, saturate(0.6 + 0.9 * strata.x)) * (1.0 + vec3(0.2, 0.03, -0.16) * (strata.y + land.patchy.y));
  float share = smoothstep(-0.12, 0.12, bare + 0.5 * (relief.w - relief.y) * (1.0 - bare * bare));
  shading.albedo = mix(shading.albedo, albedo * (1.0 + 0.6 * relief.w), share);
  shading.normal = normalize(mix(shading.normal, normal + 0.9 * relief.xyz, share));
}

// Squares and car parks.
vec3 made_ground(float paved, Land land, Spot spot) {
  vec2 place = spot.world.xz / 2.0;
  vec2 width = (abs(spot.across.xz) + abs(spot.down.xz)) / 2.0 + 1e-4;
  float slab = (random4(ivec2(floor(place)) & 2047, 5u).x - 0.5) * resolved(width);
  float joints = mix(0.74, 1.0, rectangles(place, vec4(0.006, 0.006, 0.994, 0.994), width));
  float grain = shading_level > 0 ? textureGrad(noise_texture, place, spot.across.xz / 2.0, spot.down.xz / 2.0).x - 0.5 : 0.0;
  return mix(tarmac, slabs * joints * (1.0 + 0.09 * slab), paved) * (1.0 + 0.1 * land.medium.x + 0.07 * land.patchy.x + 0.14 * grain);
}

// The sea darkens its shore, and leaves it shining as each wave draws back.
void add_wetness(inout Shading shading, float shore, Land land, Spot spot) {
  float swash = 0.2 + 0.1 * sin(2.0 * pi * (fract(frame.seconds * (768.0 / 4096.0)) + land.medium.x));
  float above = spot.world.y + 0.12 * land.medium.y;
  shore *= step(-4.0, above);
  shading.albedo *= 1.0 - shore * vec3(0.36, 0.38, 0.38) * (1.0 - smoothstep(0.3, 0.55, above));
  if (shading_level > 0) {
    shading.gloss = 0.7 * shore * (1.0 - smoothstep(swash - 0.08, swash + 0.08, abs(above)));
    shading.roughness = 0.25;
    shading.openness = 1.0;
  }
}

Shading ground_shading(Covers covers, Land land, Spot spot, vec3 normal) {
  float paved = share_of(covers, cover_paved);
  float made = paved + share_of(covers, cover_asphalt);
  Shading shading = matte(vec3(0.0), normal);
  if (made < 0.999) {
    Covers natural = Covers(covers.kinds, covers.shares * vec4(notEqual(covers.kinds & ~1, ivec4(cover_paved))) / (1.0 - made));
    vec2 slope = vec2(0.0);
    shading.albedo = soft_ground(natural, land, spot, normal, slope);
    shading.normal = normalize(normal - vec3(slope.x, 0.0, slope.y));

    float height = spot.world.y + 160.0 * land.broad.y;
    float steep = (0.73 - normal.y + 0.11 * land.patchy.z + 0.07 * land.medium.z) * 9.0;
    float stony = share_of(natural, cover_rock);
    float bare = min(max(steep, 2.0 * max(stony, smoothstep(tree_line, snow_line, height)) - 1.0), 1.0);
    if (bare > -0.9) {
      add_rock(shading, bare, land, spot, normal);
    }
    float snowy = smoothstep(snow_line, snow_line + 120.0, height) * saturate(0.5 - 2.0 * steep);
    shading.albedo = mix(shading.albedo, snow, snowy);
    shading.normal = normalize(mix(shading.normal, normal, 0.75 * snowy + made * (1.0 - 0.75 * snowy)));
    add_wetness(shading, (share_of(natural, cover_sand) + share_of(natural, cover_bed) + stony) * (1.0 - made), land, spot);
  }
  if (made > 0.001) {
    shading.albedo = mix(shading.albedo, made_ground(paved / made, land, spot), made);
  }
  return shading;
}

void main() {
  Spot spot = Spot(position + frame.pattern_eye, dFdx(position), dFdy(position), 0.0, 0.0);
  spot.footprint = sqrt(length(spot.across) * length(spot.down)) + 1e-4;
  float softness = 0.03 + 1.5 * sqrt(abs(determinant(mat2(dFdx(surface_sample), dFdy(surface_sample)))));

  vec2 place = clamp(surface_sample, 0.0, patch_cells - 1e-3);
  vec2 corner = vec2(surface_corner_and_level.xy) + 0.5;
  vec2 texel = 1.0 / vec2(textureSize(terrain_surface, 0));
  vec2 tilt = (textureLod(terrain_surface, (corner + place) * texel, 0.0).xy * 255.0 - 127.0) / 127.0;
  vec3 normal = normalize(vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y));
  ivec4 cover = ivec4(textureGather(terrain_surface, (corner + floor(place) + 0.5) * texel, 2) * 255.0 + 0.5);
  // The corners come as south-west, south-east, north-east and north-west.
  ivec3 triangle = ivec3(cover.yw, fract(place.x) > fract(place.y) ? cover.z : cover.x);
  if (any(equal(triangle, ivec3(cover_hole))) || in_tunnel(position)) {
    discard;
  }
  if (all(equal(cover, ivec4(cover_bed)))) {  // The water hides it, and paints its own.
    vec3 albedo = mix(0.5 * dry_sand, far_water, from_afar(spot));
    radiance = through_haze(albedo * (frame.ambient_up + frame.light * frame.to_light.y), 0.0, position);
    return;
  }

  Land land = land_at(world_place(position), 1.5 * spot.footprint);
  spot.variety = 7.0 * land.medium.z;
  // Natural covers run into each other raggedly, which hides the samples.
  if (all(lessThan(cover, ivec4(cover_paved)))) {
    softness += 0.6 + 0.4 * land.medium.w;
  }
  Shading shading = ground_shading(Covers(cover, corner_shares(cover, place, softness)), land, spot, normal);
  add_decals(shading, position, normal);
  radiance = shade(shading, position, normal);
}
