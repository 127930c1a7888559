// Water too far away for its waves to have a shape.
#version 460
#include "open_water.glsl"

void main() { radiance = open_water(position, level); }
