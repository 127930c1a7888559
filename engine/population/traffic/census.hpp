// Keeps the lanes loaded round the players, and as many cars on them as their districts want. It
// adds and removes cars only where no player can see.
#pragma once

#include "population/traffic/stage.hpp"

namespace sprawl::traffic {

class Census {
 public:
  Census(Scene& scene, Flow& flow, Stage& stage, TileRange tiles, std::uint64_t seed)
      : scene_(scene), flow_(flow), stage_(stage), tiles_(tiles), random_(seed) {}

  /// Sees to a share of the blocks. `at_once` is for a player who has only just arrived: it sees to
  /// all, and fills the empty ones even in plain view. With a `radius` of zero, nothing stays.
  void update(double radius, bool at_once);

 private:
  void load_tiles(double radius, bool at_once);
  void unload_tiles(double radius);
  void visit(Block& block, double radius, bool at_once);
  void add_car(Block& block, bool in_any_view);
  [[nodiscard]] bool is_hidden(const DVec3& place, const Model& model) const;

  Scene& scene_;
  Flow& flow_;
  Stage& stage_;
  TileRange tiles_;
  Random random_;
  double wanted_ = 0.0;   ///< Cars, over all blocks.
  std::size_t next_ = 0;  ///< The block to visit, counting through the tiles.
};

}  // namespace sprawl::traffic
