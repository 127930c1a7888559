// A pixel's radiance once the ambient occlusion, which is of half the size, has had its share.

// Of the four nearest, it prefers those at the pixel's own distance.
vec3 openness_at(ivec2 pixel) {
  float nearness = texelFetch(depth_image, pixel, 0).x / frame.nearest;
  ivec2 last = textureSize(occlusion_image, 0) - 1;
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < 4; ++tap) {
    vec4 other = texelFetch(occlusion_image, min((pixel + ivec2(tap & 1, tap >> 1)) / 2, last), 0);
    sum += vec4(other.rgb, 1.0) / (0.02 + abs(other.a * nearness - 1.0));
  }
  return sum.rgb / sum.a;
}

vec3 occluded_radiance(ivec2 pixel) {
  vec4 radiance = texelFetch(radiance_image, pixel, 0);
  bool occluded = textureSize(occlusion_image, 0).x > 1;
  return max(radiance.rgb, 0.0) * (occluded ? mix(vec3(1.0), openness_at(pixel), saturate(radiance.a)) : vec3(1.0));
}
