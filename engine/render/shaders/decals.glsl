// Lays scorches, tyre marks and a game's decals over a surface of the map. See decal_pass.cpp.
#include "clusters.glsl"

// Of `DecalShape`.
const uint decal_scorch = 0;
const uint decal_blot = 1;
const uint decal_tyre = 2;
const uint decal_track = 3;
const uint decal_disc = 4;
const uint decal_ring = 5;
const uint decal_rectangle = 6;
const uint decal_arrow = 7;

struct Decal {
  vec3 position;
  vec4 to_local;
  vec3 half_size;
  vec3 colour;
  vec2 opacities;  // At its -Z and +Z ends.
  float glow;
  float seed;
  uint shape;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Decals { Decal at[]; };
layout(binding = 3, scalar) uniform DecalClusters { Clusters decal_clusters; };

// From -1 to 1, with about eight features a unit. `pixel` is in the same units.
vec4 decal_noise(vec2 place, float pixel) {
  return textureLod(noise_texture, place, log2(pixel * float(textureSize(noise_texture, 0).x))) * 2.0 - 1.0;
}

// A ball of soot, which streaks outwards over whatever faces its middle. Lengths are in its radii.
float scorch_cover(vec3 place, vec3 normal, float seed, float pixel) {
  vec3 across = normalize(abs(normal.y) > 0.7 ? cross(normal, vec3(0.0, 0.0, 1.0)) : cross(normal, vec3(0.0, 1.0, 0.0)));
  vec2 flat_place = vec2(dot(place, across), dot(place, cross(normal, across)));
  float radius = length(place);
  vec2 outwards = flat_place / (length(flat_place) + 0.02);
  vec4 streaks = decal_noise(outwards * (0.42 + 0.05 * radius) + seed * 0.173, pixel);
  vec4 blotches = decal_noise(flat_place * 0.9 + seed * 0.377, pixel);
  float ragged = radius * (1.0 + 0.38 * streaks.x + 0.16 * streaks.z) + 0.13 * blotches.y;
  float soot = (1.0 - smoothstep(0.25, 0.9, ragged)) * (0.95 + 0.1 * blotches.w);
  return soot * (1.0 - smoothstep(0.8, 1.0, radius)) * smoothstep(-0.12, -0.04, -dot(place, normal));
}

// `place` is in metres, in the decal's space. `world` is what its pattern must hold still against.
float trail_cover(Decal decal, vec2 place, vec2 world, float pixel) {
  float across = place.x / decal.half_size.x;
  float sharp = 1.0 - smoothstep(0.015, 0.07, pixel);
  float edge = saturate((1.0 - abs(across)) * decal.half_size.x / max(pixel, 0.03) + 0.2);
  float worn = 0.88 + 0.3 * decal_noise(world / 8.0, pixel / 8.0).x;
  float pattern = 0.5 + 0.5 * cos(across * 3.5 * pi);  // A tyre's ribs.
  if (decal.shape == decal_track) {
    float links = max(round(decal.half_size.z * 10.0), 1.0);
    pattern = smoothstep(0.15, 0.3, abs(fract((place.y / decal.half_size.z * 0.5 + 0.5) * links + 0.3 * abs(across)) - 0.5));
    return edge * worn * mix(0.65, 0.25 + 0.8 * pattern, 1.0 - smoothstep(0.04, 0.15, pixel));
  }
  return edge * worn * mix(0.85, 1.0 - 0.3 * pattern, sharp);
}

// The metres by which the place lies inside the shape's outline.
float inside_outline(Decal decal, vec2 place, float pixel) {
  vec2 half_size = decal.half_size.xz;
  vec2 unit = place / half_size;
  float least = min(half_size.x, half_size.y);
  float radius = length(unit);
  if (decal.shape == decal_blot) {
    return (0.68 + 0.3 * decal_noise(unit * 0.22 + decal.seed * 0.173, pixel / least * 0.22).x - radius) * least;
  }
  if (decal.shape == decal_disc || decal.shape == decal_ring) {
    return (decal.shape == decal_disc ? 1.0 - radius : 0.08 - abs(radius - 0.92)) * least;
  }
  vec2 box = half_size - abs(place);
  if (decal.shape == decal_rectangle) {
    return min(box.x, box.y);
  }
  float head = min((1.0 + unit.y - abs(unit.x)) * 0.7 * least, -place.y);
  float shaft = min(min(0.36 * half_size.x - abs(place.x), box.y), place.y + 0.5 * half_size.y);
  return max(head, shaft);
}

float decal_cover(Decal decal, vec3 position, vec3 face, float pixel) {
  vec3 place = rotate(decal.to_local, position - decal.position);
  vec3 unit = place / decal.half_size;
  if (any(greaterThan(abs(unit), vec3(1.0)))) {
    return 0.0;
  }
  vec3 normal = rotate(decal.to_local, face);
  float opacity = mix(decal.opacities.x, decal.opacities.y, unit.z * 0.5 + 0.5);
  if (decal.shape == decal_scorch) {
    return opacity * scorch_cover(unit, normal, decal.seed, pixel / decal.half_size.x);
  }
  opacity *= smoothstep(0.15, 0.45, normal.y) * saturate((1.0 - abs(unit.y)) * 6.0);
  if (decal.shape == decal_tyre || decal.shape == decal_track) {
    return opacity * trail_cover(decal, place.xz, position.xz + frame.pattern_eye.xz, pixel);
  }
  return opacity * saturate(inside_outline(decal, place.xz, pixel) / pixel);
}

void add_decals(inout Shading shading, vec3 position, vec3 face) {
  if (decal_clusters.count == 0) {
    return;
  }
  float depth = dot(position, frame.ray_ahead);
  float slant = inversesqrt(max(abs(dot(face, normalize(position))), 0.05));
  float pixel = depth * slant * decal_clusters.pixel;
  ClusterWalk walk = walk_from(decal_clusters, position);
  for (uint index; next_item(decal_clusters, walk, index);) {
    Decal decal = Decals(decal_clusters.items).at[index];
    float share = saturate(decal_cover(decal, position, face, pixel));
    shading.albedo = mix(shading.albedo, decal.colour, share);
    shading.glow = mix(shading.glow, decal.colour * decal.glow, share);
    shading.gloss *= 1.0 - share;
  }
}
