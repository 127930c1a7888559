// The patterns of a building's fittings. `Finish` in assets/finishes.hpp gives the units of `uv`.

vec3 awning(vec4 shop, vec2 uv, vec2 width) {
  const float stripe = 0.5;  // Metres from one to the next.
  vec3 cloth = shop_paint(shop) * 1.4 + 0.01;
  float pale = shop.z < 0.5 ? stripes(uv.x / stripe, 0.0, 0.5, width.x / stripe) : between(uv.y, 0.02, 0.05, width.y);
  return mix(cloth, sign_writing * 0.9, pale);
}

// The first letter of the shop's name, in a ring.
float hanging_sign(vec4 shop, vec2 uv, vec2 width) {
  const float scale = 2.6;
  return lettering(shop_name(shop.y) & 31u, (uv - 0.5) * scale, width * scale) +
         between(distance(uv, vec2(0.5)), 0.38, 0.43, max(width.x, width.y));
}

void add_fans(inout Shading shading, vec2 uv, vec2 width) {
  float radius = distance(fract(uv), vec2(0.5));
  float blur = max(width.x, width.y);
  float guard = mix(0.45, between(radius, 0.08, 0.39, blur), resolved(width));
  cover(shading, vec3(0.02 + 0.12 * stripes(radius * 14.0, 0.0, 0.3, blur * 14.0)), guard);
}

void add_helipad(inout Shading shading, vec2 uv, vec2 width) {
  float blur = max(width.x, width.y);
  vec2 from_middle = abs(uv);
  float letter = max(between(from_middle.x, 0.17, 0.28, blur) * between(uv.y, -0.4, 0.4, blur),
                     between(uv.x, -0.2, 0.2, blur) * between(uv.y, -0.055, 0.055, blur));
  float ring = between(length(uv), 0.7, 0.8, blur);
  shading.albedo = mix(mix(vec3(0.06, 0.09, 0.085), vec3(0.75, 0.5, 0.05), ring), vec3(0.8), letter);
  shading.glow = vec3(0.2, 1.0, 0.4) * (frame.night * between(max(from_middle.x, from_middle.y), 0.95, 1.0, blur));
}

// Glass of that colour in a frame, over a share of the pixel.
void glaze(inout Shading shading, vec3 colour, float share) {
  shading.albedo = mix(shading.albedo, colour, share);
  shading.gloss = share;
  shading.reflectance = clear_glass;
  shading.openness = 1.0;
}

Shading finished(vec3 colour, vec2 uv, vec2 width, vec3 normal, uvec3 detail) {
  Shading shading = matte(colour, normal);
  switch (detail.x) {
    case finish_wall:
      shading.albedo = clad(colour, detail.y, uv, width);
      break;
    case finish_awning:
      shading.albedo = awning(shop_of(detail.y, detail.z), uv, width);
      shading.translucency = 0.4;
      break;
    case finish_shop_sign: {
      vec4 shop = shop_of(detail.y, detail.z);
      shading.albedo = mix(shop_paint(shop), sign_writing, saturate(hanging_sign(shop, uv, width)));
      shading.glow = shading.albedo * (2.0 * frame.night);
      break;
    }
    case finish_railing: {
      float bars = max(stripes(uv.x * 8.0, 0.0, 0.3, width.x * 8.0), between(uv.y, 0.93, 2.0, width.y));
      shading.albedo = mix(mix(colour * 0.4, iron, bars), colour, between(uv.y, -1.0, 0.14, width.y));
      break;
    }
    case finish_balustrade:
      glaze(shading, vec3(0.1, 0.15, 0.16), stripes(uv.x, 0.015, 0.985, width.x) * between(uv.y, 0.17, 0.95, width.y));
      break;
    case finish_louvres:
      shading.albedo *= 1.0 - 0.55 * stripes(uv.y * 6.0, 0.0, 0.4, width.y * 6.0) * stripes(uv.x / 1.2, 0.08, 0.92, width.x / 1.2);
      break;
    case finish_fans:
      add_fans(shading, uv, width);
      break;
    case finish_solar_cells:
      shading.albedo = vec3(0.4);
      glaze(shading, vec3(0.008, 0.016, 0.05), rectangles(uv / vec2(1.0, 1.7), vec4(0.025, 0.015, 0.975, 0.985), width / vec2(1.0, 1.7)));
      shading.reflectance *= 0.5;
      break;
    case finish_skylight:
      glaze(shading, vec3(0.04, 0.07, 0.09), rectangles(uv, vec4(0.06, 0.06, 0.94, 0.94), width));
      shading.glow = warm_light * (0.2 * shading.gloss * frame.night);
      break;
    case finish_helipad:
      add_helipad(shading, uv, width);
      break;
    case finish_planting:
      shading.albedo *= 1.0 + 0.8 * noise(uv, 2.0).x;
      break;
  }
  return shading;
}
