// Shopfronts. A shop is two bays wide; wall_fittings.cpp hangs its awning and its sign.
#include "lettering.glsl"

const vec3 sign_writing = vec3(0.85, 0.8, 0.66);

// Its random numbers.
vec4 shop_of(uint number, uint seed) { return random4(ivec2(number & 255u, 0), seed + 512u); }

vec3 shop_paint(vec4 shop) { return accent(shop.x); }

// One bay has the door.
Opening shop_window(WallPoint point, vec4 shop) {
  bool right = (int(point.uv.x) & 1) == 1;
  bool entrance = right == (shop.z < 0.5);
  vec4 sides = vec4(right ? 0.02 : 0.12, entrance ? 0.015 : 0.14, right ? 0.88 : 0.98, 0.75);
  Opening opening = plain_opening(sides, vec2(entrance ? 3 : 1, 1), shop_paint(shop), entrance ? 0.45 : 0.12);
  opening.solid = entrance ? 0.1 : 0.0;
  opening.reflectance = vec3(0.07);
  opening.room = room_shop;
  return opening;
}

// The woodwork round the windows, which some shops go without.
void add_shop_surround(inout Shading shading, WallPoint point, vec4 shop) {
  const vec2 scale = vec2(0.5, 1.0);
  float top = shop.w < 0.7 ? 0.0 : 0.77;
  cover(shading, shop_paint(shop), rectangles(point.uv * scale, vec4(0.035, top, 0.965, 0.95), point.width * scale));
}

// Its name, which glows at night.
void add_shop_name(inout Shading shading, WallPoint point, vec4 shop) {
  uint name = shop_name(shop.y);
  float height = min(0.105 / point.metre.y, 1.15 / (point.metre.x * letters_in(name)));  // Metres.
  vec2 scale = 1.0 / (point.metre * height * vec2(0.8 + 0.3 * shop.z, 1.0));
  float ink = lettering(name, vec2(mod(point.uv.x, 2.0) - 1.0, point.uv.y - 0.86) * scale, point.width * scale);
  vec3 paint = shop_paint(shop);
  cover(shading, paint.r > 0.5 ? iron : sign_writing, ink);
  vec3 neon = mix(sign_writing, paint / max(paint.r, max(paint.g, paint.b)), 0.85 * step(0.4, shop.w));
  shading.glow += neon * (2.5 * ink * frame.night);
}
