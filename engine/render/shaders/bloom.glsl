// One step between two levels of the bloom; see bloom_pass.cpp. The including shader names `source`.
// A texel holds the light that spreads, and the mean of the logarithm of all the light.

layout(push_constant) uniform Constants {
  ivec2 source_corner;
  ivec2 source_size;
  float opacity;
};

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 result;

// `offset` is in the source's texels.
vec4 source_at(vec2 within, vec2 offset) {
  vec2 texel = clamp(within * vec2(source_size) + offset, vec2(0.5), vec2(source_size) - 0.5);
  return textureLod(source, (vec2(source_corner) + texel) / vec2(textureSize(source, 0)), 0.0);
}

vec4 halved_or_spread() {
  const float wider_share = 0.62;  // Of a level's light, that it takes from the next.
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < 4; ++tap) {
    sum += source_at(place, (vec2(tap & 1, tap >> 1) * 2.0 - 1.0) * (opacity > 0.0 ? 0.6 : 0.9)) / 4.0;
  }
  return vec4(sum.rgb, opacity > 0.0 ? wider_share : sum.a);
}
