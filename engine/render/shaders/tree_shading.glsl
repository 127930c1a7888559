// Lights leaves, near or far. Include it after frame.glsl.
#include "lighting.glsl"
#include "trees.glsl"

// Keeps the samples that `cover` stands for, and discards a pixel that has none. `slope` is how
// much it changes from one pixel to the next.
void cut_out(float cover, float slope) {
  int kept = int(saturate((cover - 0.5) / max(slope, 1e-3) + 0.5) * float(trees.samples) + 0.5);
  if (kept == 0) {
    discard;
  }
  gl_SampleMask[0] = (1 << kept) - 1;
}

float pixel_dither() { return fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))); }

// `lift` is the metres towards the light at which it looks for shadows, so that a flat card is not
// shaded by its own twin in the cascade.
vec4 shade_leaves(vec3 albedo, vec3 normal, float openness, vec3 position, float lift) {
  // Light comes through leaves that are seen against it, and is yellower for that.
  float against = saturate(dot(normalize(position), frame.to_light) * 0.7 + 0.3);
  float through = against * against * saturate(openness) * (1.0 - frame.night);
  albedo *= mix(vec3(0.34, 0.42, 0.44), vec3(1.05), smoothstep(0.05, 0.8, openness));
  Shading shading = matte(albedo * (1.0 + through * vec3(0.6, 0.45, -0.2)),
                          normalize(normalize(normal) + 0.9 * through * frame.to_light));
  shading.translucency = 0.45;
  return shade(shading, position + frame.to_light * lift, vec3(0.0, 0.5, 0.0));
}
