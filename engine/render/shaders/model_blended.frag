// Shades an imported material that lets through what is behind it.
#version 460
#include "model_shading.glsl"

layout(location = 0) out vec4 radiance;

void main() {
  vec4 base = base_colour();
  radiance = vec4(shade_model(base.rgb).rgb, is_hidden_side() ? 0.0 : saturate(base.a));
}
