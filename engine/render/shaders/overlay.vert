// Places a corner of an `OverlayQuad`, with room round it for a smooth edge and a shadow.
#version 460
#include "overlay.glsl"

layout(location = 0) out vec4 place;  // In pixels from the quad's centre, and in texels.
layout(location = 1) flat out vec4 texels;
layout(location = 2) flat out vec3 form;
layout(location = 3) flat out uvec4 paint;
layout(location = 4) flat out vec2 half_size;
layout(location = 5) out vec4 shade;  // Of a triangle.

// Its second triangle has no area.
void place_triangle(Quad quad) {
  int corner = min(gl_VertexIndex % 6, 2);
  vec2 pixel = corner == 0 ? quad.centre : corner == 1 ? quad.size : quad.right;
  place = vec4(0.0, 0.0, corner == 0 ? quad.texels.xy : corner == 1 ? quad.texels.zw : quad.form.xy);
  shade = unpackUnorm4x8(quad.paint[corner]);
  texels = vec4(0.0, 0.0, bitmap_width, bitmap_height);
  form = vec3(0.0);
  paint = quad.paint;
  half_size = vec2(0.0);
  gl_Position = vec4(pixel / picture_size * 2.0 - 1.0, 0.0, 1.0);
}

void main() {
  Quad quad = quads.at[gl_VertexIndex / 6];
  uint shape = quad.paint.w;
  if (shape == shape_triangle) {
    place_triangle(quad);
    return;
  }
  shade = vec4(0.0);
  float margin = shape == shape_glyph || shape == shape_mosaic ? 0.0 : 0.5;
  margin += shape == shape_box ? quad.form.z * (1.0 + shadow_drop) : 0.0;
  // The bits of the two numbers are the X and the Y of two triangles' corners.
  vec2 corner = vec2((ivec2(0x34, 0x16) >> (gl_VertexIndex % 6)) & 1) * 2.0 - 1.0;
  half_size = quad.size / 2.0;
  vec2 offset = corner * (half_size + margin);
  place = vec4(offset, mix(quad.texels.xy, quad.texels.zw, offset / quad.size + 0.5));
  texels = quad.texels;
  form = quad.form;
  paint = quad.paint;
  vec2 pixel = quad.centre + quad.right * offset.x + vec2(-quad.right.y, quad.right.x) * offset.y;
  gl_Position = vec4(pixel / picture_size * 2.0 - 1.0, 0.0, 1.0);
}
