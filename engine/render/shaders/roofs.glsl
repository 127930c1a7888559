// Roof coverings. `uv` and the pixel's `width` are in metres.

// u runs along the eaves, and v up the slope.
Shading roof_tiles(vec3 colour, vec2 uv, vec2 width, vec3 normal, uint tiling) {
  Bond bond = Bond(vec2(0.3, 0.4), vec2(0.07, 0.05), 0.0, 0.36, 0.55);
  if (tiling == tiling_slates) {
    bond = Bond(vec2(0.36, 0.28), vec2(0.015, 0.04), 0.5, 0.34, 0.55);
  } else if (tiling == tiling_seamed_metal) {
    bond = Bond(vec2(0.9, 6.0), vec2(0.1, 0.06), 0.0, 0.1, 0.6);
  }
  vec4 weather = noise(uv * vec2(1.0, 0.5) + 40.0 * colour.rg, 16.0);
  colour *= 1.08 + 0.2 * weather.w + vec3(0.06, 0.0, -0.04) * weather.x;
  Shading shading = matte(bonded(colour, bond, colour * bond.shade, uv, width), normal);
  if (tiling != tiling_pantiles && shading_level > 0) {
    shading.gloss = 0.7;
    shading.roughness = 0.5;
    shading.openness = 1.0;
  }
  return shading;
}

// Gravel, which paths have too, goes by the place in the `world`, so that its pieces match.
vec3 flat_roof(vec3 colour, vec2 world, vec2 uv, vec2 width, uint decking) {
  vec4 broad = noise(world, 64.0);
  vec4 fine = noise(world, 2.0);
  if (decking == decking_gravel) {
    return colour * (1.0 + 0.12 * broad.w + 0.16 * fine.x);
  }
  if (decking == decking_sedum) {
    return colour * (1.0 + 0.4 * fine.x + vec3(0.7, 0.2, 0.0) * broad.y);
  }
  Bond bond = decking == decking_felt ? Bond(vec2(9.0, 1.4), vec2(0.08), 0.43, 0.16, 0.72) : Bond(vec2(1.2), vec2(0.04), 0.0, 0.16, 0.6);
  float puddles = smoothstep(0.2, 0.45, broad.z);  // The stains where water stands.
  return bonded(colour, bond, colour * bond.shade, uv, width) * (1.0 + 0.14 * broad.w - 0.16 * puddles);
}
