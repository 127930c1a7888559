// The rooms behind windows: boxes that the eye's ray is followed into. Places are as in facade.glsl.

const vec3 room_average = vec3(0.5, 0.48, 0.44);

// Shelves of goods, on a wall of a shop.
vec3 shelves(vec2 place, vec2 width, vec3 wall, uint seed) {
  const vec2 grid = vec2(9.0, 7.0);
  vec4 item = random4(ivec2(floor(place * grid)), seed);
  float filled = rectangles(place * grid, vec4(0.1, 0.14, 0.9, 0.5 + 0.35 * item.y), width * grid);
  vec3 goods = mix(accent(item.x) * 2.2, vec3(0.9), item.z * item.z);
  vec3 shelf = mix(wall * 0.55, goods, filled * step(0.2, item.w));
  shelf = mix(shelf, vec3(0.85), stripes(place.y * grid.y, 0.0, 0.12, width.y * grid.y));
  float sharp = resolved(width * grid * 1.5);
  return mix(wall, mix(wall * 0.65, shelf, sharp), between(place.y, 0.0, 0.59, width.y));
}

// The albedo of what is seen. A room is one bay wide, and a shop two.
vec3 room_behind(WallPoint point, bool shop) {
  vec3 size = shop ? vec3(2.0, 0.8, 1.1) : vec3(1.0, 0.94, 1.3);
  vec3 from = vec3(mod(point.uv.x, size.x), min(fract(point.uv.y), size.y), 0.0);
  vec3 ray = vec3(-point.eye_shift, 1.0);
  vec3 reach = abs((step(0.0, ray) * size - from)) / max(abs(ray), 1e-4);
  float nearest = min(reach.x, min(reach.y, reach.z));
  vec3 hit = from + ray * nearest;

  vec3 colour = mix(vec3(0.72, 0.68, 0.6), accent(point.room.w) * 1.5 + 0.2, 0.5 * point.room.x);
  if (nearest == reach.y && ray.y > 0.0) {
    vec2 width = point.width.xx * (3.0 + 3.0 * nearest / max(ray.y, 0.1));
    colour = vec3(0.6 + 1.2 * rectangles(hit.xz * 2.0, vec4(0.36, 0.36, 0.64, 0.64), width));
  } else if (nearest == reach.y) {
    colour = mix(vec3(0.34, 0.22, 0.13), vec3(0.45), step(0.5, point.room.w));
  } else {
    bool back = nearest == reach.z;
    if (shop) {
      colour = shelves(back ? hit.xy : hit.zy, point.width.yy * 2.0, colour, uint(point.room.z * 255.0));
    }
    colour *= back ? 1.0 : 0.75;
  }
  return colour * (1.1 - 0.3 * hit.z);
}
