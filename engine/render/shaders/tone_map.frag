// Applies ambient occlusion, rolls off the highlights, and encodes sRGB with a dither.
#version 460
#include "frame.glsl"

layout(push_constant) uniform Constants { bool occluded; };

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 picture;

// Colours below this are shown as they are, and brighter ones reach white smoothly, at 2.5.
const float shoulder = 0.5;
const float vividness = 1.06;  // Gives back the colour that the shoulder takes.

void main() {
  vec4 radiance = texelFetch(radiance_image, ivec2(gl_FragCoord.xy), 0);
  vec3 colour = max(radiance.rgb, 0.0);
  if (occluded) {
    colour *= mix(1.0, textureLod(occlusion_image, place, 0.0).x, radiance.a);
  }
  colour = max(mix(vec3(luminance(colour)), colour, vividness), 0.0);
  vec3 excess = max(colour - shoulder, 0.0) / (1.0 - shoulder);
  colour = min(colour, shoulder) + (1.0 - shoulder) * min(excess * (1.0 + excess / 16.0) / (1.0 + excess), 1.0);

  vec3 encoded = mix(colour * 12.92, 1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, colour));
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
  picture = vec4(encoded + dither / 255.0, 1.0);
}
