// Draws an even level of the bloom from an odd one.
#version 460

layout(binding = 31) uniform sampler2D source;
#include "bloom.glsl"

void main() { result = halved_or_spread(); }
