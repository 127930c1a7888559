// The ground's broad colours, which the terrain and the plants on it share. For any stage; include
// it after frame.glsl and patterns.glsl. `place` is in world metres, as `world_place` gives it.
#include "layers.glsl"
#include "terrain.glsl"

const vec3 lush_grass = vec3(0.098, 0.172, 0.047);
const vec3 pale_grass = vec3(0.205, 0.255, 0.068);
const vec3 dry_grass = vec3(0.315, 0.280, 0.110);
const vec3 lawn_grass = vec3(0.115, 0.195, 0.055);
const vec3 bare_soil = vec3(0.270, 0.195, 0.120);

// Patterns from -1 to 1, with features of about 400, 70 and 10 m. Their periods share no factor,
// and each bends the next, so together they never repeat.
struct Land {
  vec4 broad;
  vec4 patchy;
  vec4 medium;
};

// `footprint` is the metres that it may be blurred by.
vec4 land_noise(vec2 place, mat2 pattern, float footprint) {
  return textureLod(noise_texture, pattern * place, log2(footprint * length(pattern[0]) * 256.0)) * 2.0 - 1.0;
}

Land land_at(vec2 place, float footprint) {
  Land land;
  land.broad = land_noise(place, turned(0.95, 0.31, 3301.0), footprint);
  land.patchy = land_noise(place + 70.0 * land.broad.zw, turned(0.6, -0.8, 557.0), footprint);
  land.medium = land_noise(place + 14.0 * land.patchy.zw, turned(0.87, 0.5, 79.0), footprint);
  return land;
}

// Slopes dry out, and those that face south most of all.
vec3 meadow_colour(Land land, vec3 normal) {
  float dryness = 0.36 + 0.55 * land.broad.x + 0.42 * land.patchy.x + 0.3 * land.medium.x +
                  1.3 * (1.0 - normal.y) + 0.45 * normal.z;
  return mix(mix(lush_grass, pale_grass, saturate(dryness * 1.8)), dry_grass, smoothstep(0.5, 1.15, dryness));
}

vec3 lawn_colour(Land land) {
  return lawn_grass * (1.0 + vec3(0.42, 0.16, 0.1) * (0.7 * land.patchy.x + 0.7 * land.medium.x + 0.5 * land.broad.x));
}

// Farmland is parcelled out in strips, each with its own crop.
struct Parcel {
  vec3 crop;
  float grown;   // The share of the soil that the crop covers.
  float across;  // Metres across its rows.
  vec2 aside;    // The way in which `across` grows.
  float inside;  // Metres from its edge.
};

Parcel parcel_at(vec2 place, Land land) {
  const vec2 size = vec2(150.0, 84.0);
  const mat2 to_grid = mat2(0.94, 0.342, -0.342, 0.94);
  const vec4 crops[6] = {vec4(0.50, 0.37, 0.115, 0.9),  vec4(0.43, 0.35, 0.15, 0.85), vec4(0.15, 0.26, 0.05, 0.8),
                         vec4(0.09, 0.19, 0.05, 0.55), vec4(0.36, 0.36, 0.075, 0.9), vec4(0.15, 0.10, 0.06, 0.45)};
  vec2 grid = to_grid * place;
  grid.y += 22.0 * sin(grid.x / 310.0);
  vec4 row = random4(ivec2(0, floor(grid.y / size.y)), 11u);
  vec2 sides = size * vec2(0.6 + 0.9 * row.y, 1.0);
  vec2 cell = grid / sides + vec2(row.x, 0.0);
  vec4 chance = random4(ivec2(floor(cell)), 12u);
  vec4 crop = crops[min(int(chance.x * 6.0), 5)];
  vec2 inside = (0.5 - abs(fract(cell) - 0.5)) * sides;
  bool lengthwise = chance.z < 0.7;
  return Parcel(crop.rgb * (0.88 + 0.24 * chance.y) * (1.0 + vec3(0.2, 0.12, 0.1) * (land.patchy.y + 0.5 * land.medium.y)),
                crop.a, lengthwise ? grid.y : grid.x, (lengthwise ? vec2(0, 1) : vec2(1, 0)) * to_grid, min(inside.x, inside.y));
}

// The albedo of a cover without its fine detail, at a position that is relative to the eye.
vec3 ground_colour(int cover, vec3 position, vec3 normal) {
  vec2 place = world_place(position);
  Land land = land_at(place, 0.1);
  if (cover == cover_field) {
    Parcel parcel = parcel_at(place, land);
    return parcel.inside > 1.5 ? parcel.crop : meadow_colour(land, normal);
  }
  if (cover == cover_lawn || cover == cover_yard) {
    return lawn_colour(land);
  }
  return meadow_colour(land, normal) * (cover == cover_forest ? 0.62 : 1.0);
}
