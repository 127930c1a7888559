// Paints an `OverlayQuad`. Edges come from distances in pixels, which are negative inside.
#version 460
#extension GL_EXT_control_flow_attributes : require
#include "overlay.glsl"

layout(location = 0) in vec4 place;
layout(location = 1) flat in vec4 texels;
layout(location = 2) flat in vec3 form;
layout(location = 3) flat in uvec4 paint;
layout(location = 4) flat in vec2 half_size;
layout(location = 5) in vec4 shade;

layout(location = 0) out vec4 picture;

float coverage(float away) { return clamp(0.5 - away, 0.0, 1.0); }

vec4 times_alpha(vec4 colour) { return vec4(colour.rgb * colour.a, colour.a); }

float box_distance(vec2 point, vec2 reach, float radius) {
  vec2 beyond = abs(point) - reach + radius;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

float arc_distance(vec2 point) {
  vec2 folded = vec2(abs(point.x), -point.y);
  float radius = half_size.x - form.x;
  bool past_end = form.z * folded.x > form.y * folded.y;
  return (past_end ? distance(folded, form.yz * radius) : abs(length(folded) - radius)) - form.x;
}

float edge_distance(vec2 point, vec2 edge) {
  return distance(point, edge * clamp(dot(point, edge) / dot(edge, edge), 0.0, 1.0));
}

float arrow_distance(vec2 point) {
  vec2 from_wing = vec2(abs(point.x), point.y) - half_size;
  vec2 to_tip = -half_size * vec2(1, 2);
  vec2 to_notch = -vec2(half_size.x, form.x);
  bool inside = to_tip.x * from_wing.y < to_tip.y * from_wing.x &&
                to_notch.x * from_wing.y > to_notch.y * from_wing.x;
  float away = min(edge_distance(from_wing, to_tip), edge_distance(from_wing, to_notch));
  return inside ? -away : away;
}

vec4 fill_and_border(vec4 fill, float away) {
  float inner = coverage(away + form.y);
  vec4 border = times_alpha(unpackUnorm4x8(paint.y));
  return fill * inner + (border + fill * (1.0 - border.a)) * (coverage(away) - inner);
}

// It lies outside the box only, so that it does not show through a translucent one.
vec4 shadow(float box_away) {
  float away = box_distance(place.xy - vec2(0.0, form.z * shadow_drop), half_size, form.x);
  float depth = 1.0 - smoothstep(-form.z, form.z, away);
  return times_alpha(unpackUnorm4x8(paint.z)) * depth * (1.0 - coverage(box_away));
}

// Blending sRGB values thins light strokes on a dark ground, so their edges are strengthened.
float glyph_coverage(vec3 colour) {
  // Helper invocations lie outside the quad, and would read outside the bitmap.
  ivec2 texel = ivec2(clamp(place.zw, texels.xy, texels.zw - 0.5));
  int index = texel.y * bitmap_width + texel.x;
  float ink = float((bitmap.at[index >> 2] >> ((index & 3) * 8)) & 255u) / 255.0;
  return ink + ink * (1.0 - ink) * dot(colour, vec3(0.15, 0.3, 0.05));
}

vec4 texel_at(int column, int row) { return unpackUnorm4x8(bitmap.at[row * bitmap_width + column]); }

vec4 image_colour() {
  vec2 point = form.y > 0.0 ? floor(place.zw) : place.zw - 0.5;
  // A sprite takes nothing from the cells beside it, while a mosaic's bitmap has a rim for that.
  float rim = paint.w == shape_mosaic ? form.z : 0.0;
  vec2 last = max(floor(texels.zw) - 1.0, floor(texels.xy)) + rim;
  point = clamp(point, min(ceil(texels.xy) - rim, last), last);
  ivec2 low = ivec2(point);
  ivec2 high = ivec2(ceil(point));
  vec2 share = fract(point);
  return mix(mix(texel_at(low.x, low.y), texel_at(high.x, low.y), share.x),
             mix(texel_at(low.x, high.y), texel_at(high.x, high.y), share.x), share.y);
}

void main() {
  vec4 colour = paint.w == shape_triangle ? shade : unpackUnorm4x8(paint.x);
  vec4 result = times_alpha(colour);
  uint shape = paint.w;
  [[dont_flatten]] if (shape == shape_box) {
    float away = box_distance(place.xy, half_size, form.x);
    [[dont_flatten]] if (away > -form.y - 0.5) {
      result = fill_and_border(result, away) + (form.z > 0.0 ? shadow(away) : vec4(0.0));
    }
  } else [[dont_flatten]] if (shape == shape_glyph) {
    result *= glyph_coverage(colour.rgb);
  } else [[dont_flatten]] if (shape >= shape_image) {
    result *= image_colour();
    result *= shape == shape_image ? coverage(box_distance(place.xy, half_size, form.x)) : 1.0;
  } else if (shape == shape_arc) {
    result *= coverage(arc_distance(place.xy));
  } else {
    result = fill_and_border(result, arrow_distance(place.xy));
  }
  picture = vec4(result.rgb / max(result.a, 1e-6), result.a);
  [[dont_flatten]] if (clip_radius > 0.0) {
    picture.a *= coverage(box_distance(gl_FragCoord.xy - clip_centre, clip_half_size, clip_radius));
  }
}
