// Marches through the layer of heaped clouds. It gives their colour times their opacity, and that.
#version 460
#include "frame.glsl"
#include "sky.glsl"
#include "cloud_shapes.glsl"
#include "clouds.glsl"

layout(push_constant) uniform Constants { bool whole_dome; };

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 cloud;

const float extinction = 0.016;  // For each metre of the densest cloud.

// From 0 to 1. It repeats with each unit.
float lumps_at(vec3 point) {
  point = fract(point) * lump_side;
  int slice = min(int(point.z), int(lump_side) - 1);
  vec2 texel = vec2(slice % slices_a_row, slice / slices_a_row) * slice_pitch + point.xy + 0.5;
  vec2 pair = textureLod(cloud_shapes, texel / cloud_shapes_side, 0.0).yz;
  return mix(pair.x, pair.y, point.z - float(slice));
}

// Positive inside a smooth heap with a flat base. `point` is in metres, from the layer's base.
float heap_at(vec3 point) {
  float height = point.y / cloud_thickness;
  return min(cloudiness_at(point.xz) + 0.3, 2.6) - height * (1.1 + 1.6 * height) - 14.0 * max(0.06 - height, 0.0);
}

float density_at(vec3 point, float heap, bool fine) {
  float worn = 0.78 - lumps_at(point / 1024.0);
  if (fine) {
    worn += 0.3 * (0.48 - lumps_at(point.zxy / 256.0));
  }
  return saturate((heap - worn * (1.1 + 1.6 * point.y / cloud_thickness)) * 2.6);
}

// The optical depth towards the light.
float depth_towards(vec3 point, vec3 to_light) {
  vec3 near = point + to_light * 70.0;
  float metres = 130.0 * density_at(near, heap_at(near), false);
  metres += 230.0 * saturate((heap_at(point + to_light * 250.0) - 0.5) * 1.2);
  if (shading_level > 1) {
    metres += 420.0 * saturate((heap_at(point + to_light * 650.0) - 0.5) * 1.2);
  }
  return metres * extinction;
}

vec4 march(vec3 direction, int steps, float offset) {
  bool by_sun = sun_lights_clouds();
  vec3 to_light = by_sun ? frame.to_sun : heavens.to_moon;
  float cosine = dot(direction, to_light);
  float lining = 0.55 + 0.22 * min(forward_scattering(cosine, 0.62), 9.0);
  float rise = rise_to_clouds();
  float stride = min(distance_to_layer(direction, rise + cloud_thickness) - distance_to_layer(direction, rise), 6000.0) / float(steps);

  float through = 1.0;
  vec3 sums = vec3(0.0);  // Of direct light, height and distance, each times its share of the pixel.
  for (int step = 0; step < steps && through > 0.02; ++step) {
    float share = (float(step) + offset) / float(steps);
    float height = share * (0.4 + 0.6 * share);
    float distance = distance_to_layer(direction, rise + height * cloud_thickness);
    vec3 point = vec3(heavens.eye_in_clouds + direction.xz * distance, height * cloud_thickness).xzy;
    float heap = heap_at(point);
    float density = heap > 0.0 ? density_at(point, heap, shading_level > 1) : 0.0;
    if (density > 0.0) {
      float depth = depth_towards(point, to_light);
      // The second term stands for light that has been scattered many times.
      float lit = lining * exp(-depth) + 0.5 * exp(-0.22 * depth) * (0.35 + 0.65 * sqrt(height));
      float taken = through * (1.0 - exp(-density * extinction * stride * (0.4 + 1.2 * share)));
      sums += taken * vec3(lit, height, distance);
      through -= taken;
    }
  }
  if (through == 1.0) {
    return vec4(0.0);
  }
  sums /= 1.0 - through;
  vec3 clear = sky_colour(direction);
  vec3 light = (heavens.sun_on_clouds[0] + heavens.moon_on_clouds) * (1.0 - 0.6 * heavens.overcast);
  vec3 colour = mix(clear, cloud_shade(clear, sums.y) + light * sums.x, clarity_of_clouds(sums.z));
  return vec4(colour, 1.0) * min((1.0 - through) / 0.98, 1.0);
}

void main() {
  vec3 direction = whole_dome ? from_dome(place) : normalize(ray_through(place));
  if (direction.y < -0.01) {
    cloud = vec4(0.0);
    return;
  }
  // Each pixel of a square of four starts at its own depth, and sky.frag averages them.
  ivec2 pixel = ivec2(gl_FragCoord.xy) & 1;
  float offset = whole_dome ? 0.5 : (float(2 * (pixel.x ^ pixel.y) + pixel.y) + 0.5) / 4.0;
  cloud = march(direction, whole_dome ? 14 : 4 + 12 * shading_level, offset);
}
