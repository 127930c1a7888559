// Shades an imported material that is either there or not.
#version 460
#include "model_shading.glsl"

layout(location = 0) out vec4 radiance;

void main() {
  vec4 base = base_colour();
  radiance = shade_model(base.rgb);
  if (is_cut_out(base.a)) {
    discard;
  }
}
