// A point on a flat wall, and the relief that is drawn on it. Places are in bays and storeys.

const vec3 warm_light = vec3(1.0, 0.62, 0.28);
const vec3 iron = vec3(0.022, 0.024, 0.027);

// The paint of doors, shutters and shopfronts.
vec3 accent(float chance) {
  const vec3 accents[8] = {vec3(0.02, 0.12, 0.07), vec3(0.32, 0.03, 0.025), vec3(0.025, 0.07, 0.2),
                           vec3(0.6, 0.3, 0.04),   vec3(0.035, 0.035, 0.04), vec3(0.03, 0.2, 0.22),
                           vec3(0.17, 0.06, 0.03), vec3(0.2, 0.3, 0.34)};
  return accents[int(chance * 7.99)];
}

struct WallPoint {
  vec2 uv;
  vec2 width;        // Of the pixel.
  vec2 metre;        // In bays, and in storeys.
  vec2 eye_shift;    // How far the ray to the eye moves for each metre that it leaves the wall.
  vec2 light_shift;  // Likewise for the sun.
  vec3 along;        // To the right, in the world.
  float near;        // 1 where mouldings can be made out, and 0 where they cannot.
  uint family;
  uint seed;
  vec4 building;  // Random numbers.
  vec4 room;
};

// `cell` is a bay's width and a storey's height, in metres.
WallPoint wall_point(vec2 uv, vec2 width, vec2 cell, vec3 position, vec3 normal, uint family, uint seed) {
  vec3 along = vec3(normal.z, 0.0, -normal.x);
  vec3 to_eye = normalize(-position);
  vec2 eye = vec2(dot(to_eye, along), to_eye.y) / max(dot(to_eye, normal), 0.15);
  vec2 light = vec2(dot(frame.to_light, along), frame.to_light.y) / max(dot(frame.to_light, normal), 0.25);
  return WallPoint(uv, width, 1.0 / cell, eye / cell, light / cell, along, resolved(width * 3.5), family, seed,
                   random4(ivec2(0), seed), random4(ivec2(floor(uv)), seed + 256u));
}

// Lays a matte colour over a share of the pixel.
void cover(inout Shading shading, vec3 colour, float share) {
  shading.albedo = mix(shading.albedo, colour, share);
  shading.gloss *= 1.0 - share;
  shading.glow *= 1.0 - share;
}

// All that a rectangle passes over as it moves, within its unit square.
vec4 swept(vec4 sides, vec2 move) { return clamp(sides + vec4(min(move, 0.0), max(move, 0.0)), 0.0, 1.0); }

// A block in each unit square of `uv`, which stands `depth` metres out of the wall and shades it.
void add_relief(inout Shading shading, WallPoint point, vec2 uv, vec4 sides, float depth, vec3 colour) {
  if (shading_level == 0) {
    cover(shading, colour, rectangles(uv, sides, point.width));
    return;
  }
  vec2 lean = -point.eye_shift * depth;
  float whole = rectangles(uv, swept(sides, lean), point.width);
  float front = rectangles(uv, clamp(sides + lean.xyxy, 0.0, 1.0), point.width);
  vec2 fall = -point.light_shift * depth;
  float shadow = rectangles(uv, swept(sides, vec2(fall.x, min(fall.y, -0.5 * depth * point.metre.y))), point.width);
  shading.albedo *= 1.0 - 0.22 * shadow;
  shading.sunlit = mix(shading.sunlit * (1.0 - shadow), 1.0, whole);
  cover(shading, colour * mix(0.66, 1.0, saturate(front / max(whole, 1e-4))), whole);
}
