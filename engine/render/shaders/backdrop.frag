// The plain background of a studio.
#version 460

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 radiance;

void main() { radiance = vec4(0.128, 0.147, 0.175, 0.0); }
