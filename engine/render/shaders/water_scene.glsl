// What the water shows of the picture that was drawn before it: mirrored, and under its surface.

layout(binding = 36) uniform sampler2D scene_colour;
layout(binding = 37) uniform sampler2D scene_depth;

// The place in the picture, from 0 to 1, and the depth.
vec3 in_picture(vec3 position) {
  vec4 clip = frame.to_clip[0] * vec4(position, 1.0);
  return vec3(clip.xy / clip.w * 0.5 + 0.5, clip.z / clip.w);
}

float scene_depth_at(vec2 place) { return textureLod(scene_depth, place, 0.0).x; }

// Follows a ray across the picture. Returns the colour that it meets, and how sure that is.
vec4 mirrored_scene(vec3 position, vec3 direction) {
  const int steps = shading_level > 2 ? 40 : 22;
  float ahead = dot(position, frame.ray_ahead);
  float receding = dot(direction, frame.ray_ahead);
  vec3 from = in_picture(position);
  vec3 along = in_picture(position + direction * (receding > 0.0 ? 1e5 : 0.9 * ahead / max(-receding, 1e-3))) - from;
  vec2 room = (step(0.0, along.xy) - from.xy) / along.xy;
  along *= saturate(min(room.x, room.y));

  vec3 clear = from;
  vec3 blocked = from;
  bool met = false;
  for (int index = 1; index <= steps && !met; ++index) {
    float share = float(index) / float(steps);
    clear = blocked;
    blocked = from + along * (share * mix(share, 1.0, 0.25));
    float depth = scene_depth_at(blocked.xy);
    // A ray passes behind what is much nearer than it has come, or nearer than the water.
    met = depth > blocked.z && depth < min(clear.z * 1.6, from.z * 1.03);
  }
  if (!met) {
    return vec4(0.0);
  }
  for (int halving = 0; halving < 4; ++halving) {
    vec3 middle = 0.5 * (clear + blocked);
    if (scene_depth_at(middle.xy) > middle.z) {
      blocked = middle;
    } else {
      clear = middle;
    }
  }
  vec2 inside = min(blocked.xy, 1.0 - blocked.xy);
  float sure = saturate(inside.y * 14.0) * saturate(inside.x * 40.0 + 1.0 - 30.0 * abs(blocked.x - from.x) * saturate(1.0 - inside.x * 20.0));
  return vec4(textureLod(scene_colour, blocked.xy, 0.0).rgb, sure);
}

// Metres from the surface at `position` to what the picture shows at `place`; many, if that is
// in front of it.
float metres_behind(vec3 position, vec2 place) {
  float ahead = dot(position, frame.ray_ahead);
  float behind = (frame.nearest / max(scene_depth_at(place), 1e-9) / ahead - 1.0) * length(position);
  return behind < -0.05 ? 1e4 : max(behind, 0.0);
}
