// Works out what the surroundings make of each pixel's ambient light, at two scales: the streets,
// from the heights round it, and the corners, from the depths round it in the picture. Each pixel
// of a 4 x 4 block looks in its own directions, and the blur then averages them.
#version 460
#include "frame.glsl"
#include "ambient.glsl"
#include "overhead.glsl"

layout(location = 0) out vec4 openness;  // The ambient light's factor, and the metres ahead.

const float near_radius = 2.0;       // Metres.
const float radius_growth = 0.05;    // Metres for each metre of distance.
const float corner_bounce = 0.55;    // Of the light of what hides the sky, that arrives instead.
const float corner_strength = 1.45;  // Makes up for what the picture does not show.
const vec3 wall_albedo = vec3(0.56, 0.46, 0.35);
const vec3 street_albedo = vec3(0.36, 0.31, 0.25);

vec3 position_at(ivec2 pixel, vec2 pixel_size) {
  float depth = max(texelFetch(depth_image, pixel, 0).x, 1e-7);
  return ray_through((vec2(pixel) + 0.5) * pixel_size) * (frame.nearest / depth);
}

// Takes the shorter side, so that it does not cross a silhouette.
vec3 shorter(vec3 first, vec3 second) { return dot(first, first) < dot(second, second) ? first : second; }

// The cosine-weighted measure of the directions of one bearing that are steeper than `slope`.
// `lean` is the normal along that bearing and upwards.
float measure_above(float slope, vec2 lean) {
  slope = max(slope, -lean.x / max(lean.y, 1e-3));
  float cosine_squared = 1.0 / (1.0 + slope * slope);
  return max(lean.y * cosine_squared + lean.x * (0.5 * pi - atan(slope) - slope * cosine_squared), 0.0);
}

// The light between the buildings, against that of open ground. Along each bearing there is sky
// above the horizon, a wall below it, and the street below that; the sun may be on either.
vec3 street_light(vec3 position, vec3 normal, vec2 chance) {
  const int bearings = 4;
  const int steps = 6;
  float size = overhead_size();
  vec3 start = in_overhead(vec4(position + normal * (size / 1024.0), 1.0));
  vec3 open = vec3(1e-6);
  vec3 found = vec3(1e-6);
  for (int index = 0; index < bearings; ++index) {
    float angle = (float(index) + chance.x) * (2.0 * pi / float(bearings));
    vec3 bearing = vec3(cos(angle), 0.0, sin(angle));
    vec2 along = in_overhead(vec4(bearing, 0.0)).xy;
    float slope = 0.0;
    float to_wall = 1e3;
    float distance = 2.2 * exp2(1.1 * chance.y) * sqrt(size / 512.0);
    float drop = 0.0;
    for (int step = 0; step < steps; ++step, distance *= 2.14) {
      float rise = (overhead_top(start.xy + along * distance) - start.z) * size;
      drop = step < 2 ? max(drop, -rise) : drop;
      if (rise > slope * distance) {
        slope = rise / distance;
        to_wall = distance;
      }
    }
    vec2 lean = vec2(dot(normal, bearing), normal.y);
    float upper = measure_above(0.0, vec2(lean.x, max(lean.y, 0.0)));
    float lower = measure_above(0.0, vec2(lean.x, max(-lean.y, 0.0)));
    float sky = min(measure_above(slope, vec2(lean.x, max(lean.y, 0.0))), upper);
    float enclosed = 1.0 - 0.55 * slope * inversesqrt(1.0 + slope * slope);

    vec3 on_wall = position + bearing * (0.5 * to_wall) + vec3(0.0, slope * to_wall * (0.15 + 0.6 * chance.y), 0.0);
    vec3 wall = wall_albedo * (ambient_on(-bearing) * enclosed + frame.light * saturate(0.15 - dot(bearing, frame.to_light)) * roughly_sunlit(on_wall));
    vec3 on_street = position + bearing * min((2.0 + drop) * (0.4 + 1.6 * chance.y), 0.6 * to_wall) + vec3(0.0, 0.7 - drop, 0.0);
    vec3 sun = frame.light * frame.to_light.y;
    vec3 street = street_albedo * (frame.ambient_up * enclosed + sun * (lower > 0.05 ? mix(0.2, 1.0, roughly_sunlit(on_street)) : 1.0));

    open += upper * frame.ambient_up + lower * street_albedo * (frame.ambient_up + sun);
    found += sky * frame.ambient_up + (upper - sky) * wall + lower * street;
  }
  return mix(vec3(1.0), found / open, overhead_share(start.xy));
}

