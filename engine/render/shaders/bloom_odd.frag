// Draws an odd level of the bloom from an even one.
#version 460

layout(binding = 30) uniform sampler2D source;
#include "bloom.glsl"

void main() { result = halved_or_spread(); }
