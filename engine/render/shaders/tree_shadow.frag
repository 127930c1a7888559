// Lets light through between a tree's leaves.
#version 460
#include "leaves.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint spray;

void main() {
  float level = spray_level(uv);
  if (spray != 0 && leaf_at(spray, uv, level).cover < 0.55) {
    discard;
  }
}
