// What the overlay's shaders share: the twins of overlay.hpp, and of `OverlayConstants`.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

const uint shape_box = 0, shape_arc = 1, shape_arrow = 2, shape_glyph = 3, shape_image = 4,
           shape_mosaic = 5, shape_triangle = 6;

const float shadow_drop = 0.25;  // Of the blur's width.

struct Quad {
  vec2 centre;
  vec2 size;
  vec2 right;
  vec4 texels;
  vec3 form;
  uvec4 paint;  // The colour, the border's, the shadow's; and the shape.
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Quads { Quad at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Words { uint at[]; };

layout(push_constant, scalar) uniform Constants {
  Quads quads;
  Words bitmap;
  vec2 picture_size;
  vec2 clip_centre;
  vec2 clip_half_size;
  float clip_radius;
  int bitmap_width;
  int bitmap_height;
};
