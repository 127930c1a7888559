// Tarmac and its markings, pavements and concrete. `width` is the pixel's, in the units of `uv`.

const vec3 road_paint = vec3(0.74, 0.73, 0.68);

vec3 asphalt(vec3 colour, vec2 world) {
  return colour * (1.0 + 0.13 * noise(world, 128.0).x + 0.09 * noise(world, 2.0).y);
}

// The share that is painted. `lanes` holds those left and right of the centre, and their width in dm.
float lane_lines(vec2 uv, vec2 width, uvec3 lanes) {
  float count = float(lanes.x + lanes.y);
  float centre = float(lanes.x);
  float metre = 10.0 / max(float(lanes.z), 1.0);
  float half_line = 0.065 * metre;
  float from_edge = min(uv.x, count - uv.x);
  float edges = between(from_edge, 0.2 * metre, 0.2 * metre + 2.0 * half_line, width.x);

  float nearest = clamp(round(uv.x), 1.0, max(count - 1.0, 1.0));
  float line = between(uv.x - nearest, -half_line, half_line, width.x) * step(1.5, count);
  if (nearest != centre) {
    return edges + line * stripes(uv.y / 8.0, 0.0, 0.32, width.y / 8.0);
  }
  if (count < 3.0) {
    return edges + line * stripes(uv.y / 8.0, 0.0, 0.55, width.y / 8.0);
  }
  return edges + between(uv.x - nearest, half_line, 3.0 * half_line, width.x) +
         between(uv.x - nearest, -3.0 * half_line, -half_line, width.x);
}

float zebra(vec2 uv, vec2 width) {
  return stripes(uv.x, 0.25, 0.75, width.x) * between(uv.y, 0.06, 0.94, width.y);
}

vec3 slabs(vec3 colour, vec2 place, vec2 width) {
  float tone = (random4(ivec2(floor(place)), 3u).x - 0.5) * resolved(width);
  return colour * (1.0 + 0.11 * tone) * mix(0.7, 1.0, rectangles(place, vec4(0.012, 0.012, 0.988, 0.988), width));
}

vec3 paving(vec3 colour, vec2 uv, vec2 width) {
  const float kerb_width = 0.24;
  const float slab = 0.8;
  float kerb = between(uv.x, -1.0, kerb_width, width.x);
  vec3 kerb_stone = mix(colour, vec3(0.62), 0.6) * mix(0.6, 1.0, stripes(uv.y, 0.01, 0.99, width.y));
  return mix(slabs(colour, (uv - vec2(kerb_width, 0.0)) / slab, width / slab), kerb_stone, kerb);
}

vec3 concrete(vec3 colour, vec2 uv, vec2 width) {
  const vec2 panel = vec2(4.0, 2.0);
  float joints = rectangles(uv / panel + 0.5, vec4(0.004, 0.008, 0.996, 0.992), width / panel);
  return colour * (1.0 + 0.08 * noise(uv * vec2(2.0, 0.5), 32.0).z) * mix(0.7, 1.0, joints);
}
