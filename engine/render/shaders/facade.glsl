// Walls with windows, doors and shopfronts. Places are in bays and storeys, both about 3 m.

const vec3 lamplight = vec3(1.0, 0.66, 0.32);

const vec3 accents[8] = {vec3(0.03, 0.13, 0.08), vec3(0.30, 0.035, 0.03), vec3(0.03, 0.08, 0.20),
                         vec3(0.55, 0.30, 0.05), vec3(0.05, 0.05, 0.06),  vec3(0.04, 0.20, 0.22),
                         vec3(0.16, 0.07, 0.03), vec3(0.22, 0.30, 0.34)};

vec3 accent(float chance) { return accents[int(chance * 7.99)]; }

// What fills one bay of one storey.
struct Opening {
  vec4 sides;  // Left, bottom, right and top.
  vec2 panes;  // Across and up.
  vec3 frame;
  float bar;    // The width of the frame, in bays.
  float depth;  // How far the glass is set back, in bays.
  vec3 reflectance;
  float lit_share;  // Of such windows, at night.
};

// A point on a wall, with the rays to the eye and to the light as bays moved per bay of depth.
struct WallPoint {
  vec2 uv;
  vec2 width;
  vec2 eye_shift;
  vec2 light_shift;
  vec4 building;  // Random numbers.
  vec4 room;
};

Opening window_of(uint style, vec3 wall, vec4 building) {
  const vec3 white = vec3(0.78, 0.77, 0.73);
  const vec3 dark = vec3(0.05, 0.055, 0.06);
  const vec3 clear = vec3(0.12, 0.16, 0.21);
  float margin = 0.06 * building.x;
  switch (style) {
    case facade_house:
      return Opening(vec4(0.33 - margin, 0.32, 0.67 + margin, 0.78), vec2(2, 2), white, 0.016, 0.035, clear, 0.3);
    case facade_apartments:
      return Opening(vec4(0.31 - 1.6 * margin, building.z < 0.3 ? 0.1 : 0.27, 0.69 + 1.6 * margin, 0.82),
                     vec2(2, 1), building.y < 0.75 ? white : dark, 0.016, 0.055, clear, 0.36);
    case facade_ribbon_windows:
      return Opening(vec4(2.0 * margin * step(0.5, building.y), 0.34, 1.0, 0.84), vec2(2, 1), dark * 2.0, 0.012, 0.04, clear * 1.5, 0.3);
    case facade_curtain_wall:
      return Opening(vec4(0.0, 0.2, 1.0, 0.98), vec2(2, 1), building.y < 0.5 ? dark * 2.0 : white * 0.6, 0.009, 0.0,
                     vec3(0.1, 0.13, 0.15) + 0.28 * wall / max(luminance(wall), 0.3), 0.26);
    default:
      return Opening(vec4(0.14, 0.7, 0.86, 0.87), vec2(4, 1), dark * 3.0, 0.008, 0.015, clear, 0.15);
  }
}

// Lays a matte colour over a share of the pixel.
void cover(inout Shading shading, vec3 colour, float share) {
  shading.albedo = mix(shading.albedo, colour, share);
  shading.gloss *= 1.0 - share;
  shading.glow *= 1.0 - share;
}

#include "rooms.glsl"

void add_window(inout Shading shading, Opening opening, WallPoint point, bool shop) {
  vec2 size = opening.sides.zw - opening.sides.xy;
  float sharp = resolved(point.width);
  float near = resolved(point.width * 6.0);
  float hole = rectangles(point.uv, opening.sides, point.width);
  // Where the eye's ray meets the glass, and where the light's ray from there leaves the wall.
  vec2 behind = point.uv - point.eye_shift * opening.depth * near;
  vec2 entry = behind + point.light_shift * opening.depth;
  float recess = mix(hole, min(hole, rectangles(behind, opening.sides, point.width)), near);
  vec2 in_opening = (fract(behind) - opening.sides.xy) / size;
  vec2 bar = opening.bar * opening.panes / size;
  vec2 pane = stripes(in_opening * opening.panes, bar, 1.0 - bar, point.width * opening.panes / size);
  float glass = recess * pane.x * pane.y;

  float blind = between(in_opening.y, 1.0 - 1.6 * max(point.room.y - 0.55, 0.0), 2.0, point.width.y / size.y);
  blind = mix(0.1, blind, near) * step(0.01, opening.depth);
  vec3 room = vec3(0.012, 0.02, 0.03) + vec3(0.3, 0.28, 0.24) * blind;
  vec3 inside = mix(room_average, vec3(0.3 + 0.5 * point.room.x), sharp * 0.6);
  if (near * glass > 0.0) {
    inside = mix(inside, room_behind(point, shop), near);
  }
  vec3 reveal = shading.albedo * 0.62;
  shading.albedo = shading.albedo * (1.0 - hole) + reveal * (hole - recess) +
                   opening.frame * (recess - glass) + room * glass;
  shading.gloss = max(shading.gloss, glass);
  shading.reflectance = opening.reflectance * mix(1.0, 0.8 + 0.4 * point.room.w, sharp);
  shading.sunlit = 1.0 - near * recess * (1.0 - rectangles(entry, opening.sides, point.width + 0.006));
  // A room's light fades within its own bay and storey, since its neighbours' is not known.
  vec2 inset = clamp((0.5 - abs(fract(point.uv) - 0.5)) / point.width, 0.0, 1.0);
  float lit = step(point.room.z, opening.lit_share) * (0.35 + 0.65 * point.room.x) * inset.x * inset.y;
  lit = mix(opening.lit_share * 0.5, lit, sharp);
  vec3 lamps = mix(lamplight, vec3(0.8, 0.85, 0.9), 0.6 * point.room.w * point.room.w) * lit;
  vec3 daylight = frame.ambient_up * 0.1 + (shop ? vec3(0.3, 0.24, 0.16) * (1.0 - frame.night) : vec3(0.0));
  shading.glow = glass * mix(inside, room_average, blind) * (daylight + lamps * frame.night * 2.0);
}

