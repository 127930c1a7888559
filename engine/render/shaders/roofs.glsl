// Roof coverings. `width` is the pixel's, in metres.

vec3 roof_tiles(vec3 colour, vec2 uv, vec2 width) {
  const vec2 tile = vec2(0.33, 0.42);
  vec2 place = uv / tile;
  width /= tile;
  vec2 faces = stripes(place, vec2(0.0), vec2(0.84, 0.78), width);
  float tone = (random4(ivec2(floor(place)), 5u).x - 0.5) * resolved(width);
  return colour * mix(0.86, 1.04, faces.x) * mix(0.66, 1.1, faces.y) *
         (1.0 + 0.2 * tone + 0.12 * noise(uv, 32.0).w);
}

vec3 flat_roof(vec3 colour, vec2 world) {
  return colour * (1.0 + 0.1 * noise(world, 64.0).w);
}