// The light that arrives from near surfaces, and the share of all directions that they take up.
// In a plane through the eye, 32 bits stand for sectors of equal weight over the surface. Each depth
// hides those between its front and a guess at its back, so that a pole hides less than a wall.
vec4 corner_light(ivec2 pixel, vec3 centre, vec3 normal, vec2 chance) {
  const int planes = shading_level > 2 ? 3 : 2;
  const int steps = 5;
  ivec2 size = textureSize(depth_image, 0);
  float ahead = dot(centre, frame.ray_ahead);
  float radius = near_radius + radius_growth * ahead;
  float reach = min(radius / (ahead * 2.0 * length(frame.ray_down)), 0.2) * float(size.y);
  vec3 away = normalize(centre);
  centre += normal * (0.004 + 0.0012 * ahead);

  vec4 sum = vec4(0.0);
  for (int plane = 0; plane < planes; ++plane) {
    float angle = (float(plane) + chance.x) * (pi / float(planes));
    vec2 direction = vec2(cos(angle), sin(angle));
    vec3 sideways = normalize(frame.ray_right) * direction.x + normalize(frame.ray_down) * direction.y;
    vec3 tangent = normalize(cross(normal, cross(sideways, -away)));
    uint hidden = 0u;
    for (int tap = 0; tap < 2 * steps; ++tap) {
      float share = (float(tap >> 1) + chance.y) / float(steps);
      vec2 shift = direction * (2.0 + reach * share * share) * float(1 - 2 * (tap & 1));
      ivec2 other = clamp(pixel + ivec2(round(shift)), ivec2(0), size - 1);
      vec3 front = position_at(other, 1.0 / vec2(size)) - centre;
      float distance = length(front);
      if (distance > 2.0 * radius || dot(front, normal) < 0.08 * distance) {
        continue;
      }
      vec3 back = normalize(front + away * (0.35 * radius));
      vec2 ends = vec2(dot(front, tangent) / distance, dot(back, tangent));
      ends.y = dot(back, normal) < 0.0 ? sign(ends.y) : ends.y;
      ivec2 bits = clamp(ivec2(vec2(min(ends.x, ends.y), max(ends.x, ends.y)) * 16.0 + 16.0 + chance.x), 0, 32);
      uint sectors = bitfieldInsert(0u, ~0u, min(bits.x, 31), bits.y - bits.x);
      float added = float(bitCount(sectors & ~hidden)) / 32.0 * saturate(2.0 - distance / radius);
      hidden |= sectors;
      sum += vec4(min(texelFetch(radiance_image, other, 0).rgb, 1.5), 1.0) * added;
    }
  }
  return sum / float(planes);
}

void main() {
  ivec2 size = textureSize(depth_image, 0);
  vec2 pixel_size = 1.0 / vec2(size);
  ivec2 block = ivec2(gl_FragCoord.xy);
  ivec2 pixel = min(max(block * 2, 1), size - 2);
  if (any(lessThan(size, ivec2(3))) || texelFetch(depth_image, pixel, 0).x == 0.0) {
    openness = vec4(1.0, 1.0, 1.0, 6e4);
    return;
  }
  vec3 centre = position_at(pixel, pixel_size);
  vec3 across = shorter(position_at(pixel + ivec2(1, 0), pixel_size) - centre,
                        centre - position_at(pixel - ivec2(1, 0), pixel_size));
  vec3 down = shorter(position_at(pixel + ivec2(0, 1), pixel_size) - centre,
                      centre - position_at(pixel - ivec2(0, 1), pixel_size));
  vec3 normal = normalize(cross(down, across));

  int turn = (block.x & 3) * 4 + (block.y & 3);
  vec2 chance = (vec2(turn * 5 & 15, bitfieldReverse(uint(turn)) >> 28) + 0.5) / 16.0;
  vec3 street = has_overhead() ? street_light(centre, normal, chance) : vec3(1.0);
  vec4 corner = corner_light(pixel, centre, normal, chance);
  vec3 bounced = min(corner_bounce * corner.rgb / (ambient_on(normal) + 0.02), 1.5 * corner.a);
  openness = vec4(street * (pow(saturate(1.0 - corner.a), corner_strength) + bounced), min(dot(centre, frame.ray_ahead), 6e4));
}