// Sills, and either shutters or railings on some buildings.
void add_dressing(inout Shading shading, uint style, vec4 sides, WallPoint point, vec3 trim) {
  vec4 sill = vec4(sides.x - 0.025, sides.y - 0.032, sides.z + 0.025, sides.y);
  cover(shading, trim, rectangles(point.uv, sill, point.width));
  shading.albedo *= 1.0 - 0.35 * rectangles(point.uv, sill - vec4(0.0, 0.022, 0.0, 0.032), point.width);
  if (point.building.w < 0.36) {
    vec4 wider = sides + vec4(-0.15, 0.0, 0.15, 0.0);
    float shutters = rectangles(point.uv, wider, point.width) - rectangles(point.uv, sides, point.width);
    float slats = stripes(point.uv.y * 30.0, 0.0, 0.7, point.width.y * 30.0);
    cover(shading, mix(accent(point.building.y), trim, 0.14) * mix(0.7, 1.1, slats), shutters);
  } else if (point.building.w < 0.7) {
    cover(shading, trim, rectangles(point.uv, vec4(sill.x, sides.w, sill.z, sides.w + 0.05), point.width));
  }
  if (style == facade_apartments && sides.y < 0.2 && point.uv.y > 1.0) {
    vec2 front = point.uv + point.eye_shift * 0.025;
    float bars = max(stripes(front.x * 26.0, 0.0, 0.25, point.width.x * 26.0),
                     stripes(front.y, 0.385, 0.4, point.width.y));
    cover(shading, vec3(0.025), bars * rectangles(front, vec4(sill.x, sides.y, sill.z, 0.4), point.width));
  }
}

void add_door(inout Shading shading, WallPoint point, vec3 trim) {
  cover(shading, trim, rectangles(point.uv, vec4(0.29, 0.0, 0.71, 0.83), point.width));
  vec3 paint = accent(point.room.y);
  cover(shading, paint, rectangles(point.uv, vec4(0.33, 0.02, 0.67, 0.66), point.width));
  cover(shading, paint * 0.6, rectangles(point.uv, vec4(0.38, 0.09, 0.62, 0.3), point.width) +
                                  rectangles(point.uv, vec4(0.38, 0.37, 0.62, 0.6), point.width));
  float fanlight = rectangles(point.uv, vec4(0.33, 0.68, 0.67, 0.79), point.width);
  cover(shading, vec3(0.03, 0.04, 0.05), fanlight);
  shading.glow += lamplight * (fanlight * frame.night * 0.6);
}

void add_loading_door(inout Shading shading, WallPoint point) {
  float slats = stripes(point.uv.y * 14.0, 0.0, 0.85, point.width.y * 14.0);
  cover(shading, vec3(0.07), rectangles(point.uv, vec4(0.1, 0.0, 0.9, 0.8), point.width));
  cover(shading, mix(accent(point.building.y), vec3(0.4), 0.4) * mix(0.55, 1.0, slats),
        rectangles(point.uv, vec4(0.13, 0.0, 0.87, 0.77), point.width));
}

