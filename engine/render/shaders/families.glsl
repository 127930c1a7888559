// The windows of each family of facade, and the relief round them. Places are in bays and storeys.

const vec3 white_paint = vec3(0.78, 0.77, 0.73);
const vec3 anodised = vec3(0.045, 0.05, 0.055);

vec4 centred(float half_width, float bottom, float top) { return vec4(0.5 - half_width, bottom, 0.5 + half_width, top); }

// Glass that mirrors in the hue of `colour`.
vec3 tinted_glass(vec3 colour, float strength) {
  return mix(vec3(1.0), colour / max(luminance(colour), 0.02), 0.75) * strength;
}

Opening office_window(WallPoint point, vec3 wall) {
  vec4 odds = point.building;
  vec3 tint = tinted_glass(mix(vec3(0.2, 0.32, 0.46), vec3(0.22, 0.36, 0.36), odds.y), 0.15 + 0.08 * odds.x);
  Opening opening = Opening(centred(0.5, 0.33, 0.86), vec2(2, 1), anodised, 0.03, 0.14, 0.0, 0.0, tint, room_office);
  if (point.family == family_grid) {
    opening.sides = centred(0.35 + 0.07 * odds.x, 0.14 + 0.14 * odds.w, 0.88);
    opening.panes.x = odds.z < 0.5 ? 1.0 : 2.0;
    opening.depth = 0.4;
  } else if (point.family == family_piers) {
    opening.sides = centred(0.29 + 0.05 * odds.x, 0.0, 1.0);
    opening.frame = mix(wall * 0.3, vec3(0.07, 0.085, 0.08), odds.w);
    opening.solid = 0.3;
    opening.depth = 0.3;
  } else if (point.family >= family_curtain) {
    opening.sides = centred(0.5, 0.12 + 0.16 * odds.x, 1.0);
    opening.panes.x = odds.w < 0.5 ? 1.0 : 2.0;
    opening.frame = odds.y < 0.6 ? anodised : vec3(0.4, 0.42, 0.44);
    opening.depth = 0.03;
    opening.reflectance = tinted_glass(wall, 0.2 + 0.55 * min(luminance(wall), 0.3));
  }
  return opening;
}

Opening window_of(WallPoint point, vec3 wall) {
  vec4 odds = point.building;
  vec3 frame = odds.y < 0.72 ? white_paint : anodised;
  Opening opening;
  switch (point.family) {
    case family_house:
      return plain_opening(centred(0.17 + 0.05 * odds.x, 0.32, 0.78), vec2(2, odds.z < 0.5 ? 2 : 1), white_paint, 0.1);
    case family_tenement:
      opening = plain_opening(centred(0.19 + 0.04 * odds.x, 0.25, 0.8), vec2(odds.z < 0.5 ? 1 : 2, 2), frame, 0.16);
      opening.arch = odds.w < 0.3 ? 0.06 : 0.0;
      return opening;
    case family_shuttered:
      return plain_opening(centred(0.17, point.seed % 4u > 0u && point.uv.y > 2.0 ? 0.06 : 0.26, 0.8), vec2(2, 3), white_paint, 0.18);
    case family_mansion:
      opening = plain_opening(centred(0.2, point.uv.y > 1.0 ? 0.07 : 0.24, 0.78), vec2(2, 3), white_paint, 0.24);
      opening.arch = point.uv.y < 1.0 ? 0.17 : 0.0;
      return opening;
    case family_balconied:
      return plain_opening(centred(0.28 + 0.1 * odds.x, odds.w < 0.6 ? 0.06 : 0.28, 0.82), vec2(odds.x < 0.5 ? 2 : 3, 1), frame, 0.16);
    case family_civic:
      opening = plain_opening(centred(0.2, 0.17, 0.84), vec2(3, 4), white_paint, 0.32);
      opening.arch = 0.2 * point.metre.y / point.metre.x;
      opening.bar = 0.025;
      return opening;
    case family_loft:
      opening = plain_opening(centred(0.33, 0.24, 0.85), vec2(5, 3), odds.y < 0.5 ? anodised : vec3(0.03, 0.08, 0.06), 0.22);
      opening.arch = odds.w < 0.6 ? 0.09 : 0.0;
      opening.bar = 0.022;
      opening.room = room_office;
      return opening;
    case family_shed:
      opening = plain_opening(centred(0.36, 0.68, 0.85), vec2(4, 1), anodised * 3.0, 0.05);
      opening.room = room_office;
      return opening;
    default:
      return office_window(point, wall);
  }
}

