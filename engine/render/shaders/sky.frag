// The sky behind everything: the air, the sun, the moon and stars, high wisps, and heaped clouds.
#version 460
#include "frame.glsl"
#include "patterns.glsl"
#include "sky.glsl"
#include "clouds.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 radiance;

// Radians. Both are drawn larger than they are.
const float sun_radius = 0.013;
const float moon_radius = 0.02;

vec3 sun(vec3 direction, float pixel) {
  float apart = distance(direction, frame.to_sun);
  float disc = 1.0 - smoothstep(-pixel, pixel, apart - sun_radius);
  vec3 colour = heavens.sun_on_clouds[0] * mix(vec3(1.0, 0.62, 0.3), vec3(1.0), smoothstep(0.0, 0.25, frame.to_sun.y));
  return colour * (30.0 * disc + 0.0016 / (0.001 + apart * apart));
}

// Colour and opacity. It is a little short of full.
vec4 moon(vec3 direction, float pixel) {
  vec3 offset = (direction - heavens.to_moon) / moon_radius;
  float apart = length(offset);
  vec3 colour = heavens.moon_on_clouds * (9.0 / (14.0 + apart * apart));
  float disc = 1.0 - smoothstep(-pixel, pixel, (apart - 1.0) * moon_radius);
  if (disc > 0.0) {
    vec3 across = normalize(cross(heavens.to_moon, vec3(0.01, 1.0, 0.0)));
    vec2 face = vec2(dot(offset, across), dot(offset, cross(across, heavens.to_moon)));
    float lit = smoothstep(-0.05, 0.35, dot(vec3(face, sqrt(saturate(1.0 - apart * apart))), vec3(0.62, -0.25, 0.74)));
    float seas = smoothstep(0.4, 0.6, textureLod(noise_texture, face * 0.13 + 0.3, 0.0).x);
    colour += vec3(1.0, 0.96, 0.88) * (disc * lit * mix(0.62, 1.5, seas) * frame.night * frame.night);
  }
  return vec4(colour, disc);
}

// One to each square on the faces of a cube, and a band of haze where they are too many to tell.
vec3 stars(vec3 direction, float pixel) {
  const float squares = 44.0;
  vec3 fixed_direction = heavens.to_stars * direction;
  vec3 size = abs(fixed_direction);
  int face = size.x > max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
  vec3 turned = face == 0 ? fixed_direction.yzx : (face == 1 ? fixed_direction.zxy : fixed_direction);
  vec2 map = turned.xy / turned.z * squares;
  vec4 chance = random4(ivec2(floor(map)), uint(face + (turned.z > 0.0 ? 3 : 0)));
  float width = clamp(1.3 * pixel * squares / abs(turned.z), 0.05, 0.3);
  float near = saturate(1.0 - distance(fract(map), 0.25 + 0.5 * chance.xy) / width);
  float off_band = dot(fixed_direction, vec3(0.7, 0.5, 0.51));
  float band = exp(-30.0 * off_band * off_band);
  vec3 colour = mix(vec3(1.0, 0.8, 0.62), vec3(0.7, 0.82, 1.0), chance.w) *
                (near * near * (0.9 * pow(chance.z, 28.0) + 0.06 * chance.z * (0.4 + band)));
  if (shading_level > 0) {
    float mottle = textureLod(noise_texture, fixed_direction.xy * 0.7 + fixed_direction.z * 0.4, 0.0).z;
    colour += vec3(0.016, 0.015, 0.02) * (band * mottle * mottle);
  }
  return colour;
}

// Streaks of ice far above the other clouds: colour times opacity, and that.
vec4 wisps(vec3 direction, vec3 clear) {
  float distance = distance_to_layer(direction, 8000.0);
  vec2 map = (heavens.eye_in_clouds + direction.xz * distance) / cloud_period;
  vec4 patches = textureLod(noise_texture, mat2(1, 0, 1, 1) * map, 1.0);
  float fibres = textureLod(noise_texture, mat2(1, -3, 1, 4) * map + 0.16 * patches.zw, 0.5).y;
  float opacity = smoothstep(0.5, 1.0, 0.75 * patches.x + 0.4 * fibres) * min(heavens.cloud_cover * 1.5, 0.45) *
                  smoothstep(0.03, 0.25, direction.y) * (1.0 - heavens.overcast);
  float lining = 0.4 + 0.2 * min(forward_scattering(dot(direction, frame.to_sun), 0.55), 5.0);
  return vec4(0.8 * clear + heavens.sun_on_clouds[1] * lining + 0.5 * heavens.moon_on_clouds, 1.0) * opacity;
}

// For two reads. A cloud is brighter on the side where it thins towards the light.
vec4 flat_clouds(vec3 direction, vec3 clear) {
  float distance = distance_to_layer(direction, rise_to_clouds() + 0.25 * cloud_thickness);
  vec2 point = heavens.eye_in_clouds + direction.xz * distance;
  float here = cloudiness_at(point);
  float beyond = cloudiness_at(point + (frame.to_light.xz - direction.xz) * 170.0);
  float lit = saturate(0.62 + 0.5 * (here - beyond) - 0.26 * here) * (1.0 - 0.8 * heavens.overcast);
  vec3 colour = cloud_shade(clear, 0.3) + (heavens.sun_on_clouds[0] + heavens.moon_on_clouds) * (0.8 * lit);
  return vec4(mix(clear, colour, clarity_of_clouds(distance)), 1.0) * smoothstep(0.0, 0.6, here);
}

vec4 marched_clouds() {
  vec2 half_texel = 0.5 / vec2(textureSize(cloud_image, 0));
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < 4; ++tap) {
    sum += textureLod(cloud_image, place + (vec2(tap & 1, tap >> 1) * 2.0 - 1.0) * half_texel, 0.0);
  }
  return sum / 4.0;
}

void main() {
  vec3 direction = normalize(ray_through(place));
  float pixel = length(dFdy(direction));
  vec3 clear = sky_colour(direction);
  if (direction.y < 0.0) {
    radiance = vec4(beyond_the_world(direction, clear), 0.0);
    return;
  }
  vec3 beyond_air = sun(direction, pixel);
  if (frame.night > 0.0) {
    vec4 face = moon(direction, pixel);
    float dark = smoothstep(0.09, 0.2, -frame.to_sun.y) * smoothstep(0.03, 0.35, direction.y);
    beyond_air += face.rgb + stars(direction, pixel) * (dark * (1.0 - face.a));
  }
  float unveiled = smoothstep(0.0, 0.006, direction.y) * (1.0 - heavens.overcast);
  vec3 colour = clear + beyond_air * unveiled * mix(1.0, exp(-0.02 / (direction.y + 0.02)), min(heavens.haze * 0.3, 1.0));
  if (shading_level > 0) {
    vec4 high = wisps(direction, clear);
    colour = colour * (1.0 - high.a) + high.rgb;
  }
  vec4 cloud = shading_level > 0 ? marched_clouds() : flat_clouds(direction, clear);
  cloud *= smoothstep(0.0, 0.035, direction.y);
  radiance = vec4(min(colour * (1.0 - cloud.a) + cloud.rgb, 40.0), 0.0);
}
