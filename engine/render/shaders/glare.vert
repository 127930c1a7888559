// One triangle round each lamp that the depth shows to be in plain sight.
#version 460
#extension GL_EXT_buffer_reference : require
#include "frame.glsl"

struct Glare {
  vec3 position;
  float size;
  vec3 direction;
  float rim;
  vec3 colour;
  float by_day;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Glares { Glare at[]; };

struct Batch {
  Glares glares;
  vec3 offset;
  uint count;
};

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer Batches { Batch at[]; };
layout(push_constant) uniform Constants { Batches batches; };

layout(location = 0) out vec2 place;  // The halo ends at 1.
layout(location = 1) flat out vec3 colour;
layout(location = 2) flat out float core;  // Its radius.

const float smallest_core = 0.75;  // Pixels, below which it would twinkle as it moves.
const float crowding = 1500.0;     // Metres, beyond which many lamps share a pixel.

// The share of five places on the lamp that nothing nearer covers.
float unhidden(vec2 centre, vec2 radius, float depth, float size) {
  float nearest_hiding = frame.nearest / max(depth * 0.99 - size - 0.1, frame.nearest);
  float seen = 0.0;
  for (int tap = 0; tap < 5; ++tap) {
    vec2 offset = tap == 4 ? vec2(0.0) : vec2(tap & 1, tap >> 1) * 1.4 - 0.7;
    seen += step(textureLod(depth_image, centre + offset * radius, 0.0).x, nearest_hiding);
  }
  return seen / 5.0;
}

void main() {
  gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
  place = vec2(0.0);
  colour = vec3(0.0);
  core = 1.0;
  Batch batch = batches.at[gl_InstanceIndex];
  if (gl_VertexIndex / 3 >= batch.count) {
    return;
  }
  Glare glare = batch.glares.at[gl_VertexIndex / 3];
  vec3 position = glare.position + batch.offset;
  vec4 clip = frame.to_clip[0] * vec4(position, 1.0);
  if (clip.w <= frame.nearest || max(abs(clip.x), abs(clip.y)) > clip.w) {
    return;
  }
  float distance = length(position);
  vec2 pixels = vec2(textureSize(depth_image, 0));
  float true_radius = 0.25 * glare.size / clip.w * pixels.y / length(frame.ray_down);
  float radius = min(max(true_radius, smallest_core), 0.02 * pixels.y + smallest_core);

  // From far away, a lamp that shines down also stands for the pool under it, so it is seen from above.
  float facing = smoothstep(glare.rim - 0.1, mix(glare.rim, 1.0, 0.6), -dot(position, glare.direction) / distance);
  float pool = smoothstep(0.5, 0.9, -glare.direction.y) * smoothstep(30.0, 400.0, distance) * (1.0 - glare.by_day);
  pool *= mix(0.25, 1.0, saturate(-5.0 * position.y / distance));  // Pools flatten as they recede.
  float level = glare.rim <= -1.0 ? 1.0 : max(facing, pool);
  level *= mix(0.3 * sqrt(glare.by_day), 1.0, frame.night) * unhidden(clip.xy / clip.w * 0.5 + 0.5, radius / pixels, clip.w, glare.size);
  // The eye takes in far more than a picture can, so both strength and distance count for less.
  level *= pow(min(true_radius / radius, 1.0), 0.62) * (1.0 - smoothstep(0.6, 1.0, distance / frame.horizon));
  level /= 1.0 + distance * distance / (crowding * crowding);
  float strength = max(glare.colour.r, max(glare.colour.g, glare.colour.b));
  if (level * strength <= 0.0) {
    return;
  }
  colour = glare.colour * (level * 0.9 * inversesqrt(strength));
  core = shading_level == 0 ? 0.22 : mix(0.2, 0.11, saturate(true_radius));
  int corner = gl_VertexIndex % 3;
  place = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.7321 : 1.7321, -1.0);
  gl_Position = vec4(clip.xy / clip.w + place * (2.0 * radius / core) / pixels, 0.5, 1.0);
}
