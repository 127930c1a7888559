#include "population/kerbside/walkers.hpp"

#include <algorithm>

#include "population/districts.hpp"
#include "scene/foreign.hpp"
#include "scene/scene.hpp"

namespace sprawl::kerbside {
namespace {

struct WalkerSettings {
  float busiest = 0.11F;  ///< People on a metre of pavement, downtown by day.
  // Metres a second.
  float slowest = 1.1F;
  float fastest = 1.6F;
  float crossing_weight = 0.6F;  ///< Against that of a pavement, as the next way.
  double meeting = 3.5;          ///< Metres between the ends of two ways that join.
  // The share of a sector's surplus or lack that is mended at a time.
  float mending = 0.3F;
  float trimming = 0.02F;  ///< Where chance alone would explain it.
  double company = 60.0;   ///< Metres from a player within which nobody comes or goes, even unseen.
  float height = 1.8F;     ///< Metres.
};
constexpr WalkerSettings settings;

bool starts_near(const Way& way, const DVec3& point) {
  return glm::distance(way.end(false), point) <= glm::distance(way.end(true), point);
}

int rounded_by_chance(float number, Random& random) {
  return static_cast<int>(number + random.unit());
}

Walker somewhere_in(NearTile& tile, const Quarter& quarter, Random& random, std::uint64_t tick) {
  float metres = random.unit() * quarter.metres;
  const Walkway* way = nullptr;
  for (const std::uint32_t index : quarter.pavements) {
    way = &tile.walkways[index];
    if (metres <= way->length) {
      break;
    }
    metres -= way->length;
  }
  return new_walker(random.next() | 1U, {&tile, way}, metres, tick);
}

/// How many to add, or if negative, to remove.
int change_in(const Quarter& quarter, bool at_once, Random& random) {
  const float wanted = quarter.density * quarter.metres;
  const float lack = wanted - static_cast<float>(quarter.people);
  float share = std::abs(lack) > 1.5F * std::sqrt(wanted) ? settings.mending : settings.trimming;
  share = at_once || wanted == 0.0F ? 1.0F : share;
  return rounded_by_chance(std::abs(lack) * share, random) * (lack < 0.0F ? -1 : 1);
}

}  // namespace

WayPlace Walker::place(float metres) const {
  WayPlace found = way.at(along + sense() * metres);
  found.direction *= sense();
  return found;
}

DVec3 Walker::position(float metres) const {
  const WayPlace middle = place(metres);
  const float side = Random(id).between(-0.15F, 0.95F);  // Most keep to the right.
  return middle.position + DVec3(at_height(right_of(middle.direction) * side * middle.room, 0.0F));
}

void Walker::turn_onto(const Way& next) {
  forward = starts_near(next, way.end(forward));
  along = forward ? 0.0F : next->length;
  way = next;
}

Walker new_walker(StableId id, const Way& way, float along, std::uint64_t tick) {
  Random random(hash_text("walker", id));
  return {.id = id,
          .way = way,
          .along = std::min(along, way->length),
          .pace = random.between(settings.slowest, settings.fastest),
          .stepped = static_cast<std::uint32_t>(tick),
          .forward = random.chance(0.5F)};
}

Way choose_way(const Streets& streets, Walker& walker, const DVec3* threat) {
  const DVec3 here = walker.way.end(walker.forward);
  const DVec3 start = walker.way.end(!walker.forward);
  Random random = walker.draw();
  Way chosen;
  double best = 0.0;
  for (const LaneId id : run_of(walker.way.tile->links, walker.way->next)) {
    const Way next = streets.way(id);
    if (!next) {
      continue;
    }
    const bool onward = starts_near(next, here);
    const double gap = glm::distance(next.end(!onward), here);
    if (gap > settings.meeting || gap > glm::distance(next.end(!onward), start) + 0.01) {
      continue;  // It joins the other end.
    }
    // The greatest of weights over exponential variates is a draw in proportion to the weights.
    const float weight = (next->kind == WalkwayKind::pavement ? 1.0F : settings.crossing_weight) *
                         (next.quarter().density + 0.05F * settings.busiest);
    const double score = threat != nullptr ? glm::distance(next.end(onward), *threat)
                                           : weight / -std::log(random.between(1e-6F, 0.999F));
    if (score > best) {
      best = score;
      chosen = next;
    }
  }
  return chosen;
}

void stride(const Streets& streets, Walker& walker, std::uint64_t tick) {
  constexpr int most_turns = 4;
  const auto now = static_cast<std::uint32_t>(tick);
  float metres =
      walker.pace * tick_seconds * static_cast<float>(now - std::exchange(walker.stepped, now));
  for (int turns = 0; metres > walker.ahead() && turns < most_turns; ++turns) {
    metres -= walker.ahead();
    if (const Way next = choose_way(streets, walker)) {
      walker.turn_onto(next);
    } else {
      walker.along = walker.forward ? walker.way->length : 0.0F;
      walker.forward = !walker.forward;
    }
  }
  walker.along += walker.sense() * std::min(metres, walker.ahead());
}

void balance(const Scene& scene, const Streets& streets, Districts& districts, float sight,
             std::vector<Walker>& walkers) {
  const std::uint64_t tick = scene.clock().ticks;
  const auto is_unnoticed = [&](const Walker& walker) {
    const DVec3 foot = walker.place().position;
    const double distance = distance_to_players(scene, foot);
    return distance > sight ||
           (distance > settings.company && !in_plain_view(scene, foot, settings.height, sight));
  };
  for (const Walker& walker : walkers) {
    ++walker.way.quarter().people;
  }
  for (const auto& [place, tile] : streets.tiles()) {
    Random random(hash_pair(tile->salt ^ salt_of_territory(scene), tick));
    const bool at_once = !std::exchange(tile->peopled, true);
    for (int index = 0; index < sectors_per_tile; ++index) {
      Quarter& quarter = tile->quarters[index];
      quarter.density =
          settings.busiest * districts.at(sector_in_tile(place, index).area().centre()).pedestrians;
      const int change = change_in(quarter, at_once, random);
      quarter.leaving = std::max(-change, 0);
      for (int count = 0; count < change; ++count) {
        const Walker walker = somewhere_in(*tile, quarter, random, tick);
        if (at_once || is_unnoticed(walker)) {
          walkers.push_back(walker);
          ++quarter.people;
        }
      }
    }
  }
  std::erase_if(walkers, [&](const Walker& walker) {
    int& leaving = walker.way.quarter().leaving;
    return std::exchange(leaving, std::max(leaving - 1, 0)) > 0;
  });
}

}  // namespace sprawl::kerbside
