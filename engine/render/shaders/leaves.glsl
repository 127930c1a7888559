// Reads the sprays that leaf_sprays.vert paints: four by two, in the order of `Spray`.
layout(binding = 41) uniform sampler2D leaf_sprays;

struct Leaf {
  float cover;
  float shade;  // Multiplies the colour.
  vec2 tilt;    // Of its normal.
};

// The level of the sprays at which a texel is as large as this pixel of a card.
float spray_level(vec2 uv) {
  vec2 right = dFdx(uv);
  vec2 down = dFdy(uv);
  return clamp(0.5 * log2(max(dot(right, right), dot(down, down))) + 6.6, 0.0, 4.0);
}

// A leaf is there where `cover` is above a half. Thin ones would melt away in the coarser levels.
Leaf leaf_at(uint spray, vec2 uv, float level) {
  vec2 corner = vec2((spray - 1) & 3, (spray - 1) >> 2);
  vec4 texel = textureLod(leaf_sprays, (corner + 0.5 + 0.5 * uv) / vec2(4.0, 2.0), level);
  vec3 straight = texel.rgb / max(texel.a, 0.01);
  return Leaf(texel.a * (1.0 + 0.08 * level), 1.4 * straight.r, straight.gb * 2.0 - 1.0);
}
