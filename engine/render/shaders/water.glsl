// Open water: two sets of ripples that drift across each other and calm with distance.

Shading water(vec3 colour, vec2 world) {
  vec2 drift = vec2(frame.seconds);
  vec4 swell = noise(world * vec2(1.0, 2.0) + drift * 0.75, 128.0);
  vec4 ripple = noise(world * vec2(1.0, 2.0) - drift * vec2(0.5, 0.25), 16.0);
  vec2 slope = swell.xy * 0.075 + ripple.zw * 0.11;
  Shading shading = matte(colour * (0.8 + 0.12 * swell.z), normalize(vec3(slope.x, 1.0, slope.y)));
  shading.openness = 1.0;
  shading.gloss = 0.85;
  shading.reflectance = vec3(0.04);
  // Ripples too small to see spread the sun's glitter instead.
  shading.roughness = 0.12 + 0.14 * saturate(length(fwidth(world)) * 0.3);
  return shading;
}
