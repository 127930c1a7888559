// The lanes round the players, joined by pointers, with what the traffic notes on each.
#pragma once

#include <map>
#include <unordered_map>

#include "population/traffic/signals.hpp"
#include "world/road_graph.hpp"

namespace sprawl::traffic {

struct Link;
struct Motorist;

inline constexpr float straight_on = 0.6F;  ///< Radians that still count as no turn.

/// Where a lane leads at best: onwards, to where a car can turn round, or to where it cannot.
enum class Outlook : std::uint8_t { open, blind, trap };

struct Crossing {
  LaneId id;
  Phasing walk;     ///< The phases in which people may step out.
  int holders = 0;  ///< Cars that have been let across.
  // Ticks.
  std::uint64_t wanted_until = 0;  ///< Someone waits at the kerb.
  std::uint64_t closed_until = 0;  ///< A car has waited long enough.
};

/// The road lanes whose middle lies in one sector.
struct Block {
  DVec2 centre{};
  Rect bounds;  ///< Of its junction lanes too.
  std::vector<Link*> roads;
  std::vector<Link*> turns;
  float busyness = 1.0F;  ///< Of its district, at the last census.
  float wanted = 0.0F;    ///< Cars, likewise.
  bool inhabited = false;
};

/// A lane for vehicles. Lengths are metres.
struct Link {
  /// The part that is too sharp for the speed limit.
  struct Bend {
    float from = 0.0F;
    float to = 0.0F;
    float speed = 0.0F;
  };

  /// A junction lane that crosses this one, or merges with it.
  struct Conflict {
    Link* link = nullptr;
    std::optional<float> parted;  ///< From where along that one they are apart; found when needed.
  };
  /// A car that has been let through.
  struct Holder {
    const Motorist* car = nullptr;
    double start = 0.0;  ///< Its odometer when its middle is at the lane's start.
  };

  LaneView lane;
  float length = 0.0F;
  bool in_junction = false;
  Bend bend;
  Rect bounds;
  Block* block = nullptr;
  std::vector<Link*> next;      ///< Those that are loaded.
  std::vector<Motorist*> cars;  ///< Whose middle is on it, the foremost first.
  Outlook outlook = Outlook::open;
  std::uint32_t outlook_edition = 0;
  bool pocket = false;
  std::uint32_t pocket_edition = 0;

  // On a road.
  float stop_line = 0.0F;
  float taken = 0.0F;        ///< By the cars that may come to rest on it.
  StableId promised_to = 0;  ///< A car that waits for room on it, and is to have the next.
  std::uint64_t promised_until = 0;
  Link* twin = nullptr;  ///< The nearest lane that runs the other way.

  // In a junction.
  std::vector<Conflict> conflicts;
  std::vector<Crossing*> crossings;
  Phasing lights;
  float setback = 1.0F;  ///< Of the stop line before it.
  float turn = 0.0F;     ///< Radians; positive towards the kerb.
  std::vector<Holder> holders;
  int claim = 0;  ///< The rank of a car that is about to ask for it.
  std::uint64_t claimed_until = 0;

  /// What a queue may fill, clear of the junction behind. Its first car needs no gap.
  [[nodiscard]] float room() const { return stop_line + 1.2F; }
};

struct StreetTile {
  std::vector<Link> links;    ///< Sorted by key.
  std::vector<Link*> border;  ///< Those that lead to another tile.
  std::map<StableId, Crossing> crossings;
  std::array<Block, sectors_per_tile> blocks;
};

struct LinkPlace {
  Link* link = nullptr;
  float along = 0.0F;
  float aside = 0.0F;  ///< Metres to the right.
};

/// The nearest place to `point`, seen from above.
[[nodiscard]] LinkPlace project(Link& link, const DVec3& point);

/// Gives the junction lanes of a tile their lights, if they are to have any.
void plan_signals(StreetTile& tile, RoadGraph& graph);

class Streets {
 public:
  explicit Streets(DrivingSide side) : kerb_side_(side == DrivingSide::right ? 1.0F : -1.0F) {}

  void load(Tile tile, RoadGraph& graph);
  /// No car may refer to its links any more.
  void unload(Tile tile);

  [[nodiscard]] std::map<Tile, StreetTile>& tiles() { return tiles_; }
  /// 1 where the kerb is on a driver's right, and otherwise -1.
  [[nodiscard]] float kerb_side() const { return kerb_side_; }
  /// These two are null for what is not loaded.
  [[nodiscard]] Link* find(LaneId id);
  [[nodiscard]] Crossing* crossing(LaneId id) const;
  /// Those whose bounds come within `radius` metres along both axes.
  [[nodiscard]] std::vector<Link*> near(const DVec2& centre, double radius) const;
  [[nodiscard]] Outlook outlook(Link& link);
  /// Whether only a few lanes can be reached from it, as where the map's edge has cut off the exit.
  [[nodiscard]] bool is_pocket(Link& link) const;

 private:
  void join(Link& link);
  void rejoin_round(Tile tile);

  float kerb_side_;
  std::map<Tile, StreetTile> tiles_;
  std::unordered_map<StableId, Crossing*> crossings_;
  std::uint32_t edition_ = 1;  ///< Counts the changes to `tiles_`.
};

}  // namespace sprawl::traffic
