// Walls with windows, doors and shopfronts. Places are in bays and storeys.
#include "cladding.glsl"
#include "wall.glsl"
#include "openings.glsl"
#include "families.glsl"
#include "shops.glsl"

Opening door_of(WallPoint point) {
  if (point.family >= family_ribbon || point.family == family_balconied) {
    Opening lobby = plain_opening(centred(0.33, 0.01, 0.8), vec2(2, 1), anodised, 0.5);
    lobby.room = room_office;
    return lobby;
  }
  bool house = point.family == family_house;
  float half_width = (house ? 0.5 : 0.75) * point.metre.x;
  Opening door = plain_opening(centred(half_width, 0.01, min(0.82, 2.9 * point.metre.y)), vec2(2, house ? 4 : 5), accent(point.room.y), 0.25);
  door.solid = house ? 0.75 : 0.8;
  return door;
}

// A roller shutter.
Opening loading_door_of(WallPoint point) {
  Opening door = plain_opening(centred(0.35, 0.0, 0.78), vec2(1, 9), mix(accent(point.building.y), vec3(0.45), 0.35), 0.25);
  door.solid = 1.01;
  return door;
}

// The bare wall. An old building stands on a storey of stone, and a works has a painted band.
Shading wall_of(WallPoint point, uint cladding, vec3 wall, vec3 trim, vec3 normal) {
  uint family = point.family;
  if (family >= family_curtain) {
    Shading panels = matte(wall * 0.22, normal);
    panels.gloss = 1.0;
    panels.reflectance = tinted_glass(wall, 0.1 + 0.3 * min(luminance(wall), 0.3) + 0.1 * point.building.z);
    return panels;
  }
  bool old = (family > family_house && family < family_loft && family != family_balconied) || family == family_piers;
  bool based = old && point.uv.y < 1.0 && point.width.y < 0.5 && (point.building.x < 0.7 || cladding == cladding_stone);
  vec2 metres = point.uv / point.metre + 16.0 * point.building.xy * vec2(1.0, 0.0);
  vec3 colour = clad(based ? trim * 0.72 : wall, based ? cladding_stone : cladding, metres, point.width / point.metre);
  if (based) {
    colour *= 1.0 - 0.4 * stripes(metres.y / 0.47, 0.0, 0.11, point.width.y / point.metre.y / 0.47);
  } else if (family == family_shed && cladding == cladding_sheet_metal) {
    colour *= mix(vec3(1.0), (accent(point.building.w) + 0.04) / (wall + 0.05), stripes(point.uv.y, 0.89, 0.98, point.width.y));
  }
  float plinth = (family == family_shed ? 0.9 : 0.4) * point.metre.y;
  colour = mix(colour, mix(wall, vec3(0.24), 0.65) * 0.8, between(point.uv.y, -1e3, plinth, point.width.y) * step(-1.0, -point.uv.y));
  return matte(colour, normal);
}

void add_mouldings(inout Shading shading, WallPoint point, vec4 window, vec3 wall, vec3 trim) {
  Moulding sill = sill_of(point, window);
  if (sill.depth > 0.0) {
    add_relief(shading, point, point.uv + sill.offset, sill.sides, sill.depth, trim);
  }
  Moulding feature = feature_of(point, window);
  if (feature.depth > 0.0) {
    vec3 fins = point.building.y < 0.6 ? vec3(0.6, 0.61, 0.6) : vec3(0.16, 0.11, 0.06);
    bool dressed = point.family == family_mansion || point.family == family_civic;
    add_relief(shading, point, point.uv + feature.offset, feature.sides, feature.depth,
               point.family == family_finned ? fins : (dressed ? trim : wall));
  }
  if (point.family > family_house && point.family <= family_balconied && window.y < 0.15 && point.uv.y > 1.0) {
    add_guard(shading, point, window);
  }
}

// `detail` and `cell` are packed by `facade_material` in assets/finishes.hpp.
Shading facade(vec3 wall, vec2 uv, vec2 width, vec3 position, vec3 normal, uvec3 detail, uint cell) {
  uint cladding = detail.x >> 4 & 7u;
  WallPoint point = wall_point(uv, width, 2.0 + 0.3 * vec2(cell & 15u, cell >> 4), position, normal, detail.x & 15u, detail.z);
  vec3 trim = cladding == cladding_stone || cladding == cladding_concrete ? wall * 1.1 : mix(wall, vec3(0.74, 0.69, 0.58), 0.8);
  Shading shading = wall_of(point, cladding, wall, trim, normal);
  shading.openness = smoothstep(1.0, 9.0, uv.y);
  if (uv.y < 0.0) {
    return shading;
  }

  bool ground = uv.y < 1.0 && width.y < 0.5;
  int bay = int(uv.x);
  bool shopfront = ground && detail.y == ground_shopfronts;
  bool doorway = ground && !shopfront && (detail.y == ground_loading_doors ? (bay & 1) == 1 : detail.x >= 128u && bay % 5 == 1);
  vec4 shop = shop_of(uint(bay >> 1), detail.z);
  Opening opening = window_of(point, wall);
  if (shopfront) {
    opening = shop_window(point, shop);
    point.room = shop.wzxy;
    add_shop_surround(shading, point, shop);
  } else {
    if (doorway) {
      opening = detail.y == ground_loading_doors ? loading_door_of(point) : door_of(point);
      point.family = point.family <= family_civic && point.family != family_balconied ? family_civic : point.family;
    } else if (opening.room == room_office) {
      point.room = random4(ivec2(bay >> 1, uv.y), detail.z + 256u);
    }
    add_surround(shading, point, opening, trim);
  }
  vec3 panel_reflectance = shading.reflectance;
  add_opening(shading, opening, point);
  if (point.family >= family_curtain && !shopfront) {
    float spandrel = stripes(uv.y, 0.0, opening.sides.y, width.y);
    shading.reflectance = mix(shading.reflectance, panel_reflectance, spandrel);
    cover(shading, opening.frame, stripes(uv.x * opening.panes.x + 0.015, 0.0, 0.03, width.x * opening.panes.x));
  }
  if (shopfront) {
    add_shop_name(shading, point, shop);
  } else if (!doorway) {
    add_mouldings(shading, point, opening.sides, wall, trim);
  }
  shading.normal = normalize(shading.normal);
  return shading;
}
