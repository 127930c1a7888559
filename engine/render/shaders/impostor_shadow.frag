// Cuts a far tree's shadow out of its card.
#version 460
#include "impostor_fragment.glsl"

void main() {
  if (read_picture(false).a < 0.5 || extent.z < 0.5) {
    discard;
  }
}
