#include "scene/packed_trees.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "scene/pose_lanes.hpp"

namespace sprawl {
namespace {

constexpr std::size_t most_open_batches = 8;  ///< Shapes that are collected at once.
constexpr std::size_t batches_ahead = 2;      ///< How far prefetching runs.

/// Eight trees of one shape.
struct Batch {
  const std::uint32_t* roots;
  const std::uint8_t* parent_gaps;
  std::size_t size;
};

template <PackedTrees::Stores stores>
[[gnu::flatten]] void compose_batch(const Batch& batch, const std::uint32_t* upcoming,
                                    const Pose* locals, Pose* worlds) {
  constexpr bool streamed = stores == PackedTrees::Stores::streamed;
  const std::size_t size = batch.size;
  std::array<lanes::Poses, PackedTrees::largest> composed;
  std::array<lanes::Floats, PackedTrees::largest * lanes::count> staged;
  std::array<std::size_t, lanes::count> roots;
  std::copy_n(batch.roots, lanes::count, roots.begin());

  for (std::size_t member = 0; member < size; ++member) {
    // Spread through the arithmetic, so that memory is never idle.
    for (std::size_t lane = member % 2; lane < lanes::count; lane += 2) {
      const std::size_t node = upcoming[lane] + (member & ~1UL);
      __builtin_prefetch(locals + node, 0, 2);
      if constexpr (!streamed) {
        __builtin_prefetch(worlds + node, 0, 2);
      }
    }
    lanes::Poses poses =
        lanes::gather([&](std::size_t lane) { return locals + roots[lane] + member; });
    if (member > 0) {
      poses = lanes::compose(composed[member - batch.parent_gaps[member]], poses);
    }
    composed[member] = poses;
    if constexpr (streamed) {
      lanes::scatter(
          poses, [&](std::size_t lane) { return &staged[lane * PackedTrees::largest + member]; });
    } else {
      lanes::scatter(poses, [&](std::size_t lane) { return worlds + roots[lane] + member; });
    }
  }
  if constexpr (streamed) {
    for (std::size_t lane = 0; lane < lanes::count; ++lane) {
      for (std::size_t member = 0; member < size; ++member) {
        lanes::simd::Stream(staged[lane * PackedTrees::largest + member], lanes::floats,
                            reinterpret_cast<float*>(worlds + roots[lane] + member));
      }
    }
  }
}

}  // namespace

void PackedTrees::add_root(std::uint32_t node) {
  if (node >= sizes_.size()) {
    sizes_.resize(node + 1);
    parent_gaps_.resize(node + 1);
  }
  sizes_[node] = 1;
  parent_gaps_[node] = 0;
}

void PackedTrees::add_child(std::uint32_t node, std::uint32_t parent) {
  add_root(node);
  sizes_[node] = 0;
  const std::uint32_t root = root_of(parent);
  const std::uint32_t size = sizes_[root];
  if (size > 0 && size < largest && node == root + size) {
    ++sizes_[root];
    parent_gaps_[node] = node - parent;
  } else {
    unpack(root);
  }
}

void PackedTrees::unpack(std::uint32_t node) {
  const std::uint32_t root = root_of(node);
  std::fill_n(&parent_gaps_[root], std::exchange(sizes_[root], 0), 0);
}

std::uint32_t PackedTrees::root_of(std::uint32_t node) const {
  while (parent_gaps_[node] != 0) {
    node -= parent_gaps_[node];
  }
  return node;
}

void PackedTrees::sort_into_batches(std::span<const std::uint32_t> tops,
                                    std::vector<std::uint32_t>& batched,
                                    std::vector<std::uint32_t>& rest) const {
  struct Open {
    std::array<std::uint32_t, lanes::count> roots;
    std::size_t filled = 0;
  };
  std::array<Open, most_open_batches> open;
  for (const std::uint32_t top : tops) {
    const std::size_t size = sizes_[top];
    const auto takes_it = [&](const Open& batch) {
      return batch.filled == 0 ||
             (sizes_[batch.roots[0]] == size &&
              std::memcmp(&parent_gaps_[batch.roots[0]], &parent_gaps_[top], size) == 0);
    };
    const auto batch = size > 1 ? std::ranges::find_if(open, takes_it) : open.end();
    if (batch == open.end()) {
      rest.push_back(top);
      continue;
    }
    batch->roots[batch->filled++] = top;
    if (batch->filled == lanes::count) {
      batched.insert(batched.end(), batch->roots.begin(), batch->roots.end());
      batch->filled = 0;
    }
  }
  for (const Open& batch : open) {
    rest.insert(rest.end(), batch.roots.begin(), batch.roots.begin() + batch.filled);
  }
}

void PackedTrees::compose(std::span<const std::uint32_t> tops, const Pose* locals, Pose* worlds,
                          Stores stores, std::vector<std::uint32_t>& done,
                          std::vector<std::uint32_t>& rest) const {
  const std::size_t begin = done.size();
  sort_into_batches(tops, done, rest);
  for (std::size_t first = begin; first < done.size(); first += lanes::count) {
    const std::size_t ahead =
        std::min(first + batches_ahead * lanes::count, done.size() - lanes::count);
    const Batch batch{&done[first], &parent_gaps_[done[first]], sizes_[done[first]]};
    if (stores == Stores::streamed) {
      compose_batch<Stores::streamed>(batch, &done[ahead], locals, worlds);
    } else {
      compose_batch<Stores::cached>(batch, &done[ahead], locals, worlds);
    }
  }
  hwy::FlushStream();
}

}  // namespace sprawl
