// The workloads on a forest of 100,000 trees of ten nodes.
#include <algorithm>
#include <numeric>

#include "core/random.hpp"
#include "forest.hpp"
#include "measure.hpp"
#include "ogre_peer.hpp"

namespace sprawl::bench {
namespace {

constexpr std::size_t full_tree_count = 100'000;
constexpr float half_extent = 4000.0F;  ///< Metres.
constexpr float tolerance = 0.005F;     ///< Metres: some ten roundings at that extent.

Vec3 random_vector(Random& random, float extent) {
  return {random.between(-extent, extent), random.between(-1.0F, 1.0F),
          random.between(-extent, extent)};
}

std::vector<Pose> seeded_locals(const Trial& trial) {
  Random random(1);
  std::vector<Pose> locals(trial.size(full_tree_count) * nodes_per_tree);
  for (std::size_t node = 0; node < locals.size(); ++node) {
    locals[node] = {random_vector(random, node % nodes_per_tree == 0 ? half_extent : 3.0F),
                    glm::normalize(Quat{random.between(0.1F, 1.0F), random_vector(random, 1.0F)}),
                    random.between(0.8F, 1.25F)};
  }
  return locals;
}

/// New places for `count` different roots, in the order of the trees.
std::vector<RootMove> seeded_moves(std::size_t trees, std::size_t count, int frame) {
  Random random(100 + frame);
  std::vector<RootMove> moves;
  for (std::uint32_t tree = 0; moves.size() < count; ++tree) {
    if (random.below(trees - tree) < count - moves.size()) {
      moves.push_back({tree, random_vector(random, half_extent)});
    }
  }
  return moves;
}

Result<> compare(const Forest& ours, const Forest& peer, std::size_t nodes) {
  const Vec3 point(1.0F, 2.0F, 3.0F);  // Off every axis, so that rotation and scale count too.
  for (std::size_t node = 0; node < nodes; ++node) {
    const float apart = glm::distance(ours.to_world(node, point), peer.to_world(node, point));
    if (!(apart <= tolerance)) {
      return fail("the two sides put node {} {} m apart", node, apart);
    }
  }
  return {};
}

/// In each frame, a different `share` of the roots moves.
Result<Costs> race_forests(Forest& ours, Forest& peer, std::size_t nodes, double share,
                           int frames_a_round) {
  const std::size_t trees = nodes / nodes_per_tree;
  const auto count = static_cast<std::size_t>(static_cast<double>(trees) * share);
  std::vector<RootMove> moves;
  Costs costs = race(
      {.frames = frames_a_round,
       .prepare = [&](int frame) { moves = seeded_moves(trees, count, frame); }},
      [&](int) { ours.frame(moves); }, [&](int) { peer.frame(moves); });
  SPRAWL_TRY(compare(ours, peer, nodes));
  return costs;
}

/// The note gives the ratio off the fast path, as for trees that were put together piece by piece.
Result<Costs> race_entt(const Trial& trial, EnttMethod method, double share, int frames_a_round) {
  const std::vector<Pose> locals = seeded_locals(trial);
  const auto race_with = [&](Trees trees) {
    return race_forests(*sprawl_forest(locals, trial.threads, trees),
                        *entt_forest(locals, trial.threads, method), locals.size(), share,
                        frames_a_round);
  };
  Result<Costs> costs = race_with(Trees::bare);
  SPRAWL_TRY(costs);
  const Result<Costs> scattered = race_with(Trees::scattered);
  SPRAWL_TRY(scattered);
  costs->note = fmt::format("{:.2f} with no tree packed", scattered->peer / scattered->ours);
  return costs;
}

}  // namespace

Result<Costs> move_all_ogre(const Trial& trial) {
  const std::vector<Pose> locals = seeded_locals(trial);
  OgrePeer ogre;
  return race_forests(*sprawl_forest(locals, trial.threads),
                      *ogre_forest(locals, trial.threads, ogre), locals.size(), 1.0, 7);
}

Result<Costs> move_all_entt(const Trial& trial) {
  return race_entt(trial, EnttMethod::sweep_all, 1.0, 7);
}

Result<Costs> move_few(const Trial& trial) {
  return race_entt(trial, EnttMethod::dirty_tags, 0.01, 100);
}

Result<Costs> idle(const Trial& trial) {
  const std::vector<Pose> locals = seeded_locals(trial);
  OgrePeer ogre;
  return race_forests(*sprawl_forest(locals, trial.threads, Trees::drawn),
                      *ogre_forest(locals, trial.threads, ogre), locals.size(), 0.0, 5);
}

Result<Costs> node_memory(const Trial& trial) {
  const std::vector<Pose> locals = seeded_locals(trial);
  const std::size_t trees = locals.size() / nodes_per_tree;
  const std::vector<RootMove> moves = seeded_moves(trees, trees, 0);
  const auto nodes = static_cast<double>(locals.size());
  OgrePeer ogre;

  // Each side moves every root once, so that what it keeps for moving counts too.
  const double at_first = resident_bytes();
  const std::unique_ptr<Forest> ours = sprawl_forest(locals, trial.threads);
  ours->frame(moves);
  const double with_ours = resident_bytes();
  const std::unique_ptr<Forest> peer = ogre_forest(locals, trial.threads, ogre);
  peer->frame(moves);
  const double with_both = resident_bytes();

  SPRAWL_TRY(compare(*ours, *peer, locals.size()));
  // The benchmark's own pointer to each of the peer's nodes is not the peer's cost.
  return Costs{(with_ours - at_first) / nodes, (with_both - with_ours) / nodes - sizeof(void*)};
}

}  // namespace sprawl::bench
