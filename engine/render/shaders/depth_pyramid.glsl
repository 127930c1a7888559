// The layout of the depth pyramid. Its levels follow each other in one buffer, the finest first and
// each in rows. Depth is reversed, so a block holds the least of its depths.
#extension GL_EXT_buffer_reference : require

const int finest_block = 4;  // Pixels along a side.

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Pyramid { float at[]; };

struct PyramidLevel {
  int first;
  ivec2 size;
};

PyramidLevel pyramid_level(ivec2 pixels, int level) {
  PyramidLevel found = PyramidLevel(0, (pixels + finest_block - 1) / finest_block);
  for (int finer = 0; finer < level; ++finer) {
    found = PyramidLevel(found.first + found.size.x * found.size.y, (found.size + 1) / 2);
  }
  return found;
}

// Whether all of a box, which is relative to the eye, is behind what the pyramid was made from.
bool behind_pyramid(Pyramid pyramid, ivec2 pixels, vec3 centre, vec3 half_size) {
  vec2 low = vec2(1e9);
  vec2 high = vec2(-1e9);
  float nearest = 1e9;
  for (int corner = 0; corner < 8; ++corner) {
    vec3 side = vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0;
    vec4 clip = frame.to_clip[0] * vec4(centre + half_size * side, 1.0);
    vec2 place = clip.xy / max(clip.w, frame.nearest);
    low = min(low, place);
    high = max(high, place);
    nearest = min(nearest, clip.w);
  }
  if (nearest <= frame.nearest) {
    return false;
  }
  vec2 last_pixel = vec2(pixels - 1);
  ivec2 first = ivec2(clamp((low * 0.5 + 0.5) * vec2(pixels), vec2(0), last_pixel)) / finest_block;
  ivec2 last = ivec2(clamp((high * 0.5 + 0.5) * vec2(pixels), vec2(0), last_pixel)) / finest_block;

  // The finest level at which it covers at most five blocks each way.
  int level = max(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0);
  PyramidLevel blocks = pyramid_level(pixels, level);
  float depth = frame.nearest / nearest;
  for (int y = first.y >> level; y <= last.y >> level; ++y) {
    for (int x = first.x >> level; x <= last.x >> level; ++x) {
      if (pyramid.at[blocks.first + y * blocks.size.x + x] <= depth * 1.001) {
        return false;
      }
    }
  }
  return true;
}
