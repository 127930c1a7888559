// The clear sky's colour, from the table that daylight.cpp makes.

// Below the horizon it is the horizon's.
vec3 sky_colour(vec3 direction) {
  float bearing = dot(direction.xz, frame.to_sun.xz) *
                  inversesqrt(dot(direction.xz, direction.xz) * dot(frame.to_sun.xz, frame.to_sun.xz) + 1e-9);
  vec2 place = sqrt(max(vec2(0.5 - 0.5 * bearing, direction.y), vec2(0.0, 0.03)));
  const float side = 32.0;
  return textureLod(sky_table, (place * (side - 1.0) + 0.5) / side, 0.0).rgb;
}
