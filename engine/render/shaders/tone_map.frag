// Applies ambient occlusion, bloom and exposure, grades the colours, and encodes sRGB with a dither.
#version 460
#include "frame.glsl"
#include "occluded.glsl"
#include "sky.glsl"

layout(binding = 30) uniform sampler2D bloom_image;  // See bloom_pass.cpp.

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 picture;

const float shoulder = 0.5;    // Colours below it are shown as they are.
const float vividness = 1.06;  // Gives back the colour that the shoulder takes.

// Reaches white smoothly, at 2.5.
vec3 rolled_off(vec3 colour) {
  vec3 excess = max(colour - shoulder, 0.0) / (1.0 - shoulder);
  return min(colour, shoulder) + (1.0 - shoulder) * min(excess * (1.0 + excess / 16.0) / (1.0 + excess), 1.0);
}

// Deepens the shade a little, and lets what is very bright burn out to white, as film does.
vec3 graded(vec3 colour) {
  float level = luminance(colour);
  float toe = mix(0.04, 0.012, frame.night);  // Colours near it and below are deepened.
  colour *= (level + 0.45 * toe) / (level + toe) * (1.02 + 1.4 * toe);
  return colour + 0.04 * max(level - 0.8, 0.0);
}

vec3 bloomed(vec3 colour) {
  ivec2 size = textureSize(bloom_image, 0);
  if (size.x == 1) {
    return colour;
  }
  vec2 first_level = vec2((textureSize(radiance_image, 0) + 1) / 2);
  vec3 spread = textureLod(bloom_image, min(place * first_level, first_level - 0.5) / vec2(size), 0.0).rgb;
  float adaptation = texelFetch(bloom_image, ivec2(size.x - 1, 0), 0).x;
  return (colour + spread * mix(0.16, 0.24, frame.night)) * exp2(adaptation);
}

void main() {
  vec3 colour = occluded_radiance(ivec2(gl_FragCoord.xy));
  if (heavens.outdoors) {
    colour = graded(bloomed(colour) * exp2(heavens.exposure));
  }
  colour = rolled_off(max(mix(vec3(luminance(colour)), colour, vividness), 0.0));

  vec3 encoded = mix(colour * 12.92, 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, colour));
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
  picture = vec4(encoded + dither / 255.0, 1.0);
}
