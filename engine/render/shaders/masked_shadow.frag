// Lets light through the holes of a material that masks or blends.
#version 460
#include "model.glsl"

void main() {
  if (is_cut_out(base_colour().a)) {
    discard;
  }
}
