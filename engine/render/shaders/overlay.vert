// Places a corner of an `OverlayQuad`.
#version 460

layout(push_constant) uniform Constants { vec2 picture_size; };

layout(location = 0) in vec2 quad_corner;
layout(location = 1) in vec2 quad_size;
layout(location = 2) in vec2 quad_texel;
layout(location = 3) in vec4 quad_colour;

layout(location = 0) out vec2 texel;  // Negative for a solid quad.
layout(location = 1) flat out vec4 colour;

const vec2 corners[6] = {vec2(0, 0), vec2(0, 1), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(1, 0)};

void main() {
  vec2 offset = corners[gl_VertexIndex] * quad_size;
  texel = quad_texel.x < 0.0 ? quad_texel : quad_texel + offset;
  colour = quad_colour;
  gl_Position = vec4((quad_corner + offset) / picture_size * 2.0 - 1.0, 0.0, 1.0);
}
