// Works out one word of one mask of clusters.glsl.
#version 460
#include "frame.glsl"
#include "clusters.glsl"

layout(local_size_x = 64) in;

struct Volume {
  vec3 position;
  float radius;
  vec3 direction;
  float cosine;
};

layout(buffer_reference, scalar) readonly buffer Volumes { Volume at[]; };
layout(buffer_reference, scalar) buffer WrittenMasks { uint at[]; };
layout(push_constant, scalar) uniform Constants { Clusters clusters; };

// The farthest that it reaches along a unit vector, measured from the eye.
float reach_along(Volume volume, vec3 way) {
  float along = dot(way, volume.direction);
  float at_rim = along * volume.cosine + sqrt(max((1.0 - along * along) * (1.0 - volume.cosine * volume.cosine), 0.0));
  return dot(way, volume.position) + volume.radius * (along >= volume.cosine ? 1.0 : max(at_rim, 0.0));
}

uint slice_word(uint slice, uint first, uint count) {
  float near = slice_start(slice) * 0.999;
  float far = slice == cluster_slices - 1 ? 1e30 : slice_start(slice + 1) * 1.001;
  uint bits = 0;
  for (uint bit = 0; bit < count; ++bit) {
    Volume volume = Volumes(clusters.items).at[first + bit];
    if (reach_along(volume, frame.ray_ahead) >= near && -reach_along(volume, -frame.ray_ahead) <= far) {
      bits |= 1u << bit;
    }
  }
  return bits;
}

// The tile's sides bound a cone well, and a cone round the tile bounds a ball well.
uint tile_word(uint tile, uint first, uint count) {
  vec2 low = vec2(tile % clusters.tiles.x, tile / clusters.tiles.x) / vec2(clusters.tiles);
  vec2 high = low + 1.0 / vec2(clusters.tiles);
  vec3 middle = ray_through((low + high) / 2.0);
  float spread = distance(middle, ray_through(low)) / length(middle) * 1.1;
  middle = normalize(middle);
  vec3 left = normalize(cross(frame.ray_down, ray_through(low)));
  vec3 right = normalize(cross(ray_through(high), frame.ray_down));
  vec3 top = normalize(cross(ray_through(low), frame.ray_right));
  vec3 bottom = normalize(cross(frame.ray_right, ray_through(high)));
  uint bits = 0;
  for (uint bit = 0; bit < count; ++bit) {
    Volume volume = Volumes(clusters.items).at[first + bit];
    float ahead = dot(volume.position, middle);
    float aside = distance(volume.position, middle * ahead);
    if (aside <= volume.radius + spread * max(ahead + volume.radius, 0.0) &&
        min(min(reach_along(volume, left), reach_along(volume, right)),
            min(reach_along(volume, top), reach_along(volume, bottom))) >= 0.0) {
      bits |= 1u << bit;
    }
  }
  return bits;
}

void main() {
  uint mask = gl_GlobalInvocationID.x;
  uint word = gl_WorkGroupID.y;
  if (mask >= cluster_slices + clusters.tiles.x * clusters.tiles.y) {
    return;
  }
  uint first = word * 32;
  uint count = min(clusters.count - first, 32);
  uint bits = mask < cluster_slices ? slice_word(mask, first, count) : tile_word(mask - cluster_slices, first, count);
  if (bits != 0) {
    WrittenMasks masks = WrittenMasks(clusters.masks);
    uint start = mask * (clusters.words + 1);
    masks.at[start + 1 + word] = bits;
    atomicOr(masks.at[start], 1u << (word >> clusters.group_shift));
  }
}
