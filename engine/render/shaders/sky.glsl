// The clear sky's colour, from the table that daylight.cpp makes; where clouds are; and the haze.

// The twin of `SkyUniforms` in sky_pass.cpp.
layout(binding = 1, scalar) uniform Heavens {
  vec2 eye_in_clouds;  // Metres, wrapped at `cloud_period`.
  float cloud_cover;
  float cloud_shadows;
  float overcast;
  float haze;
  float exposure;  // Stops.
  bool outdoors;   // Or else in a studio, where all the rest is zero.
  vec3 to_moon;
  mat3 to_stars;
  vec3 sun_on_clouds[2];  // The heaped ones, and the high ones.
  vec3 moon_on_clouds;
} heavens;

layout(binding = 25) uniform sampler2D cloud_shapes;
layout(binding = 26) uniform sampler2D cloud_image;  // What the camera sees.
layout(binding = 27) uniform sampler2D cloud_dome;

const float cloud_period = 65536.0;  // Metres.
const float cloud_base = 1500.0;     // Metres above the sea.
const float haze_start = 60.0;        // Metres that are left clear.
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

// The upper half of all directions, as a disc in a square from 0 to 1; and back.
vec2 on_dome(vec3 direction) { return direction.xz / (1.0 + abs(direction.y)) * 0.49 + 0.5; }

vec3 from_dome(vec2 place) {
  vec2 disc = (place - 0.5) / 0.49;
  return normalize(vec3(2.0 * disc.x, 1.0 - dot(disc, disc), 2.0 * disc.y));
}

// Positive under a cloud, and about 2 under the middle of a tall one.
float cloudiness_at(vec2 point) {
  float gathered = textureLod(cloud_shapes, point * (4.0 / cloud_period), 0.0).x;
  if (shading_level > 0) {
    gathered += 2.4 * textureLod(cloud_shapes, point / cloud_period, 0.0).w;
  }
  // The pattern's values are spread about normally, so this leaves that share of it positive.
  return gathered + 0.6 * log((heavens.cloud_cover + 1e-4) / (1.004 - heavens.cloud_cover));
}

float light_through_clouds(vec3 position) {
  if (heavens.cloud_shadows == 0.0) {
    return 1.0;
  }
  float rise = max(cloud_base + 200.0 - frame.pattern_eye.y - position.y, 0.0);
  vec2 point = heavens.eye_in_clouds + position.xz + frame.to_light.xz * (rise / max(frame.to_light.y, 0.15));
  // A low sun passes under the clouds.
  float strength = heavens.cloud_shadows * smoothstep(0.1, 0.3, frame.to_light.y);
  return 1.0 - strength * smoothstep(0.1, 0.7, cloudiness_at(point));
}

// The share of a point's light that haze replaces.
float haze_before(vec3 position, float distance) {
  float middle_height = max(frame.pattern_eye.y + 0.5 * position.y, 0.0);
  return 1.0 - exp(min(haze_start - distance, 0.0) * heavens.haze / haze_distance * exp(-middle_height / haze_height));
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
