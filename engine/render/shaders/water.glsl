// Open water: waves, and two sets of ripples that drift across each other and calm with distance.

// The twins of `wave_trains` in effects/waves.hpp, on which boats ride.
const vec4 wave_trains[3] =
    vec4[](vec4(160, 78, 1067, 0.06), vec4(-110, 271, 1368, 0.04), vec4(470, -203, 1809, 0.02));

vec2 wave_slope(vec2 world) {
  const float unit = 6.2831853 / 4096.0;
  vec2 slope = vec2(0.0);
  for (int index = 0; index < 3; ++index) {
    vec4 train = wave_trains[index];
    float turns = dot(train.xyz, vec3(world, -frame.seconds) / 4096.0);
    slope += train.xy * (unit * train.w * cos(6.2831853 * fract(turns)));
  }
  return slope;
}

Shading water(vec3 colour, vec2 world) {
  vec2 drift = vec2(frame.seconds);
  // Whole numbers turn the patterns, so that they still repeat when the eye's position wraps.
  vec4 swell = noise(mat2(1, 2, -2, 1) * world + drift, 512.0);
  vec4 ripple = noise(mat2(1, -1, 1, 3) * world + swell.zw * 6.0 - drift * vec2(0.5, 0.25), 32.0);
  vec2 slope = swell.xy * 0.04 + ripple.zw * (0.13 + 0.08 * swell.w);
  slope -= wave_slope(world) * saturate(2.0 - length(fwidth(world)));
  Shading shading = matte(colour * (0.8 + 0.12 * swell.z), normalize(vec3(slope.x, 1.0, slope.y)));
  shading.openness = 1.0;
  shading.gloss = 0.85;
  shading.reflectance = vec3(0.04);
  // Ripples too small to see spread the sun's glitter instead.
  shading.roughness = 0.12 + 0.14 * saturate(length(fwidth(world)) * 0.3);
  return shading;
}