// A board over the shop's window, with blocks that pass for lettering; or a striped awning.
void add_shop_sign(inout Shading shading, WallPoint point, vec4 shop) {
  vec3 paint = accent(shop.x);
  cover(shading, paint, rectangles(point.uv, vec4(0.0, 0.74, 1.0, 0.92), point.width));
  vec2 grid = vec2(point.uv.x * 13.0, point.uv.y);
  vec2 width = vec2(point.width.x * 13.0, point.width.y);
  vec4 letter = random4(ivec2(floor(grid)), 11u);
  float name = stripes(point.uv.x / 2.0, 0.2 + 0.15 * shop.z, 0.8 - 0.15 * shop.z, point.width.x / 2.0);
  float letters = name * mix(0.85, step(0.15, letter.x), resolved(width)) *
                  rectangles(grid, vec4(0.16, 0.795, 0.84, letter.y < 0.3 ? 0.875 : 0.855), width);
  cover(shading, vec3(0.75, 0.7, 0.58), letters);
  shading.glow += (paint + 0.4) * (letters * frame.night);
  if (shop.y < 0.4) {
    float stripe = stripes(point.uv.x * 7.0, 0.0, 0.5, point.width.x * 7.0);
    cover(shading, mix(paint * 1.5, vec3(0.75), stripe), rectangles(point.uv, vec4(0.03, 0.63, 0.97, 0.74), point.width));
  }
}

vec3 wall_finish(uint style, vec3 wall, WallPoint point) {
  if (style == facade_shed) {
    return wall * mix(0.8, 1.04, stripes(point.uv.x * 10.0, 0.0, 0.75, point.width.x * 10.0));
  }
  if (style == facade_curtain_wall) {
    return wall * 0.75;
  }
  // Red and brown walls are brick, and the rest are rendered.
  float brick = smoothstep(1.8, 2.3, wall.r / max(wall.g, 0.01));
  float mortar = stripes(point.uv.y * 24.0, 0.0, 0.16, point.width.y * 24.0);
  return mix(wall, vec3(0.42, 0.38, 0.33), brick * mortar * 0.4) *
         (1.0 + 0.05 * noise(point.uv * vec2(1.0, 0.5) + point.building.xy * 8.0, 8.0).x);
}

WallPoint wall_point(vec2 uv, vec2 width, vec3 position, vec3 normal, uint seed) {
  vec3 along = vec3(normal.z, 0.0, -normal.x);
  along *= sign(dot(dFdx(position), along) * dFdx(uv.x) + dot(dFdy(position), along) * dFdy(uv.x));
  vec3 to_eye = normalize(-position);
  return WallPoint(uv, width,
                   vec2(dot(to_eye, along), to_eye.y) / max(dot(to_eye, normal), 0.25),
                   vec2(dot(frame.to_light, along), frame.to_light.y) / max(dot(frame.to_light, normal), 0.2),
                   random4(ivec2(0), seed), random4(ivec2(floor(uv)), seed + 256u));
}

// `detail` holds the `Facade`, the `GroundFloor` and a seed.
Shading facade(vec3 wall, vec2 uv, vec2 width, vec3 position, vec3 normal, uvec3 detail) {
  uint style = detail.x;
  WallPoint point = wall_point(uv, width, position, normal, detail.z);
  Shading shading = matte(wall_finish(style, wall, point), normal);
  shading.openness = smoothstep(1.0, 9.0, uv.y);
  vec3 trim = mix(wall, vec3(0.8, 0.78, 0.72), 0.65);
  bool domestic = style == facade_house || style == facade_apartments;
  if (style == facade_apartments) {
    shading.albedo *= mix(1.0, 0.86, between(uv.y, -1e3, 1.0, width.y));
    cover(shading, trim, between(uv.y, 0.97, 1.03, width.y));
    shading.albedo *= 1.0 - 0.3 * between(uv.y, 0.945, 0.97, width.y);
  }
  cover(shading, mix(wall, vec3(0.25), 0.5) * 0.75, between(uv.y, -1e3, 0.1, width.y));
  if (uv.y < 0.0) {
    return shading;
  }

  bool ground = uv.y < 1.0 && width.y < 0.5;
  int bay = int(floor(uv.x));
  if (ground && detail.y == ground_loading_doors && (bay & 1) == 1) {
    add_loading_door(shading, point);
    return shading;
  }
  if (ground && detail.y == ground_windows && domestic && bay % 5 == 1) {
    add_door(shading, point, trim);
    return shading;
  }
  bool shopfront = ground && detail.y == ground_shopfronts;
  vec4 shop = random4(ivec2(bay >> 1, 0), detail.z + 512u);
  Opening opening = window_of(style, wall, point.building);
  if (shopfront) {
    bool entrance = (bay & 1) == 0;
    opening = Opening(vec4(0.07, entrance ? 0.02 : 0.14, 0.93, 0.72), vec2(entrance ? 3 : 1, 1),
                      accent(shop.x), 0.014, 0.06, vec3(0.09), 0.85);
    point.room = vec4(0.5 + 0.5 * shop.z, 0.5 * shop.x, shop.w, shop.y);
  } else if (style == facade_curtain_wall) {
    shading.gloss = 0.35;
  }
  add_window(shading, opening, point, shopfront);
  if (shopfront) {
    add_shop_sign(shading, point, shop);
  } else if (domestic && width.x < 0.5) {
    add_dressing(shading, style, opening.sides, point, trim);
  }
  return shading;
}
