// The walkways and parking places round the players, held tile by tile, so that memory does not
// grow with the map. Positions are in world metres.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "assets/loader.hpp"
#include "core/error.hpp"
#include "scene/players.hpp"
#include "world/street_tile.hpp"

namespace sprawl {
class CookedWorld;
class Scene;
}  // namespace sprawl

namespace sprawl::kerbside {

/// The pavements of a sector, and how many walk on them.
struct Quarter {
  std::vector<std::uint32_t> pavements;
  float metres = 0.0F;
  float density = 0.0F;  ///< The people that it should have on a metre.
  int people = 0;
  int leaving = 0;
};

struct NearTile : StreetTile {
  Tile tile;
  std::uint64_t salt = 0;  ///< Differs each time that it is loaded, and so do the ids made from it.
  std::array<Quarter, sectors_per_tile> quarters;
  bool peopled = false;

  [[nodiscard]] DVec3 to_world(const Vec3& local) const {
    return at_height(tile.corner(), 0.0) + DVec3(local);
  }
};

struct WayPlace {
  DVec3 position{};
  Vec2 direction{};   ///< From the start towards the end.
  float room = 0.0F;  ///< Metres to either side.
};

/// A walkway of a tile that is held, or none.
struct Way {
  NearTile* tile = nullptr;
  const Walkway* walkway = nullptr;

  explicit operator bool() const { return walkway != nullptr; }
  const Walkway* operator->() const { return walkway; }
  [[nodiscard]] LaneId id() const { return {tile->tile, walkway->key}; }
  [[nodiscard]] Quarter& quarter() const { return tile->quarters[walkway->sector]; }
  [[nodiscard]] std::span<const WalkPoint> points() const {
    return run_of(tile->points, walkway->points);
  }
  [[nodiscard]] DVec3 end(bool last) const {
    return tile->to_world((last ? points().back() : points().front()).position);
  }
  /// `along` is clamped to it.
  [[nodiscard]] WayPlace at(float along) const;
  /// How far along it is nearest to `point`, within about `window` metres of `guess`.
  [[nodiscard]] float locate(const DVec3& point, float guess, float window) const;
};

/// A resource, brought up to date at the end of the `input` phase.
class Streets {
 public:
  /// With no world, it holds nothing.
  Streets(std::shared_ptr<const CookedWorld> world, std::uint64_t seed)
      : world_(std::move(world)), seed_(seed) {}

  /// Holds the tiles within `radius` metres of a player, or none if that is zero.
  void update(Scene& scene, double radius);

  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] const std::shared_ptr<const CookedWorld>& world() const { return world_; }
  [[nodiscard]] Loader& loader();
  [[nodiscard]] const std::map<Tile, std::unique_ptr<NearTile>>& tiles() const { return tiles_; }
  /// Those that the last update let go. They last until the next.
  [[nodiscard]] std::span<const std::unique_ptr<NearTile>> dropped() const { return dropped_; }
  /// Null unless it is held.
  [[nodiscard]] NearTile* find(Tile tile) const;
  [[nodiscard]] Way way(LaneId id) const;
  /// The nearest pavement within `radius` metres, and how far along it.
  [[nodiscard]] std::optional<std::pair<Way, float>> nearest_pavement(const DVec3& point,
                                                                      double radius) const;

  /// Whether a player has just joined or been moved far, and has not seen the place yet.
  [[nodiscard]] bool has_newcomer() const { return has_newcomer_; }
  /// Whether a thing that high could come into being unnoticed by those within `reach` metres.
  [[nodiscard]] bool may_appear(const Scene& scene, const DVec3& foot, float height,
                                float reach) const;

 private:
  struct Visitor {
    DVec3 focus{};
    int ticks_new = 0;  ///< Left.
  };

  void note_visitors(const Scene& scene);
  void request(Tile tile);

  std::shared_ptr<const CookedWorld> world_;
  std::uint64_t seed_;
  std::map<PlayerId, Visitor> visitors_;
  bool has_newcomer_ = false;
  std::map<Tile, std::unique_ptr<NearTile>> tiles_;
  std::map<Tile, std::future<std::unique_ptr<NearTile>>> loading_;
  std::vector<std::unique_ptr<NearTile>> dropped_;
  std::optional<Loader> loader_;  ///< Last, so that it stops first. Started on first use.
};

/// Metres, seen from above; infinite if there is no player.
[[nodiscard]] double distance_to_players(const Scene& scene, const DVec3& point);

}  // namespace sprawl::kerbside
