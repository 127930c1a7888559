// Shades an opaque imported material.
#version 460
#include "model_shading.glsl"

layout(location = 0) out vec4 radiance;

void main() { radiance = shade_model(base_colour().rgb); }
