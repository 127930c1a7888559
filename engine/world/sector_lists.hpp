// What is in each sector, in five lists, and the queries that search them. Only sectors that hold
// something take memory. Positions are relative to the origin, which is a sector's corner.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/hash.hpp"
#include "core/math.hpp"
#include "scene/entity.hpp"
#include "world/grid.hpp"

namespace sprawl {

/// Buildings are all fixed geometry. Dummies are triggers, lights and markers.
enum class Kind : std::uint8_t { building, object, vehicle, pedestrian, dummy };
inline constexpr int kind_count = 5;

/// A set, such as `Kind::vehicle | Kind::pedestrian`.
struct Kinds {
  std::uint32_t bits = 0;

  constexpr Kinds() = default;
  constexpr Kinds(Kind kind) : bits(1U << static_cast<unsigned>(kind)) {}
  [[nodiscard]] constexpr bool has(Kind kind) const { return (bits & Kinds(kind).bits) != 0; }
};

[[nodiscard]] constexpr Kinds operator|(Kinds first, Kinds second) {
  first.bits |= second.bits;
  return first;
}
[[nodiscard]] constexpr Kinds operator|(Kind first, Kind second) {
  return Kinds(first) | Kinds(second);
}
inline constexpr Kinds all_kinds =
    Kind::building | Kind::object | Kind::vehicle | Kind::pedestrian | Kind::dummy;

struct Thing {
  Kind kind = Kind::object;
  Box bounds;
  StableId id = 0;
  Entity entity = no_entity;  ///< Fixed geometry has none.
};

/// A thing's place in the lists. Small and dense, and reused once the thing is removed.
enum class Listing : std::uint32_t {};

struct ListedHit {
  Listing listing{};
  float distance = 0.0F;  ///< Metres to its bounds; zero if the ray starts inside them.
};

/// The answers to many queries. Keep it from call to call, so that its memory is reused.
struct Neighbours {
  struct Range {
    std::size_t end = 0;
    std::size_t count = 0;
  };
  std::vector<Listing> listings;
  std::vector<Range> ranges;  ///< Of `listings`, for each query.

  [[nodiscard]] std::span<const Listing> of(std::size_t query) const {
    return std::span(listings).first(ranges[query].end).last(ranges[query].count);
  }
};

/// A thing belongs to the sector of its centre, and is found from every sector that it overlaps.
/// Any number of threads may query, or one may change the lists.
class SectorLists {
 public:
  explicit SectorLists(Sector origin = {});
  SectorLists(SectorLists&&) noexcept;
  SectorLists& operator=(SectorLists&&) noexcept;
  ~SectorLists();

  Listing add(const Thing& thing);
  void remove(Listing listing);
  /// Moves the centre of its bounds.
  void move(Listing listing, const Vec3& centre) { move({&listing, 1}, {&centre, 1}); }
  /// The same for many, and faster.
  void move(std::span<const Listing> listings, std::span<const Vec3> centres);
  void set_bounds(Listing listing, const Box& bounds);
  /// Leaves everything where it is in the world, exactly. The cost is by sector, not by thing.
  void move_origin(Sector origin);

  [[nodiscard]] Thing thing(Listing listing) const;
  /// The same as `thing(listing).entity`, and quicker.
  [[nodiscard]] Entity entity(Listing listing) const;
  [[nodiscard]] Sector sector_of(Listing listing) const;
  /// Valid until the lists change.
  [[nodiscard]] std::span<const Listing> in_sector(Sector sector, Kind kind) const;
  [[nodiscard]] std::size_t size() const;
  /// How many lists hold anything.
  [[nodiscard]] std::size_t lists_in_use() const;

  // Each query replaces `found` with the things whose bounds it touches, once each. The same
  // changes give the same order.

  void within_radius(const Vec3& centre, float radius, Kinds kinds,
                     std::vector<Listing>& found) const;
  /// The same round each of many centres, and faster.
  void within_radius(std::span<const Vec3> centres, float radius, Kinds kinds,
                     Neighbours& found) const;
  void within_box(const Box& box, Kinds kinds, std::vector<Listing>& found) const;
  /// Nearest first.
  void along_ray(const Vec3& from, const Vec3& to, Kinds kinds,
                 std::vector<ListedHit>& found) const;

  struct Lists;

 private:
  std::unique_ptr<Lists> lists_;
};

}  // namespace sprawl
