// Paints the ground by its cover, its slope and its height.
#version 460
#include "frame.glsl"
#include "patterns.glsl"
#include "lighting.glsl"
#include "terrain.glsl"
#include "water.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 surface_sample;
layout(location = 2) flat in ivec3 surface_corner_and_level;

layout(location = 0) out vec4 radiance;

// Twins of `Cover` in world/terrain.hpp.
const int cover_meadow = 0;
const int cover_paved = 8;
const int cover_bed = 10;
const int cover_hole = 11;

// The albedo of each cover, and how much it is mottled.
const vec4 covers[12] = {
    vec4(0.185, 0.250, 0.085, 1.0),  // meadow
    vec4(0.140, 0.255, 0.065, 0.6),  // lawn
    vec4(0.070, 0.140, 0.050, 1.2),  // forest
    vec4(0.380, 0.330, 0.130, 0.6),  // field
    vec4(0.620, 0.520, 0.340, 0.3),  // sand
    vec4(0.330, 0.305, 0.270, 0.8),  // rock
    vec4(0.300, 0.225, 0.145, 0.6),  // dirt
    vec4(0.190, 0.265, 0.100, 0.9),  // yard
    vec4(0.390, 0.365, 0.320, 0.3),  // paved
    vec4(0.105, 0.108, 0.118, 0.3),  // asphalt
    vec4(0.230, 0.220, 0.160, 0.4),  // bed
    vec4(0.300, 0.225, 0.145, 0.6)};  // The rim of a hole.
const vec3 bare_rock = vec3(0.36, 0.325, 0.25);
const vec3 dry_grass = vec3(0.27, 0.255, 0.11);
const vec3 scrub = vec3(0.075, 0.13, 0.05);
const vec3 snow = vec3(0.85, 0.87, 0.9);
const vec3 open_sea = vec3(0.03, 0.13, 0.19);
const float tree_line = 1900.0;  // Metres.
const float snow_line = 2500.0;

// Each corner's share of the pixel. Like covers pool their weights over the nine nearest samples and
// the strongest wins, which turns the samples' staircase into a smooth edge, `softness` cells wide.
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

void main() {
  vec2 world = position.xz + frame.pattern_eye.xz;
  vec4 broad = noise(world, 1024.0);
  vec4 patchy = noise(mat2(1, 1, -1, 1) * world + 40.0 * broad.xy, 256.0);
  vec4 medium = noise(world, 64.0);
  vec4 fine = noise(world, 4.0);
  float softness = 0.03 + 1.5 * sqrt(abs(determinant(mat2(dFdx(surface_sample), dFdy(surface_sample)))));

  vec2 place = clamp(surface_sample, 0.0, patch_cells - 1e-3);
  vec2 corner = vec2(surface_corner_and_level.xy) + 0.5;
  vec2 texel = 1.0 / vec2(textureSize(terrain_surface, 0));
  vec4 surface = textureLod(terrain_surface, (corner + place) * texel, 0.0);
  ivec4 cover = ivec4(textureGather(terrain_surface, (corner + floor(place) + 0.5) * texel, 2) * 255.0 + 0.5);
  // The corners come as south-west, south-east, north-east and north-west.
  ivec3 triangle = ivec3(cover.yw, fract(place.x) > fract(place.y) ? cover.z : cover.x);
  if (any(equal(triangle, ivec3(cover_hole)))) {
    discard;
  }
  // Natural covers run into each other raggedly, which hides the samples.
  if (all(lessThan(cover, ivec4(cover_paved)))) {
    softness += 0.45 + 0.4 * fine.z;
  }
  vec4 shares = corner_shares(cover, place, softness);
  vec4 paint = covers[cover.x] * shares.x + covers[cover.y] * shares.y + covers[cover.z] * shares.z +
               covers[cover.w] * shares.w;
  float natural = dot(shares, vec4(lessThan(cover, ivec4(cover_paved))));

  vec2 tilt = (surface.xy * 255.0 - 127.0) / 127.0;
  vec3 normal = normalize(vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y));
  // Mottling shifts the hue too, between lush and dry.
  vec3 albedo = paint.rgb * (1.0 + paint.a * (vec3(0.3, 0.12, 0.1) * (broad.x + 0.6 * medium.x) +
                                              0.13 * medium.y + 0.14 * fine.x));
  // Slopes dry out and grow scrub before they turn to rock.
  float wild = dot(shares, vec4(equal(cover, ivec4(cover_meadow))));
  float hillside = (1.0 - smoothstep(0.9, 0.99, normal.y)) * wild;
  albedo = mix(albedo, dry_grass, hillside * saturate(0.4 + broad.z));
  albedo = mix(albedo, scrub, hillside * 0.85 * smoothstep(-0.1, 0.25, 0.8 * broad.w + patchy.x));
  float height = position.y + frame.pattern_eye.y + 160.0 * broad.y;
  float steep = 1.0 - smoothstep(0.68, 0.76, normal.y + 0.12 * patchy.z + 0.05 * medium.z);
  float rocky = max(steep, smoothstep(tree_line, snow_line, height)) * natural;
  albedo = mix(albedo, bare_rock * (1.0 + 0.4 * patchy.w + 0.25 * medium.w + 0.12 * fine.y), rocky);
  float slabbed = dot(shares, vec4(equal(cover, ivec4(cover_paved))));
  albedo *= mix(1.0, mix(0.78, 1.0, rectangles(world / 2.0, vec4(0.008, 0.008, 0.992, 0.992), fwidth(world) / 2.0 + 1e-4)), slabbed);
  albedo = mix(albedo, snow, smoothstep(snow_line, snow_line + 120.0, height) * (1.0 - steep) * natural);

  Shading shading = matte(albedo, normal);
  // Beyond the world's edge there is no water but the ground itself.
  float sea = surface.a * dot(shares, vec4(equal(cover, ivec4(cover_bed))));
  if (surface.a > 0.5) {
    Shading wet = water(open_sea, world);
    shading.albedo = mix(albedo, wet.albedo, sea);
    shading.normal = normalize(mix(normal, wet.normal, sea));
    shading.gloss = wet.gloss * sea;
    shading.openness = 1.0;
    shading.roughness = wet.roughness;
  }
  radiance = shade(shading, position, normal);
}
