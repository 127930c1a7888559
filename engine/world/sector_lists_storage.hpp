// How `SectorLists` keeps its things. Only its own source files include this.
#pragma once

#include <entt/container/dense_map.hpp>

#include <array>
#include <limits>
#include <utility>
#include <vector>

#include "world/sector_lists.hpp"

namespace sprawl {

struct SectorLists::Lists {
  static constexpr std::uint32_t lanes = 4;
  /// A radius that fails every comparison, so that scans pass the lane over.
  static constexpr float unscanned = std::numeric_limits<float>::quiet_NaN();
  /// Metres from its centre. A thing that reaches further is tested by every query.
  static constexpr float widest_reach = sector_size / 2.0F;

  /// The bounding spheres of four things, in one cache line: a move writes to it once, and a query
  /// tests it in one step. Centres are relative to the sector's corner.
  struct alignas(64) Block {
    std::array<float, lanes> x{};
    std::array<float, lanes> y{};
    std::array<float, lanes> z{};
    std::array<float, lanes> radius{unscanned, unscanned, unscanned, unscanned};
  };

  /// The things of one kind in one sector.
  struct alignas(64) List {
    Sector sector;
    Kind kind = Kind::object;
    std::vector<Block> blocks;
    std::vector<Listing> listings;

    [[nodiscard]] Vec3 centre(std::uint32_t row) const {
      const Block& block = blocks[row / lanes];
      return {block.x[row % lanes], block.y[row % lanes], block.z[row % lanes]};
    }
    void set_centre(std::uint32_t row, const Vec3& centre) {
      Block& block = blocks[row / lanes];
      block.x[row % lanes] = centre.x;
      block.y[row % lanes] = centre.y;
      block.z[row % lanes] = centre.z;
    }
    float& radius(std::uint32_t row) { return blocks[row / lanes].radius[row % lanes]; }
  };

  static constexpr std::uint32_t no_list = ~0U;

  struct Place {
    std::uint32_t list = no_list;
    std::uint32_t row = 0;
  };

  struct Details {
    Vec3 half_size{};
    StableId id = 0;
    Entity entity = no_entity;
  };

  struct SectorHash {
    std::size_t operator()(Sector sector) const {
      // Neighbours never collide, and stay near each other in the table.
      return static_cast<std::size_t>(sector.x) + static_cast<std::size_t>(sector.z) * 0x9E3779B1U;
    }
  };

  /// All the things of one kind.
  struct Layer {
    entt::dense_map<Sector, std::uint32_t, SectorHash> lists;
    std::vector<Listing> wide;  ///< Those beyond `widest_reach`.
    float reach = 0.0F;         ///< At least as far as any other reaches from its centre.
  };

  /// Of the sector, relative to the origin.
  [[nodiscard]] Vec3 corner(Sector sector) const {
    return Vec3(sector.x - origin.x, 0, sector.z - origin.z) * float{sector_size};
  }
  /// Coordinates beyond any world are held to its edge.
  [[nodiscard]] static std::int32_t sectors_in(float metres) {
    constexpr float farthest = 1 << 28;
    return static_cast<std::int32_t>(
        std::floor(std::min(farthest, std::max(-farthest, metres / sector_size))));
  }
  [[nodiscard]] Sector sector_at(const Vec3& point) const {
    return {origin.x + sectors_in(point.x), origin.z + sectors_in(point.z)};
  }
  [[nodiscard]] Box bounds(Listing listing) const {
    const Place place = places[std::to_underlying(listing)];
    const List& list = lists[place.list];
    const Vec3 centre = corner(list.sector) + list.centre(place.row);
    const Vec3& half_size = details[std::to_underlying(listing)].half_size;
    return {centre - half_size, centre + half_size};
  }

  [[nodiscard]] Place place_of(Listing listing) const;
  void link(Listing listing, Kind kind, const Vec3& centre, float radius);
  /// Returns the radius that it had.
  float unlink(Listing listing);
  /// Takes the thing's size into account, and returns the radius to scan it with.
  float admit(Listing listing, Kind kind, const Box& box);

  Sector origin;
  std::array<Layer, kind_count> layers;
  std::vector<List> lists;
  std::vector<std::uint32_t> free_lists;
  std::vector<Place> places;     ///< By listing.
  std::vector<Details> details;  ///< By listing.
  std::vector<Listing> free_listings;
};

}  // namespace sprawl
