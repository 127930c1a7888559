// The `query` workload: 100,000 movers over 8 x 8 km. A frame brings the index up to date with
// their new positions, and answers 10,000 queries of 20 m.
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/jobs.hpp"
#include "core/random.hpp"
#include "measure.hpp"
#include "scene/scene.hpp"
#include "world/sector_lists.hpp"

namespace sprawl::bench {
namespace {

constexpr float extent = 8000.0F;      ///< Metres.
constexpr float query_radius = 20.0F;  ///< Metres.
constexpr float top_speed = 20.0F;     ///< Metres a second, along each axis.

/// The peer: a fixed grid of sectors, each the head of a doubly linked list of 32-byte nodes.
class LinkedSectors {
 public:
  explicit LinkedSectors(std::span<const Vec3> positions) : nodes_(positions.size()) {
    for (std::size_t mover = 0; mover < positions.size(); ++mover) {
      nodes_[mover].position = positions[mover];
      link(nodes_[mover], sector_of(positions[mover]));
    }
  }

  void move(std::span<const Vec3> positions) {
    for (std::size_t mover = 0; mover < positions.size(); ++mover) {
      Node& node = nodes_[mover];
      node.position = positions[mover];
      if (const int sector = sector_of(node.position); sector != node.sector) {
        (node.previous ? node.previous->next : heads_[node.sector]) = node.next;
        if (node.next) {
          node.next->previous = node.previous;
        }
        link(node, sector);
      }
    }
  }

  void within_radius(const Vec3& centre, float radius, std::vector<std::uint32_t>& found) const {
    found.clear();
    for (int z = column_of(centre.z - radius); z <= column_of(centre.z + radius); ++z) {
      for (int x = column_of(centre.x - radius); x <= column_of(centre.x + radius); ++x) {
        for (const Node* node = heads_[z * side + x]; node; node = node->next) {
          const Vec3 gap = node->position - centre;
          if (glm::dot(gap, gap) <= radius * radius) {
            found.push_back(static_cast<std::uint32_t>(node - nodes_.data()));
          }
        }
      }
    }
  }

 private:
  static constexpr int side = 64;

  struct alignas(32) Node {
    Vec3 position{};
    int sector = 0;
    Node* previous = nullptr;
    Node* next = nullptr;
  };
  static_assert(sizeof(Node) == 32);

  static int column_of(float metres) {
    return std::clamp(static_cast<int>(metres / sector_size), 0, side - 1);
  }
  static int sector_of(const Vec3& point) { return column_of(point.z) * side + column_of(point.x); }

  void link(Node& node, int sector) {
    node.sector = sector;
    node.previous = nullptr;
    node.next = std::exchange(heads_[sector], &node);
    if (node.next) {
      node.next->previous = &node;
    }
  }

  std::vector<Node> nodes_;
  std::vector<Node*> heads_ = std::vector<Node*>(side * side);
};

/// Where the movers are, and where the queries are made, in any one frame.
class Crowd {
 public:
  explicit Crowd(const Trial& trial) : positions(trial.size(100'000)), centres(trial.size(10'000)) {
    Random random(2);
    for (std::size_t mover = 0; mover < positions.size(); ++mover) {
      starts_.push_back(anywhere(random));
      velocities_.push_back(
          Vec3{random.between(-top_speed, top_speed), 0.0F, random.between(-top_speed, top_speed)});
    }
    go_to(0);
  }

  void go_to(int frame) {
    for (std::size_t mover = 0; mover < positions.size(); ++mover) {
      positions[mover] =
          starts_[mover] + velocities_[mover] * (static_cast<float>(frame) * tick_seconds);
    }
    Random random(100 + frame);
    std::ranges::generate(centres, [&] { return anywhere(random); });
  }

  std::vector<Vec3> positions;
  std::vector<Vec3> centres;

 private:
  static Vec3 anywhere(Random& random) {
    return {random.between(0.0F, extent), random.between(0.0F, 2.0F), random.between(0.0F, extent)};
  }

