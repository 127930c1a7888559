// The shadows of smoke, from a map of it as the sun or moon sees it. A texel holds the optical depth
// along its ray, and that times the metres towards the light, from which comes where the smoke is.

const float smoke_map_core = 60.0;  // Metres from the eye that fill half of the map's width.
const float smoke_thickness = 3.0;  // Metres on each side of its middle, over which smoke adds shade.

// Across the light, along it, and towards it.
vec3 in_light(vec3 position) {
  vec3 across = normalize(vec3(frame.to_light.z, 0.0, -frame.to_light.x) + vec3(1e-4, 0.0, 0.0));
  return position * mat3(across, cross(frame.to_light, across), frame.to_light);
}

// From -1 to 1. Texels grow with the distance, so the map has no edge.
vec2 in_smoke_map(vec2 metres) { return metres / (smoke_map_core + abs(metres)); }

float light_through_smoke(vec3 position) {
  if (!frame.smoke_casts) {
    return 1.0;
  }
  vec3 local = in_light(position);
  vec2 smoke = textureLod(smoke_map, in_smoke_map(local.xy) * 0.5 + 0.5, 0.0).xy;
  float before = smoothstep(-smoke_thickness, smoke_thickness, smoke.y / max(smoke.x, 1e-4) - local.z);
  return mix(0.15, 1.0, exp(-min(smoke.x, 2.5) * before * before));
}
