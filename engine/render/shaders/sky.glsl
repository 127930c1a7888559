// The clear sky's colour, from the table that daylight.cpp makes; and the haze under it.

const float haze_start = 150.0;       // Metres that are left clear.
const float haze_distance = 11000.0;  // Metres at sea level over which a share of 1 - 1/e is lost.
const float haze_height = 1400.0;     // Metres over which haze thins by a factor of e.
const vec3 far_ground = vec3(0.10, 0.17, 0.17);  // An albedo between the land's and the sea's.

// Below the horizon it is the horizon's.
vec3 sky_colour(vec3 direction) {
  float bearing = dot(direction.xz, frame.to_sun.xz) *
                  inversesqrt(dot(direction.xz, direction.xz) * dot(frame.to_sun.xz, frame.to_sun.xz) + 1e-9);
  vec2 place = sqrt(max(vec2(0.5 - 0.5 * bearing, direction.y), vec2(0.0, 0.03)));
  const float side = 32.0;
  return textureLod(sky_table, (place * (side - 1.0) + 0.5) / side, 0.0).rgb;
}

// The share of a point's light that haze replaces.
float haze_before(vec3 position, float distance) {
  float middle_height = max(frame.pattern_eye.y + 0.5 * position.y, 0.0);
  return 1.0 - exp(min(haze_start - distance, 0.0) / haze_distance * exp(-middle_height / haze_height));
}

// Thin haze is bluer than the horizon, since blue is the first to be scattered.
vec3 haze_tint(float haze) { return mix(vec3(0.66, 0.84, 1.08), vec3(1.0), haze * haze); }

// Level ground at sea level that reaches the horizon, where nothing else is drawn.
vec3 beyond_the_world(vec3 direction, vec3 sky) {
  float distance = max(max(frame.pattern_eye.y, 10.0) / max(-direction.y, 1e-5), frame.horizon);
  float haze = haze_before(vec3(0.0, -frame.pattern_eye.y, 0.0), distance);
  vec3 ground = far_ground * (frame.ambient_up + frame.light * frame.to_light.y);
  return mix(ground, sky * haze_tint(haze), haze);
}