  std::vector<Vec3> starts_;
  std::vector<Vec3> velocities_;
};

/// Gives each thread an equal share of the centres, and adds up what `ask` returns for them.
std::size_t share_out(Jobs& jobs, std::span<const Vec3> centres, const auto& ask) {
  const std::size_t shares = jobs.threads();
  std::vector<std::size_t> totals(shares);
  jobs.for_each(shares, [&](std::size_t share) {
    const std::size_t first = centres.size() * share / shares;
    totals[share] =
        ask(share, centres.subspan(first, centres.size() * (share + 1) / shares - first));
  });
  return std::ranges::fold_left(totals, std::size_t{0}, std::plus());
}

/// Makes a call for each centre, and returns how many things were found.
template <class Found>
std::size_t ask_singly(Jobs& jobs, std::span<const Vec3> centres, const auto& ask) {
  return share_out(jobs, centres, [&](std::size_t /*share*/, std::span<const Vec3> own) {
    std::vector<Found> found;
    std::size_t total = 0;
    for (const Vec3& centre : own) {
      ask(centre, found);
      total += found.size();
    }
    return total;
  });
}

Result<> compare(const SectorLists& lists, const LinkedSectors& peer,
                 std::span<const Vec3> centres) {
  Neighbours ours;
  lists.within_radius(centres, query_radius, Kind::pedestrian, ours);
  std::vector<std::uint32_t> theirs;
  const auto mover_of = [&](Listing listing) { return lists.thing(listing).id - 1; };
  for (std::size_t query = 0; query < centres.size(); ++query) {
    peer.within_radius(centres[query], query_radius, theirs);
    if (!std::ranges::is_permutation(ours.of(query) | std::views::transform(mover_of), theirs)) {
      return fail("the two sides find different movers round ({}, {})", centres[query].x,
                  centres[query].z);
    }
  }
  return {};
}

}  // namespace

Result<Costs> query(const Trial& trial) {
  Jobs jobs(trial.threads);
  Crowd crowd(trial);
  LinkedSectors peer(crowd.positions);
  Scene scene(jobs);
  SectorLists lists;
  std::vector<Listing> listings;
  for (const Vec3& position : crowd.positions) {
    const Entity entity = scene.create({.pose = {position}, .id = listings.size() + 1});
    listings.push_back(
        lists.add({Kind::pedestrian, {position, position}, scene.id_of(entity), entity}));
  }

  std::size_t our_total = 0;
  std::size_t peer_total = 0;
  std::vector<Neighbours> answers(jobs.threads());
  const auto ours_together = [&](int) {
    lists.move(listings, crowd.positions);
    our_total += share_out(jobs, crowd.centres, [&](std::size_t share, std::span<const Vec3> own) {
      lists.within_radius(own, query_radius, Kind::pedestrian, answers[share]);
      return answers[share].listings.size();
    });
  };
  const auto ours_singly = [&](int) {
    lists.move(listings, crowd.positions);
    our_total += ask_singly<Listing>(jobs, crowd.centres, [&](const Vec3& centre, auto& found) {
      lists.within_radius(centre, query_radius, Kind::pedestrian, found);
    });
  };
  const auto theirs = [&](int) {
    peer.move(crowd.positions);
    peer_total += ask_singly<std::uint32_t>(
        jobs, crowd.centres,
        [&](const Vec3& centre, auto& found) { peer.within_radius(centre, query_radius, found); });
  };
  const Race plan{.rounds = 10, .frames = 15, .prepare = [&](int frame) { crowd.go_to(frame); }};
  Costs costs = race(plan, ours_together, theirs);
  const Costs singly = race(plan, ours_singly, theirs);
  costs.note = fmt::format("{:.2f} with a call for each query", singly.peer / singly.ours);

  if (our_total != peer_total) {
    return fail("Sprawl found {} movers in all, and the peer {}", our_total, peer_total);
  }
  SPRAWL_TRY(compare(lists, peer, crowd.centres));
  return costs;
}

}  // namespace sprawl::bench
