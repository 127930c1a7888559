// Tarmac and its markings, pavements and concrete. `width` is the pixel's, in the units of `uv`.

const vec3 road_paint = vec3(0.74, 0.73, 0.68);

// `paint` is the share that is painted, and `wear` the share by which it is darker.
vec3 asphalt(vec3 colour, vec2 world, float paint, float wear) {
  vec4 broad = noise(world, 128.0);
  vec4 grit = noise(world, 2.0);
  colour *= 1.0 + 0.16 * broad.x + 0.14 * grit.y;
  if (shading_level > 0) {
    // Cracks sealed with tar follow a contour of the noise, here and there.
    vec4 middling = noise(world, 32.0);
    float pixel = length(fwidth(world));
    float crack = between(middling.x + 0.03 * grit.x, -0.005, 0.005, 0.3 * pixel + 0.002) * smoothstep(0.2, 0.45, broad.z + 0.5 * middling.z) * saturate(1.5 - 4.0 * pixel);
    colour *= (1.0 + 0.08 * middling.y) * (1.0 - 0.35 * crack);
    paint *= 1.0 - 0.5 * smoothstep(0.1, 0.7, grit.z + 0.6 * middling.w);
  }
  return mix(colour, road_paint, paint) * (1.0 - wear * (1.0 + 0.7 * broad.y));
}

// How much darker a road is for wheels, oil, repairs, manholes and the dirt of its gutters.
float lane_wear(vec2 uv, vec2 width, uvec3 lanes) {
  const float stretch = 17.0;  // Metres of a lane, which may have one repair or one manhole.
  float lane_width = 0.1 * float(lanes.z);
  float from_edge = min(uv.x, float(lanes.x + lanes.y) - uv.x) * lane_width;
  float wear = 0.075 * (0.3 - cos(4.0 * pi * uv.x)) * resolved(width.xx * 3.0) + 0.22 * saturate(1.0 - from_edge / 0.45);
  if (shading_level == 0) {
    return wear;
  }
  vec2 place = uv / vec2(1.0, stretch);
  vec4 odds = random4(ivec2(floor(place)), lanes.z);
  vec2 blur = width / vec2(1.0, stretch);
  float repair = rectangles(place, vec4(0.1 + 0.3 * odds.y, 0.3, 0.9 - 0.2 * odds.w, 0.4 + 0.35 * odds.z), blur);
  float radius = length((fract(place) - vec2(0.3 + 0.4 * odds.y, 0.5)) * vec2(lane_width, stretch));
  float pixel = max(width.x * lane_width, width.y);
  float manhole = 0.3 * between(radius, -0.38, 0.38, pixel) + 0.3 * between(radius, 0.3, 0.38, pixel);
  return wear + resolved(blur * 4.0) * (odds.x < 0.14 ? 0.2 * repair : manhole * step(0.8, odds.x));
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

// A granite kerb, a strip of setts, and then slabs. u is metres from the road.
vec3 paving(vec3 colour, vec2 world, vec2 uv, vec2 width) {
  const float kerb_width = 0.22;
  const float setts_width = 0.48;
  float kerb = between(uv.x, -1.0, kerb_width, width.x);
  float setts = between(uv.x, kerb_width, kerb_width + setts_width, width.x);
  Bond bond = Bond(vec2(0.9, 0.6), vec2(0.016), 0.5, 0.15, 0.55);
  if (uv.x < kerb_width) {
    bond = Bond(vec2(1.2, 4.0), vec2(0.02, 0.0), 0.0, 0.14, 0.5);
  } else if (uv.x < kerb_width + setts_width) {
    bond = Bond(vec2(0.24, 0.16), vec2(0.014), 0.5, 0.36, 0.55);
  }
  colour *= mix(mix(vec3(0.68, 0.665, 0.65), vec3(0.45, 0.44, 0.44), setts), vec3(0.86, 0.89, 0.94), kerb);
  colour *= 1.0 + 0.12 * noise(world, 16.0).z;
  return bonded(colour, bond, colour * bond.shade, vec2(uv.y, uv.x - kerb_width - setts_width), width.yx);
}

vec3 concrete(vec3 colour, vec2 uv, vec2 width) {
  const vec2 panel = vec2(4.0, 2.0);
  float joints = rectangles(uv / panel + 0.5, vec4(0.004, 0.008, 0.996, 0.992), width / panel);
  return colour * (1.0 + 0.08 * noise(uv * vec2(2.0, 0.5), 32.0).z) * mix(0.7, 1.0, joints);
}
