// Halves the picture for the bloom, keeping more of a pixel the brighter it is.
#version 460
#include "frame.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 result;

void main() {
  vec4 radiance = textureLod(radiance_image, place, 0.0);
  vec3 colour = clamp(radiance.rgb, 0.0, 40.0);
  colour = any(isnan(radiance)) ? vec3(0.0) : colour;
  if (textureSize(occlusion_image, 0).x > 1) {
    colour *= mix(vec3(1.0), textureLod(occlusion_image, place, 0.0).rgb, saturate(radiance.a));
  }
  float brightest = max(colour.r, max(colour.g, colour.b));
  float knee = mix(2.0, 1.3, frame.night);
  result = vec4(colour * (brightest * brightest / (brightest * brightest + knee * knee)),
                log2(clamp(luminance(colour), 0.012, 1.0)));
}
