// `Transforms::update`: walks the moved subtrees a few at a time, and composes their poses level by
// level, eight nodes to a SIMD batch.
#include <hwy/highway.h>

#include <algorithm>
#include <span>

#include "core/jobs.hpp"
#include "scene/pose_lanes.hpp"
#include "scene/transforms.hpp"

namespace sprawl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

constexpr std::size_t lanes = 8;
constexpr std::size_t subtrees_per_walk = 16;  ///< Few enough for their poses to stay in cache.
constexpr std::size_t subtrees_per_job = 512;

constexpr simd::FixedTag<float, lanes> floats;
constexpr simd::FixedTag<float, lanes / 2> half_floats;
constexpr simd::FixedTag<double, lanes / 2> float_pairs;
using Floats = simd::Vec<decltype(floats)>;

struct Link {
  std::uint32_t node;
  std::uint32_t parent;
};

/// Transposes the two 4 x 4 matrices that lie side by side in four vectors.
HWY_INLINE void transpose(Floats& first, Floats& second, Floats& third, Floats& fourth) {
  const auto low_12 = simd::BitCast(float_pairs, simd::InterleaveLower(floats, first, second));
  const auto high_12 = simd::BitCast(float_pairs, simd::InterleaveUpper(floats, first, second));
  const auto low_34 = simd::BitCast(float_pairs, simd::InterleaveLower(floats, third, fourth));
  const auto high_34 = simd::BitCast(float_pairs, simd::InterleaveUpper(floats, third, fourth));
  first = simd::BitCast(floats, simd::InterleaveLower(float_pairs, low_12, low_34));
  second = simd::BitCast(floats, simd::InterleaveUpper(float_pairs, low_12, low_34));
  third = simd::BitCast(floats, simd::InterleaveLower(float_pairs, high_12, high_34));
  fourth = simd::BitCast(floats, simd::InterleaveUpper(float_pairs, high_12, high_34));
}

/// Loads the poses that `which` names in eight links.
HWY_INLINE PoseLanes<Floats> gather(const Pose* poses, const Link* links,
                                    std::uint32_t Link::* which) {
  const auto row = [&](std::size_t lane, std::size_t half) {
    const auto* low = reinterpret_cast<const float*>(poses + links[lane].*which);
    const auto* high = reinterpret_cast<const float*>(poses + links[lane + 4].*which);
    return simd::Combine(floats, simd::Load(half_floats, high + 4 * half),
                         simd::Load(half_floats, low + 4 * half));
  };
  PoseLanes<Floats> pose{row(0, 0), row(1, 0), row(2, 0), row(3, 0),
                         row(0, 1), row(1, 1), row(2, 1), row(3, 1)};
  transpose(pose.x, pose.y, pose.z, pose.i);
  transpose(pose.j, pose.k, pose.w, pose.scale);
  return pose;
}

HWY_INLINE void scatter(PoseLanes<Floats> pose, Pose* poses, const Link* links) {
  transpose(pose.x, pose.y, pose.z, pose.i);
  transpose(pose.j, pose.k, pose.w, pose.scale);
  const auto store = [&](std::size_t lane, Floats front, Floats back) {
    simd::Store(simd::ConcatLowerLower(floats, back, front), floats,
                reinterpret_cast<float*>(poses + links[lane].node));
    simd::Store(simd::ConcatUpperUpper(floats, back, front), floats,
                reinterpret_cast<float*>(poses + links[lane + 4].node));
  };
  store(0, pose.x, pose.j);
  store(1, pose.y, pose.k);
  store(2, pose.z, pose.w);
  store(3, pose.i, pose.scale);
}

/// No node of `level` may be the parent of another.
[[gnu::flatten]] void compose_level(std::span<const Link> level, const Pose* locals, Pose* worlds) {
  std::size_t done = 0;
  for (; done + lanes <= level.size(); done += lanes) {
    const Link* links = &level[done];
    scatter(compose_lanes(gather(worlds, links, &Link::parent), gather(locals, links, &Link::node)),
            worlds, links);
  }
  for (const Link& link : level.subspan(done)) {
    worlds[link.node] = compose(worlds[link.parent], locals[link.node]);
  }
}

}  // namespace

/// One thread's share of an update. The subtrees that it is given are its own to write.
class Transforms::Sweep {
 public:
  Sweep(Transforms& transforms, Jobs& jobs) : transforms_(transforms), jobs_(jobs) {}

  /// Recomputes `tops` and all below them.
  void run(std::span<const std::uint32_t> tops) {
    if (tops.size() > subtrees_per_job) {
      share_out(tops);
      return;
    }
    for (std::size_t first = 0; first < tops.size(); first += subtrees_per_walk) {
      walk(tops.subspan(first, std::min(subtrees_per_walk, tops.size() - first)));
    }
  }

  std::vector<Entity> moved;
  std::size_t recomputed = 0;

 private:
  /// The shares depend only on the count, so neither does the order of `moved` on the threads.
  void share_out(std::span<const std::uint32_t> tops) {
    const std::size_t count = (tops.size() + subtrees_per_job - 1) / subtrees_per_job;
    std::vector<Sweep> shares(count, Sweep(transforms_, jobs_));
    jobs_.for_each(count, [&](std::size_t share) {
      const std::size_t first = tops.size() * share / count;
      Sweep sweep(transforms_, jobs_);  // On the stack, so that threads share no cache line.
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
      if (next_end - end > 4 * subtrees_per_job) {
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
    run(wide_level);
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
      if (nodes[parent].watched) {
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
    std::uint32_t above = nodes_[node].parent;
    while (above != no_node && !is_due(above)) {
      above = nodes_[above].parent;
    }
    if (above == no_node) {
      tops.push_back(node);
    }
  }
  due_.clear();

  Sweep sweep(*this, jobs);
  sweep.run(tops);
  moved_ = std::move(sweep.moved);
  recomputed_ = sweep.recomputed;
}

}  // namespace sprawl
