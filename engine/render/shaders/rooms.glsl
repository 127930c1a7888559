// The rooms behind windows: boxes that the eye's ray is followed into. Lengths are in metres.

const vec3 room_average = vec3(0.46, 0.44, 0.4);

const uint room_home = 0;
const uint room_office = 1;
const uint room_shop = 2;

// Bays that a room takes.
float bays_of(uint room) { return room == room_home ? 1.0 : 2.0; }

// Shelves of goods, on a wall of a shop.
vec3 shelves(vec2 place, vec2 width, vec3 wall, vec4 shop) {
  vec2 grid = vec2(2.5 + 3.0 * shop.x, 2.3);
  vec4 item = random4(ivec2(floor(place * grid)), uint(shop.z * 255.0));
  float filled = rectangles(place * grid, vec4(0.1, 0.12, 0.9, 0.45 + 0.4 * item.y), width * grid);
  vec3 goods = mix(accent(fract(shop.y + 0.4 * item.x)) * 2.4, vec3(0.9), item.z * item.z);
  vec3 shelf = mix(wall * 0.4, goods, filled * step(0.2, item.w));
  shelf = mix(shelf, vec3(0.85), stripes(place.y * grid.y, 0.0, 0.1, width.y * grid.y));
  float cases = stripes(place.x / 1.9, 0.08, 0.92, width.x / 1.9) * between(place.y, 0.4, 2.2, width.y);
  return mix(wall, mix(wall * 0.6, shelf, resolved(width * grid * 1.2)), cases);
}

// A picture over a sofa, a cupboard or a door, as the stretch of wall has it.
vec3 furnished(vec2 place, vec2 width, vec3 wall, vec4 room) {
  const float stretch = 2.1;
  vec4 thing = random4(ivec2(floor(place.x / stretch), 0), uint(room.y * 255.0));
  float inside = stripes(place.x / stretch, 0.1 + 0.2 * thing.y, 0.9 - 0.15 * thing.w, width.x / stretch);
  vec2 heights = thing.x < 0.5 ? vec2(1.3, 2.0) : vec2(0.0, 0.8 + 1.3 * thing.z);
  return mix(wall, accent(thing.z) + 0.08, inside * between(place.y, heights.x, heights.y, width.y));
}

// The albedo of what is seen. What is over 1 is a lamp.
vec3 room_behind(WallPoint point, uint kind) {
  float bays = bays_of(kind);
  vec3 size = vec3(vec2(bays, kind == room_shop ? 0.84 : 0.96) / point.metre, kind == room_office ? 7.0 : 3.8);
  vec3 from = vec3(min(vec2(mod(point.uv.x, bays), fract(point.uv.y)) / point.metre, size.xy), 0.0);
  vec3 ray = vec3(-point.eye_shift / point.metre, 1.0);
  vec3 reach = abs(step(0.0, ray) * size - from) / max(abs(ray), 1e-4);
  float nearest = min(reach.x, min(reach.y, reach.z));
  vec3 hit = from + ray * nearest;
  vec2 width = point.width / point.metre;

  vec3 colour = mix(vec3(0.72, 0.68, 0.6), accent(point.room.w) * 1.5 + 0.2, kind == room_office ? 0.1 : 0.6 * point.room.x);
  if (nearest == reach.y && ray.y > 0.0) {
    vec2 spacing = kind == room_home ? size.xz : vec2(1.5, 1.6);
    vec4 lamp = kind == room_office ? vec4(0.15, 0.42, 0.85, 0.58) : vec4(0.42, 0.42, 0.58, 0.58);
    vec2 blur = vec2(width.x, width.y / max(ray.y, 0.05)) * 1.5 / spacing;
    colour = vec3(0.55 + 2.6 * rectangles(hit.xz / spacing, lamp, blur));
  } else if (nearest == reach.y) {
    colour = mix(vec3(0.32, 0.19, 0.1), vec3(0.36), step(0.5, point.room.w));
  } else {
    bool back = nearest == reach.z;
    vec2 place = back ? hit.xy : hit.zy;
    vec2 blur = vec2(back ? width.x : width.x / max(abs(ray.x), 0.1), width.y) * 1.3;
    colour = kind == room_shop ? shelves(place, blur, colour, point.room) : furnished(place, blur, colour, point.room);
    colour *= (back ? 1.0 : 0.78) * (0.6 + 0.45 * hit.y / size.y);
  }
  colour *= 1.1 - 0.45 * hit.z / size.z;

  // Desks with screens, or a display, a little way inside.
  const float set_back = 0.9;
  vec2 passing = from.xy + ray.xy * set_back;
  float top = 0.75 + 0.45 * stripes(passing.x / 1.4 + point.room.x, 0.3, 0.62, width.x / 1.4);
  float desk = between(passing.y, 0.0, top, width.y) * step(set_back, nearest) * float(kind != room_home);
  return mix(colour, kind == room_shop ? accent(point.room.z) * 1.6 + 0.12 : vec3(0.09), desk * step(point.room.y, 0.7));
}
