// Open water: two sets of ripples that drift across each other and calm with distance.

Shading water(vec3 colour, vec2 world) {
  vec2 drift = vec2(frame.seconds);
  // Whole numbers turn the patterns, so that they still repeat when the eye's position wraps.
  vec4 swell = noise(mat2(1, 2, -2, 1) * world + drift, 512.0);
  vec4 ripple = noise(mat2(1, -1, 1, 3) * world + swell.zw * 6.0 - drift * vec2(0.5, 0.25), 32.0);
  vec2 slope = swell.xy * 0.04 + ripple.zw * (0.13 + 0.08 * swell.w);
  Shading shading = matte(colour * (0.8 + 0.12 * swell.z), normalize(vec3(slope.x, 1.0, slope.y)));
  shading.openness = 1.0;
  shading.gloss = 0.85;
  shading.reflectance = vec3(0.04);
  // Ripples too small to see spread the sun's glitter instead.
  shading.roughness = 0.12 + 0.14 * saturate(length(fwidth(world)) * 0.3);
  return shading;
}
