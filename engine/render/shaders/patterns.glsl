// Patterns averaged over the pixel, whose `width` is given in their own units, so none shimmers.

// The share of the pixel that lies between `low` and `high`.
float between(float x, float low, float high, float width) {
  return saturate((min(x + 0.5 * width, high) - max(x - 0.5 * width, low)) / width);
}

// The same, repeated in every unit. Both ends are from 0 to 1.
vec2 stripes(vec2 x, vec2 low, vec2 high, vec2 width) {
  vec2 from = fract(x) - 0.5 * width;
  vec2 to = from + width;
  return ((floor(to) - floor(from)) * (high - low) + clamp(fract(to), low, high) -
          clamp(fract(from), low, high)) / width;
}

float stripes(float x, float low, float high, float width) {
  return stripes(vec2(x), vec2(low), vec2(high), vec2(width)).x;
}

// A rectangle in every unit square: left, bottom, right and top.
float rectangles(vec2 x, vec4 sides, vec2 width) {
  vec2 inside = stripes(x, sides.xy, sides.zw, width);
  return inside.x * inside.y;
}

// 1 while the pixel is small beside a unit square, and 0 once squares cannot be told apart.
float resolved(vec2 width) { return 1.0 - smoothstep(0.35, 1.0, max(width.x, width.y)); }

// Four numbers from 0 to 1 for a square of a grid.
vec4 random4(ivec2 square, uint seed) {
  uint bits = uint(square.x) * 0x9E3779B1u + uint(square.y) * 0x85EBCA77u + seed * 0xC2B2AE3Du + 1u;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
  bits = (bits ^ bits >> 13) * 0x297A2D39u;
  return unpackUnorm4x8(bits ^ bits >> 16);
}

// Four patterns from -1 to 1, with features an eighth of `period` wide. That must be a power of two
// up to 4096, or the pattern jumps when the eye's position wraps.
vec4 noise(vec2 metres, float period) { return texture(noise_texture, metres / period) * 2.0 - 1.0; }