// What lies flat on the wall beside a window: a surround, shutters or a coloured panel.
void add_surround(inout Shading shading, WallPoint point, Opening opening, vec3 trim) {
  uint family = point.family;
  vec4 sides = arched(opening, point.uv.x, point.near);
  vec3 colour = trim;
  vec4 reach = vec4(-0.12, 0.0, 0.12, 0.14) * point.metre.xyxy;
  if (family == family_shuttered || (family == family_house && point.building.w < 0.4)) {
    float slats = stripes(point.uv.y * 30.0, 0.0, 0.7, point.width.y * 30.0);
    colour = mix(accent(point.building.y), trim, 0.16) * mix(0.62, 1.1, slats);
    reach = vec4(-0.15, 0.0, 0.15, 0.0);
  } else if (family == family_balconied) {
    colour = point.building.z < 0.5 ? vec3(0.3, 0.16, 0.07) : mix(shading.albedo, accent(point.building.y), 0.7);
    reach = (int(point.uv.x) + int(point.uv.y) & 1) == 0 || point.near == 0.0 ? vec4(-0.11, 0.0, 0.0, 0.0) : vec4(0.0, 0.0, 0.11, 0.0);
  } else if (family == family_tenement || family == family_loft) {
    reach = vec4(-0.08, 0.0, 0.08, 0.24) * point.metre.xyxy;
    sides.y = sides.w;
    colour = family == family_loft ? shading.albedo * 0.7 : trim;
  } else if (family > family_loft) {
    return;
  }
  cover(shading, colour, rectangles(point.uv, clamp(sides + reach, 0.0, 1.0), point.width));
}

// A block of relief, which is absent if it has no depth.
struct Moulding {
  vec2 offset;  // Of the squares that it repeats in.
  vec4 sides;
  float depth;  // Metres.
};

Moulding sill_of(WallPoint point, vec4 window) {
  if (point.family >= family_shed || window.y < 0.15) {
    bool course = point.family == family_mansion || point.family == family_balconied || point.family == family_shuttered;
    return Moulding(vec2(0.0, 0.5), vec4(0.0, 0.48, 1.0, 0.53), course ? 0.08 : 0.0);
  }
  return Moulding(vec2(0.0), vec4(window.x - 0.035, window.y - 0.1 * point.metre.y, window.z + 0.035, window.y), 0.1);
}

// A hood over the window, or an upright between two.
Moulding feature_of(WallPoint point, vec4 window) {
  const vec2 between_bays = vec2(0.5, 0.0);
  switch (point.family) {
    case family_mansion:
      return Moulding(vec2(0.0), vec4(window.x - 0.07, 0.85, window.z + 0.07, 0.89), point.uv.y > 1.0 ? 0.2 : 0.0);
    case family_civic:
      return Moulding(between_bays, centred(0.09, 0.0, 1.0), 0.22);
    case family_loft:
      return Moulding(between_bays, centred(0.07, 0.0, 1.0), 0.14);
    case family_piers:
      return Moulding(between_bays, centred(0.08, 0.0, 1.0), 0.2);
    case family_finned:
      return Moulding(between_bays, centred(0.04, 0.0, 1.0), 0.22);
    case family_shed:
      return Moulding(between_bays, centred(0.018, 0.0, 1.0), 0.1);
    default:
      return Moulding(vec2(0.0), vec4(0.0), 0.0);
  }
}

// Iron bars across the foot of a window that reaches the floor.
void add_guard(inout Shading shading, WallPoint point, vec4 window) {
  vec2 front = point.uv + point.eye_shift * 0.08;
  float bars = max(stripes(front.x * 26.0, 0.0, 0.25, point.width.x * 26.0), stripes(front.y, 0.325, 0.34, point.width.y));
  cover(shading, iron, bars * rectangles(front, vec4(window.x - 0.03, window.y, window.z + 0.03, 0.34), point.width));
}
