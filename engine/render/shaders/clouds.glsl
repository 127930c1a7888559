// What both ways of drawing the heaped clouds share: where a ray meets them, and their light.

const float cloud_thickness = 1250.0;  // Metres.
const float cloud_sight = 42000.0;     // Metres over which air hides all but 1/e of a cloud.

// Metres to where a ray has climbed by `rise`. The layer curves down to meet the horizon.
float distance_to_layer(vec3 direction, float rise) {
  const float radius = 2.0e6;
  return 2.0 * rise / (direction.y + sqrt(direction.y * direction.y + 2.0 * rise / radius));
}

// The clouds rise before an eye that nears them, so that none comes between it and the ground.
float rise_to_clouds() { return max(cloud_base - frame.pattern_eye.y, 700.0); }

float clarity_of_clouds(float distance) { return exp(-distance * sqrt(heavens.haze) / cloud_sight); }

bool sun_lights_clouds() { return luminance(heavens.sun_on_clouds[0]) >= luminance(heavens.moon_on_clouds); }

// Against light that is scattered evenly.
float forward_scattering(float cosine, float forwardness) {
  float spread = 1.0 + forwardness * (forwardness - 2.0 * cosine);
  return (1.0 - forwardness * forwardness) * inversesqrt(spread * spread * spread);
}

// The colour of a cloud's shaded parts, from 0 at its base to 1 at its top.
vec3 cloud_shade(vec3 clear, float height) {
  vec3 zenith = sky_colour(vec3(0.0, 1.0, 0.0));
  vec3 above = 0.9 * mix(zenith, vec3(luminance(zenith)), 0.3) + 0.25 * clear;
  vec3 below = 0.55 * above + 0.42 * frame.ambient_down;
  return mix(below, above * 1.15, height) * (1.0 - 0.15 * heavens.overcast);
}
