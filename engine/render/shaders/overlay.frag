// Fills an `OverlayQuad` with its colour, through a glyph's coverage if it has one.
#version 460
#include "frame.glsl"

layout(location = 0) in vec2 texel;
layout(location = 1) flat in vec4 colour;

layout(location = 0) out vec4 picture;

void main() {
  float coverage = texel.x < 0.0 ? 1.0 : texelFetch(overlay_atlas, ivec2(texel), 0).x;
  picture = vec4(colour.rgb, colour.a * coverage);
}
