// Places a corner of a particle's sprite, and finds the light that reaches it.
#version 460
#extension GL_EXT_buffer_reference : require
#include "frame.glsl"
#include "lamps.glsl"
#include "sky.glsl"
#include "smoke_shadow.glsl"
#include "tunnels.glsl"
#define PASSED out
#include "particle.glsl"

// The twin of `ParticleSprite` in effects/sprites.hpp.
struct Sprite {
  vec3 position;
  float size;
  vec3 axis;
  float span;
  vec3 outward;
  float turn;
  vec3 colour;
  float opacity;
  float heat;
  float glow;
  float erosion;
  float cover;
  float softness;
  float seed;
  float churn;
  uint kind;  // The shape in the low half, and the facing in the high.
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Sprites { Sprite at[]; };
layout(push_constant, scalar) uniform Constants { Sprites sprites; };

const float narrowest = 2.2;  // Pixels. A smaller sprite is widened and made fainter, so as not to flicker.

// Across the sprite, along it, and out of it.
mat3 axes_of(Sprite sprite, uint facing) {
  vec3 to_eye = normalize(-sprite.position);
  if (facing == facing_motion || facing == facing_upright) {
    vec3 across = normalize(cross(sprite.axis, to_eye) + 1e-4 * frame.ray_right);
    return mat3(across, cross(to_eye, across), to_eye);
  }
  vec3 normal = facing == facing_flat ? sprite.axis : -frame.ray_ahead;
  vec3 first = normalize(facing == facing_flat ? cross(normal, vec3(0.6, 0.01, 0.8)) : frame.ray_right);
  vec3 across = first * cos(sprite.turn) + cross(normal, first) * sin(sprite.turn);
  return mat3(across, cross(normal, across), normal);
}

float sunlit(vec3 position) {
  for (int cascade = 0; cascade < frame.cascades; ++cascade) {
    vec3 clip = (frame.to_clip[cascade + 1] * vec4(position, 1.0)).xyz;
    if (max(max(abs(clip.x), abs(clip.y)), abs(clip.z * 2.0 - 1.0)) < 0.98) {
      return textureGrad(shadow_cascades, vec4(clip.xy * 0.5 + 0.5, cascade, clip.z), vec2(0), vec2(0));
    }
  }
  return 1.0;
}

// The side of a cloud that is away from the sun lies in the shade of the rest.
void light(Sprite sprite, vec3 corner, mat3 axes) {
  float distance = length(sprite.position);
  float haze = haze_before(sprite.position, distance);
  vec3 albedo = sprite.colour * (1.0 - haze);
  vec3 lifted = mix(sprite.position, corner, 0.4) + vec3(0.0, 0.05 + 0.25 * sprite.size, 0.0);
  float shadow = (sunlit(lifted) + sunlit(sprite.position + vec3(0.0, 0.05 + 0.1 * sprite.size, 0.0))) / 2.0;
  shadow *= mix(0.25, 1.0, light_through_smoke(corner + frame.to_light * (0.25 * sprite.size)));
  Shelter shelter = shelter_at(sprite.position, vec3(0.0, 1.0, 0.0));
  direct = albedo * frame.light * shadow * shelter.sun * (0.95 + 0.2 * dot(sprite.outward, frame.to_light));

  vec3 around = (frame.ambient_up + frame.ambient_sunward + frame.ambient_away) / 3.0 * shelter.sky + 0.5 * shelter.lamps;
  vec3 normal = normalize(corner - sprite.position + axes[2] * (0.3 * sprite.size));
  around += 0.6 * lamplight_on(corner, normalize(normal + vec3(0.0, 0.4, 0.0)));
  ambient = albedo * around;
  glow = albedo * sprite.glow + sky_colour(sprite.position / distance) * haze_tint(haze) * (haze * sprite.cover);
  form.z = 1.0 - haze;
  to_light = frame.to_light * axes;
  upward = vec3(0.0, 1.0, 0.0) * axes;
}

void main() {
  Sprite sprite = sprites.at[gl_VertexIndex / 6];
  uint shape = sprite.kind & 0xFFFFu;
  uint facing = sprite.kind >> 16;
  mat3 axes = axes_of(sprite, facing);
  vec2 sides = vec2(sprite.size, sprite.span);
  if (facing == facing_motion || facing == facing_upright) {  // Seen from its end, it is round.
    sides.y = mix(sides.x, sides.y, abs(dot(sprite.axis, axes[1])));
  }
  float ahead = max(dot(sprite.position, frame.ray_ahead), frame.nearest);
  float pixel = 2.0 * length(frame.ray_down) * ahead / float(textureSize(depth_image, 0).y);
  vec2 shown = max(sides, narrowest * pixel);

  // The bits of the two numbers are the X and the Y of two triangles' corners.
  vec2 unit = vec2((ivec2(0x34, 0x16) >> (gl_VertexIndex % 6)) & 1) * 2.0 - 1.0;
  vec3 corner = sprite.position + axes * vec3(unit * shown / 2.0, 0.0);
  gl_Position = frame.to_clip[0] * vec4(corner, 1.0);

  // A ball reaches towards the eye, so it is not cut off at the ground on which its centre lies.
  float bulge = facing == facing_flat ? 0.0 : 0.5 * sprite.softness + (shape == shape_puff ? 0.25 * sprite.size : 0.0);
  place = vec3(unit, dot(corner, frame.ray_ahead) - bulge);
  paint = vec4(sprite.opacity * sqrt(sides.x * sides.y / (shown.x * shown.y)), sprite.heat, sprite.erosion, sprite.cover);
  pattern = vec4(fract(sprite.seed * vec2(53.0, 389.0)), sprite.churn, smoothstep(4.0, 28.0, sides.x / pixel));
  form.xy = vec2(shape, 1.0 / max(sprite.softness, 1e-3));
  light(sprite, corner, axes);
}
