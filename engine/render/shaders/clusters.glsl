// Walks the lights or decals that may reach a point. See clusters.hpp.
#ifndef CLUSTERS_GLSL
#define CLUSTERS_GLSL
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

const uint cluster_slices = 128;

// A mask for each slice, then for each tile. Its first word has a bit for each group of the others.
layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer ClusterMasks { uint at[]; };

struct Clusters {
  uvec2 items;  // An address.
  uvec2 masks;  // Likewise.
  ivec2 tiles;
  uint count;
  uint words;
  uint group_shift;
  float pixel;  // Its height, one metre ahead.
};

// Slices are a third of a metre thick at the eye, and 4% of their depth far away. The last has no end.
uint slice_at(float depth) { return uint(min(16.0 * log2(1.0 + max(depth, 0.0) / 8.0), cluster_slices - 1.0)); }

float slice_start(uint slice) { return 8.0 * (exp2(float(slice) / 16.0) - 1.0); }

// Where the mask starts for a place in the picture, given from 0 to 1.
uint tile_mask(Clusters clusters, vec2 place) {
  ivec2 tile = clamp(ivec2(place * vec2(clusters.tiles)), ivec2(0), clusters.tiles - 1);
  return (cluster_slices + tile.y * clusters.tiles.x + tile.x) * (clusters.words + 1);
}

struct ClusterWalk {
  uint tile;
  uint slice;
  uint groups;  // That are yet to be finished.
  uint word;    // The next to read.
  uint bits;    // That are left of the one before.
};

// There must be items. `position` is from the eye.
ClusterWalk walk_from(Clusters clusters, vec3 position) {
  float depth = dot(position, frame.ray_ahead);
  vec2 across = vec2(dot(position, frame.ray_right) / dot(frame.ray_right, frame.ray_right),
                     dot(position, frame.ray_down) / dot(frame.ray_down, frame.ray_down));
  uint tile = tile_mask(clusters, 0.5 + 0.5 * clamp(across / max(depth, 1e-4), -1.0, 1.0));
  uint slice = slice_at(depth) * (clusters.words + 1);
  ClusterMasks masks = ClusterMasks(clusters.masks);
  return ClusterWalk(tile, slice, masks.at[tile] & masks.at[slice], 0, 0);
}

// Gives the items in their order, and then false.
bool next_item(Clusters clusters, inout ClusterWalk walk, out uint item) {
  ClusterMasks masks = ClusterMasks(clusters.masks);
  while (walk.bits == 0 && walk.groups != 0) {
    uint group = findLSB(walk.groups);
    walk.word = max(walk.word, group << clusters.group_shift) + 1;
    walk.bits = masks.at[walk.tile + walk.word] & masks.at[walk.slice + walk.word];
    if (walk.word >> clusters.group_shift != group || walk.word == clusters.words) {
      walk.groups &= walk.groups - 1;
    }
  }
  item = (walk.word - 1) * 32 + findLSB(walk.bits);
  bool found = walk.bits != 0;
  walk.bits &= walk.bits - 1;
  return found;
}
#endif
