// Water that is part of a mesh, such as a fountain's. That of the map is in open_water.glsl.

Shading water(vec3 colour, vec2 world) {
  vec2 slope = 0.14 * noise(mat2(1, -1, 1, 3) * world - frame.seconds * vec2(0.5, 0.25), 32.0).zw;
  Shading shading = matte(0.8 * colour, normalize(vec3(slope.x, 1.0, slope.y)));
  shading.openness = 1.0;
  shading.gloss = 0.85;
  shading.roughness = 0.15;
  return shading;
}
