// The systems that keep a scene in step with the world round it: active sectors, the origin, the
// sector lists, and the edge of the ground.
#pragma once

#include "simulation/sector_stream.hpp"
#include "simulation/world_memory.hpp"

namespace sprawl {

class Scene;

struct WorldSettings {
  StreamSettings stream;
  /// Metres that a lone player may stray before the origin follows. With any other number of
  /// players, it stays where it is.
  float origin_reach = 512.0F;
  float edge_margin = 4.0F;    ///< Metres inside the world's edge at which bodies stop.
  float edge_braking = 20.0F;  ///< Metres a second squared, with which they are slowed for it.
};

/// Keeps an entity in the `SectorLists` from the end of the tick on.
struct Listed {
  Kind kind = Kind::object;
  Vec3 centre{};        ///< In the entity's space.
  float radius = 1.0F;  ///< Likewise. Its bounds hold this sphere, at the scale it then has.
  Listing listing{};    ///< Set when it is entered.
};

/// The resource that holds the active sectors.
struct ActiveSectors {
  ActiveSectors(TileRange tiles, SectorSource source, const WorldSettings& chosen)
      : settings(chosen), area(tiles.area()), stream(tiles, std::move(source), chosen.stream) {}

  WorldSettings settings;
  Rect area;
  SectorStream stream;
  std::map<Sector, std::vector<Listing>> listings;
  std::vector<SectorWaking> waking;  ///< Active, with entities still to come.
  Result<> status;  ///< The first failure to load a sector, after which nothing more is streamed.
};

/// Adds the `SectorLists` resource and the `Listed` component.
void add_sector_lists(Scene& scene, Sector origin);

/// Of the scene, its physics and its sector lists.
void move_origin(Scene& scene, Sector origin);

/// The scene needs `add_physics`, `add_sector_lists` and a `WorldMemory` first. The system
/// "streaming" comes before those named in `users`.
ActiveSectors& add_streaming(Scene& scene, TileRange tiles, SectorSource source,
                             const WorldSettings& settings, std::vector<std::string> users);

/// Between ticks: moves the origin if it is due, and waits for every sector round the players.
[[nodiscard]] Result<> settle_sectors(Scene& scene);

}  // namespace sprawl
