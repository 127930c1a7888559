// Blends the ground's detailed layers, and hides that they tile.

// How the pixel lies on the ground.
struct Spot {
  vec3 world;  // Wrapped, like `frame.pattern_eye`.
  vec3 across;
  vec3 down;
  float footprint;  // Metres.
  float variety;    // Changes by about one in a few metres.
};

// All are about zero on average.
struct Relief {
  vec2 slope;
  float height;
  float tone;
};

// Each whole step of `variety` shifts the layer by chance, and the higher of two shifts shows, so
// that no two stretches match and none is blurred.
vec4 untiled(int layer, vec2 place, vec2 across, vec2 down, float variety) {
  const vec2 shift = vec2(0.7549, 0.5698);
  place += shading_level > 0 ? shift * floor(variety) : vec2(0.0);
  vec4 first = textureGrad(layer_image, vec3(place, layer), across, down);
  if (shading_level == 0) {
    return first * 2.0 - 1.0;
  }
  vec4 second = textureGrad(layer_image, vec3(place + shift, layer), across, down);
  return mix(first, second, smoothstep(0.3, 0.7, fract(variety) + 0.28 * clamp(2.0 * (second.z - first.z), -1.0, 1.0))) * 2.0 - 1.0;
}

Relief relief_of(int layer, mat2 pattern, Spot spot, float variety) {
  vec4 texel = untiled(layer, pattern * spot.world.xz, pattern * spot.across.xz, pattern * spot.down.xz, variety);
  return Relief(texel.xy * pattern / length(pattern[0]), texel.z, texel.w);
}

// Rock is laid on from the two sides and from above, so that cliffs do not stretch it. Returns how
// it tilts the normal, and its tone.
vec4 rock_relief(Spot spot, vec3 normal, float period, float variety) {
  vec3 shares = max(abs(normal) - 0.55 * max(max(abs(normal.x), normal.y), abs(normal.z)) * (shading_level == 0 ? 1.7 : 1.25), 0.0);
  shares /= shares.x + shares.y + shares.z;
  vec4 sum = vec4(0.0);
  for (int axis = 0; axis < 3; ++axis) {
    if (shares[axis] > 0.0) {
      mat2x3 plane = mat2x3(axis == 0 ? vec3(0, 0, 1) : vec3(1, 0, 0), axis == 1 ? vec3(0, 0, 1) : vec3(0, 1, 0));
      vec4 texel = untiled(layer_rock, spot.world * plane / period, spot.across * plane / period, spot.down * plane / period, variety);
      sum += shares[axis] * vec4(-(plane * texel.xy), texel.w);
    }
  }
  return sum;
}

// The soft layers, in the order of layers.glsl.
struct SoftGround {
  vec4 shares;
  mat4x3 colours;
};

int largest_of(vec4 values) {
  vec2 pairs = max(values.xz, values.yw);
  return pairs.x >= pairs.y ? (values.x >= values.y ? 0 : 1) : (values.z >= values.w ? 2 : 3);
}

// A layer's tone shifts its hue too: tips of grass are yellower, and stones greyer.
vec3 toned(int layer, vec3 colour, float tone) {
  vec3 contrast = layer == layer_grass ? vec3(1.25, 1.0, 0.8) : (layer == layer_soil ? vec3(0.7, 0.8, 1.0) : (layer == layer_sand ? vec3(0.4) : vec3(1.4, 1.15, 0.8)));
  return colour * max(1.0 + contrast * tone, 0.2);
}

// Mixes the two strongest layers, of which the higher one shows. Returns the albedo, and adds to
// the slope.
vec3 blend_soft(SoftGround ground, Spot spot, inout vec2 slope) {
  const float gone = 0.25;  // The footprint at which no detail is left to see.
  vec3 plain = ground.colours * ground.shares;
  if (spot.footprint > gone) {
    return plain;
  }
  const ivec4 layers = ivec4(0, 1, 2, 3);
  int first = largest_of(ground.shares);
  mat2 pattern = turned(2, 1, 8);
  Relief relief = relief_of(first, pattern, spot, spot.variety);
  vec3 albedo = toned(first, plain, relief.tone);
  if (shading_level > 0) {
    vec4 others = ground.shares * vec4(notEqual(layers, ivec4(first)));
    int second = largest_of(others);
    albedo = toned(first, ground.colours[first], relief.tone);
    if (others[second] > 0.02) {
      Relief other = relief_of(second, pattern, spot, spot.variety);
      float share = others[second] / (others[second] + ground.shares[first]);
      float edge = 0.1 + 8.0 * spot.footprint;
      share = smoothstep(-edge, edge, 2.0 * share - 1.0 + 1.3 * (other.height - relief.height) * saturate(share * 5.0 - 0.1));
      albedo = mix(albedo, toned(second, ground.colours[second], other.tone), share);
      relief.slope = mix(relief.slope, other.slope, share);
    }
  }
  float seen = 1.0 - smoothstep(0.25 * gone, gone, spot.footprint);
  slope += relief.slope * seen;
  return mix(plain, albedo, seen);
}
