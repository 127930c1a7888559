// Fills a debug line with its colour.
#version 460

layout(location = 0) flat in vec4 colour;
layout(location = 0) out vec4 radiance;

void main() { radiance = colour; }
