// Anti-aliasing for a picture of one sample a pixel: blurs each edge along its own direction.
#version 460
#include "frame.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 picture;

const float least_contrast = 0.05;
const float longest_blur = 1.6;  // Pixels to either side.

void main() {
  vec2 pixel = 1.0 / vec2(textureSize(toned_image, 0));
  // Green stands for brightness. Two overlapping squares hold the pixel and six of its neighbours.
  vec4 before = textureGather(toned_image, place - 0.5 * pixel, 1);
  vec4 after = textureGather(toned_image, place + 0.5 * pixel, 1);
  vec2 slope = vec2(dot(before + after, vec4(-1, 1, 1, -1)), dot(before + after, vec4(1, 1, -1, -1)));
  if (length(slope) < 2.0 * least_contrast) {
    picture = texelFetch(toned_image, ivec2(gl_FragCoord.xy), 0);
    return;
  }
  // Steps are longest on edges that nearly follow a row or a column.
  vec2 along = normalize(vec2(-slope.y, slope.x));
  along *= pixel * min(0.3 / (min(abs(along.x), abs(along.y)) + 0.05), longest_blur);
  picture = (textureLod(toned_image, place - along, 0.0) + textureLod(toned_image, place + along, 0.0)) / 3.0 +
            texelFetch(toned_image, ivec2(gl_FragCoord.xy), 0) / 3.0;
}
