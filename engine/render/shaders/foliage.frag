// Lights a leaf of a small plant.
#version 460
#include "frame.glsl"
#include "patterns.glsl"
#include "lighting.glsl"

layout(location = 0) centroid in vec3 position;
layout(location = 1) centroid in vec3 normal;
layout(location = 2) centroid in vec4 paint;

layout(location = 0) out vec4 radiance;

void main() {
  Shading shading = matte(paint.rgb, normalize(normal));
  // Against the light, it shines through.
  float backlit = saturate(dot(normalize(position), frame.to_light));
  shading.sunlit = paint.a * (1.0 + 0.7 * backlit * backlit * paint.a);
  shading.translucency = 0.2;
  radiance = shade(shading, position, shading.normal);
  radiance.a *= 0.5;  // Thin leaves let in more of the sky than their depths suggest.
}
