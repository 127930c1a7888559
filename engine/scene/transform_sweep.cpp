// `Transforms::update`. Packed trees are composed side by side. The other moved subtrees are walked
// a few at a time, and composed level by level, eight nodes to a SIMD batch.
#include <algorithm>
#include <bit>
#include <span>

#include "core/jobs.hpp"
#include "scene/pose_lanes.hpp"
#include "scene/transforms.hpp"

namespace sprawl {
namespace {

constexpr std::size_t subtrees_per_walk = 16;  ///< Few enough for their poses to stay in cache.
constexpr std::size_t subtrees_per_job = 1024;
/// With this many, the first poses written would have left the cache before anyone read them.
constexpr std::size_t subtrees_worth_streaming = 16384;

struct Link {
  std::uint32_t node;
  std::uint32_t parent;
};

/// No node of `level` may be the parent of another.
[[gnu::flatten]] void compose_level(std::span<const Link> level, const Pose* locals, Pose* worlds) {
  std::size_t done = 0;
  for (; done + lanes::count <= level.size(); done += lanes::count) {
    const Link* links = &level[done];
    const lanes::Poses composed =
        lanes::compose(lanes::gather([&](std::size_t lane) { return worlds + links[lane].parent; }),
                       lanes::gather([&](std::size_t lane) { return locals + links[lane].node; }));
    lanes::scatter(composed, [&](std::size_t lane) { return worlds + links[lane].node; });
  }
  for (const Link& link : level.subspan(done)) {
    worlds[link.node] = compose(worlds[link.parent], locals[link.node]);
  }
}

}  // namespace

/// One thread's share of an update. The subtrees that it is given are its own to write.
class Transforms::Sweep {
 public:
  Sweep(Transforms& transforms, Jobs& jobs, PackedTrees::Stores stores)
      : transforms_(transforms), jobs_(jobs), stores_(stores) {}

  /// Recomputes `tops` and all below them.
  void run(std::span<const std::uint32_t> tops) {
    if (tops.size() > subtrees_per_job) {
      share_out(tops);
      return;
    }
    std::vector<std::uint32_t> packed;
    std::vector<std::uint32_t> rest;
    packed.reserve(tops.size());
    transforms_.packed_.compose(tops, transforms_.locals_.data(), transforms_.worlds_.data(),
                                stores_, packed, rest);
    for (const std::uint32_t root : packed) {
      const std::uint32_t size = transforms_.packed_.size_at(root);
      for (auto bits = transforms_.watched_among(root, size); bits != 0; bits &= bits - 1) {
        moved.push_back(transforms_.entity_at(root + std::countr_zero(bits)));
      }
      recomputed += size;
    }
    for (std::size_t first = 0; first < rest.size(); first += subtrees_per_walk) {
      walk(std::span(rest).subspan(first, std::min(subtrees_per_walk, rest.size() - first)));
    }
  }

  std::vector<Entity> moved;
  std::size_t recomputed = 0;

 private:
  /// The shares depend only on the count, so neither does the order of `moved` on the threads.
  void share_out(std::span<const std::uint32_t> tops) {
    const std::size_t count = (tops.size() + subtrees_per_job - 1) / subtrees_per_job;
    std::vector<Sweep> shares(count, Sweep(transforms_, jobs_, stores_));
    jobs_.for_each(count, [&](std::size_t share) {
      const std::size_t first = tops.size() * share / count;
      // On the stack, so that threads share no cache line.
      Sweep sweep(transforms_, jobs_, stores_);
      sweep.run(tops.subspan(first, tops.size() * (share + 1) / count - first));
      shares[share].moved = std::move(sweep.moved);
      shares[share].recomputed = sweep.recomputed;
    });
    for (const Sweep& share : shares) {
      moved.insert(moved.end(), share.moved.begin(), share.moved.end());
      recomputed += share.recomputed;
    }
  }

  void walk(std::span<const std::uint32_t> tops) {
    const Node* nodes = transforms_.nodes_.data();
    const Pose* locals = transforms_.locals_.data();
    Pose* worlds = transforms_.worlds_.data();

    // Listing every level before composing any gives the prefetches time to arrive.
    std::size_t end = 0;
    for (const std::uint32_t top : tops) {
      links_[end++] = {top, nodes[top].parent};
    }
    level_ends_.assign(1, end);
    std::vector<std::uint32_t> wide_level;
    for (std::size_t begin = 0; begin < end;) {
      const std::size_t next_end = list_children(begin, end);
      if (next_end - end > 2 * subtrees_per_job) {
        for (const Link& link : std::span(links_).subspan(end, next_end - end)) {
          wide_level.push_back(link.node);
        }
        break;
      }
      begin = std::exchange(end, next_end);
      level_ends_.push_back(end);
    }

    for (const auto [node, parent] : std::span(links_).first(tops.size())) {
      worlds[node] = parent == no_node ? locals[node] : compose(worlds[parent], locals[node]);
    }
    for (std::size_t level = 1; level < level_ends_.size(); ++level) {
      compose_level({links_.data() + level_ends_[level - 1], links_.data() + level_ends_[level]},
                    locals, worlds);
    }
    recomputed += end;
    if (!wide_level.empty()) {
      run(wide_level);
    }
  }

  /// Notes the watched nodes among a run of `links_`, appends the run's children, and returns the
  /// new end.
  std::size_t list_children(std::size_t begin, std::size_t end) {
    const Node* nodes = transforms_.nodes_.data();
    const Pose* locals = transforms_.locals_.data();
    const Pose* worlds = transforms_.worlds_.data();
    Link* links = links_.data();
    std::size_t room = links_.size();
    std::size_t count = end;
    for (std::size_t index = begin; index < end; ++index) {
      const std::uint32_t parent = links[index].node;
      if (transforms_.watched_among(parent, 1) != 0) {
        moved.push_back(transforms_.entity_at(parent));
      }
      for (std::uint32_t child = nodes[parent].first_child; child != no_node;
           child = nodes[child].next_sibling) {
        if (count == room) [[unlikely]] {
          room *= 2;
          links_.resize(room);
          links = links_.data();
        }
        links[count++] = {child, parent};
        __builtin_prefetch(locals + child);
        __builtin_prefetch(worlds + child);
      }
    }
    return count;
  }

  Transforms& transforms_;
  Jobs& jobs_;
  PackedTrees::Stores stores_;
  std::vector<Link> links_ = std::vector<Link>(subtrees_per_walk);
  std::vector<std::size_t> level_ends_;
};

void Transforms::update(Jobs& jobs) {
  moved_.clear();
  recomputed_ = 0;
  if (due_.empty()) {
    return;
  }
  // A node under another that is due is recomputed with it.
  std::vector<std::uint32_t> tops;
  tops.reserve(due_.size());
  for (const std::uint32_t node : due_) {
    if (node == no_node) {
      continue;
    }
    std::uint32_t above = packed_.size_at(node) > 0 ? no_node : nodes_[node].parent;
    while (above != no_node && !is_due(above)) {
      above = nodes_[above].parent;
    }
    if (above == no_node) {
      tops.push_back(node);
    }
  }
  due_.clear();

  using enum PackedTrees::Stores;
  Sweep sweep(*this, jobs, tops.size() < subtrees_worth_streaming ? cached : streamed);
  sweep.run(tops);
  moved_ = std::move(sweep.moved);
  recomputed_ = sweep.recomputed;
}

}  // namespace sprawl
