// How `SectorLists` keeps its things. Only its own source files include this.
#pragma once

#include <array>
#include <limits>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "world/sector_lists.hpp"
#include "world/sector_table.hpp"

namespace sprawl {

struct SectorLists::Lists {
  static constexpr std::uint32_t lanes = 4;
  /// Queries scan this many rows without a branch, so lists have blocks for a multiple of it.
  static constexpr std::uint32_t rows_per_step = 16;
  /// Metres by which scans err on the safe side, so that rounding never changes an answer.
  static constexpr float rounding_allowance = 0.02F;
  /// A radius that fails every comparison, so that scans pass the lane over.
  static constexpr float unscanned = std::numeric_limits<float>::quiet_NaN();
  /// Metres from its centre. A thing that reaches further is tested by every query.
  static constexpr float widest_reach = sector_size / 2.0F;

  static constexpr float farthest = 1 << 28;  ///< Sectors from the origin.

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
    Vec2 corner{};  ///< Relative to the origin.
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
    void fit_blocks() {
      blocks.resize((listings.size() + rows_per_step - 1) / rows_per_step *
                    (rows_per_step / lanes));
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
    Kind kind = Kind::object;
    StableId id = 0;
    Entity entity = no_entity;
  };

  /// A list, and a copy of where its arrays are, which saves a query one wait for memory.
  struct Entry {
    const Block* blocks = nullptr;
    const Listing* listings = nullptr;
    std::uint32_t rows = 0;
    std::uint32_t list = no_list;

    void refresh(const List& from) {
      blocks = from.blocks.data();
      listings = from.listings.data();
      rows = static_cast<std::uint32_t>(from.listings.size());
    }
  };

  /// All the things of one kind.
  struct Layer {
    SectorTable<Entry> lists;
    std::vector<Listing> wide;  ///< Those beyond `widest_reach`.
    float reach = 0.0F;         ///< At least as far as any other reaches from its centre.
  };

  /// Of the sector, relative to the origin.
  [[nodiscard]] Vec3 corner(Sector sector) const {
    return Vec3(sector.x - origin.x, 0, sector.z - origin.z) * float{sector_size};
  }
  /// Coordinates beyond any world are held to its edge.
  [[nodiscard]] static std::int32_t sectors_in(float metres) {
    return static_cast<std::int32_t>(
        std::floor(std::min(farthest, std::max(-farthest, metres / sector_size))));
  }
  [[nodiscard]] Sector sector_at(const Vec3& point) const {
    return {origin.x + sectors_in(point.x), origin.z + sectors_in(point.z)};
  }
  [[nodiscard]] Box bounds(Listing listing) const {
    const Place place = place_of(listing);
    const List& list = lists[place.list];
    const Vec3 centre = corner(list.sector) + list.centre(place.row);
    const Vec3& half_size = details[std::to_underlying(listing)].half_size;
    return {centre - half_size, centre + half_size};
  }

  [[nodiscard]] Place place_of(Listing listing) const {
    const std::uint32_t index = std::to_underlying(listing);
    require(index < places.size() && places[index].list != no_list, "the thing is listed");
    return places[index];
  }

  [[nodiscard]] Layer& layer_of(Listing listing) {
    return layers[std::to_underlying(details[std::to_underlying(listing)].kind)];
  }

  void link(Listing listing, const Vec3& centre, float radius);
  /// Returns the radius that it had.
  float unlink(Listing listing);
  /// Takes the thing's size into account, and returns the radius to scan it with.
  float admit(Listing listing, const Box& box);

  Sector origin;
  std::array<Layer, kind_count> layers;
  std::vector<List> lists;
  std::vector<std::uint32_t> free_lists;
  std::vector<Place> places;     ///< By listing.
  std::vector<Details> details;  ///< By listing.
  std::vector<Listing> free_listings;
};

}  // namespace sprawl
