// The sky behind everything: the sun or the moon and stars, and a thin layer of cloud.
#version 460
#include "frame.glsl"
#include "patterns.glsl"
#include "sky.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 radiance;

float disc(vec3 direction, vec3 centre, float radius) {
  return 1.0 - smoothstep(radius * 0.85, radius * 1.15, distance(direction, centre));
}

float stars(vec3 direction) {
  vec2 map = direction.xz / (1.0 + direction.y) * 70.0;
  vec4 chance = random4(ivec2(floor(map)), 7u);
  float miss = distance(fract(map), 0.2 + 0.6 * chance.xy) / max(fwidth(map.x), 0.03);
  return saturate(1.0 - miss) * pow(chance.z, 14.0);
}

// Colour and opacity. A cloud is brighter on the side where it thins towards the light.
vec4 clouds(vec3 direction, vec3 clear) {
  vec2 map = direction.xz / (max(direction.y, 0.0) + 0.14) * 0.085 + frame.seconds / 4096.0;
  vec4 shape = texture(noise_texture, map);
  vec4 detail = texture(noise_texture, map * 4.0);
  float towards_light = texture(noise_texture, map + frame.to_light.xz * 0.007).x;
  float density = shape.x + 0.14 * (detail.y - 0.5);
  float lit = saturate(0.75 + 5.0 * (shape.x - towards_light) - 1.2 * (density - 0.58));
  vec3 colour = frame.ambient_up * 0.8 + clear * 0.25 + frame.light * lit * 0.6;
  return vec4(colour, smoothstep(0.56, 0.74, density) * smoothstep(0.02, 0.22, direction.y) * 0.88);
}

void main() {
  vec3 direction = normalize(ray_through(place));
  vec3 clear = sky_colour(direction);
  if (direction.y < 0.0) {
    clear = beyond_the_world(direction, clear);
  }
  float above = smoothstep(0.0, 0.02, direction.y);
  vec3 colour = clear + frame.light * above * disc(direction, frame.to_light, 0.014) * 12.0;
  if (frame.night > 0.99) {
    colour += stars(direction) * smoothstep(0.1, 0.4, direction.y) * 0.7;
  }
  vec4 cloud = clouds(direction, clear);
  radiance = vec4(mix(colour, cloud.rgb, cloud.a), 0.0);
}
