// Shades every `Surface` of a mesh.
#version 460
#include "frame.glsl"
#include "surfaces.glsl"
#include "patterns.glsl"
#include "lighting.glsl"
#include "decals.glsl"
#include "facade.glsl"
#include "finishes.glsl"
#include "roads.glsl"
#include "roofs.glsl"
#include "water.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 colour;
layout(location = 4) flat in uvec4 material;

layout(location = 0) out vec4 radiance;

// The surfaces that have no pattern.
Shading plain(uint surface, vec3 albedo, vec3 face) {
  Shading shading = matte(albedo, face);
  if (surface == surface_paint && material.y == 0) {
    shading.gloss = 1.0;
    shading.reflectance = vec3(0.06);
    shading.roughness = 0.2;
  } else if (surface == surface_metal) {
    shading = Shading(albedo * 0.4, face, 1.0, albedo * 0.6, 0.4, vec3(0.0), 1.0, 0.0, 0.0);
  } else if (surface == surface_glass) {
    shading.gloss = 1.0;
    shading.reflectance = vec3(0.14);
  } else if (surface == surface_lamp) {
    float glow = float(material.y) / 16.0;
    shading.albedo *= glow > 0.0 ? 1.0 : 0.35;
    shading.glow = albedo * (mix(0.3 * glow, 2.5 * sqrt(glow), frame.night) + float(material.z) / 16.0);
  } else if (surface == surface_foliage) {
    shading.translucency = 0.35;
  }
  return shading;
}

void main() {
  uint surface = material.x;
  vec3 face = normalize(normal);
  // Where a triangle covers only some samples, its colour may be extrapolated.
  vec3 albedo = clamp(colour, 0.0, 1.0);
  vec2 width = max(vec2(length(vec2(dFdx(uv.x), dFdy(uv.x))), length(vec2(dFdx(uv.y), dFdy(uv.y)))) * 1.15, 1e-4);
  vec2 world = position.xz + frame.pattern_eye.xz;

  Shading shading = plain(surface, albedo, face);
  if (surface == surface_facade) {
    shading = facade(albedo, uv, width, position, face, material.yzw & 255u, material.w >> 8);
  } else if (surface == surface_matte && material.y != finish_none) {
    shading = finished(albedo, uv, width, face, material.yzw);
  } else if (surface >= surface_asphalt && surface <= surface_crossing) {
    vec2 marks = vec2(0.0);
    if (surface == surface_lanes) {
      marks = vec2(lane_lines(uv, width, material.yzw), lane_wear(uv, width, material.yzw));
    } else if (surface == surface_crossing) {
      marks.x = zebra(uv, width);
    }
    shading.albedo = asphalt(albedo, world, saturate(marks.x), marks.y);
  } else if (surface == surface_paving) {
    shading.albedo = paving(albedo, world, uv, width);
  } else if (surface == surface_concrete) {
    shading.albedo = concrete(albedo, uv, width);
  } else if (surface == surface_roof_tiles) {
    shading = roof_tiles(albedo, uv, width, face, material.y);
  } else if (surface == surface_roof_flat) {
    shading.albedo = flat_roof(albedo, world, uv, width, material.y);
  } else if (surface == surface_water) {
    shading = water(albedo, world);
  }
  if (surface >= surface_asphalt && surface <= surface_roof_flat) {  // Only the map has these.
    add_decals(shading, position, face);
  }
  radiance = shade(shading, position, face);
}
