#include "world/sector_lists.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "world/sector_lists_storage.hpp"

namespace sprawl {
namespace {

/// Metres added to a bounding sphere, so that rounding never makes a scan miss what is inside it.
constexpr float rounding_allowance = 0.02F;

/// An unused element of `values`: one from `free`, or else a new one.
template <class Index, class Value>
Index claim(std::vector<Value>& values, std::vector<Index>& free) {
  if (free.empty()) {
    values.emplace_back();
    return static_cast<Index>(values.size() - 1);
  }
  const Index index = free.back();
  free.pop_back();
  return index;
}

}  // namespace

SectorLists::Lists::Place SectorLists::Lists::place_of(Listing listing) const {
  const std::uint32_t index = std::to_underlying(listing);
  require(index < places.size() && places[index].list != no_list, "the thing is listed");
  return places[index];
}

void SectorLists::Lists::link(Listing listing, Kind kind, const Vec3& centre, float radius) {
  require(std::isfinite(centre.x + centre.y + centre.z), "a thing's position is finite");
  const Sector sector = sector_at(centre);
  const auto [entry, is_new] = layers[std::to_underlying(kind)].lists.try_emplace(sector, no_list);
  if (is_new) {
    entry->second = claim(lists, free_lists);
    lists[entry->second] = {sector, kind};
  }
  List& list = lists[entry->second];
  const auto row = static_cast<std::uint32_t>(list.listings.size());
  list.listings.push_back(listing);
  list.blocks.resize(row / lanes + 1);
  list.set_centre(row, centre - corner(sector));
  list.radius(row) = radius;
  places[std::to_underlying(listing)] = {entry->second, row};
}

float SectorLists::Lists::unlink(Listing listing) {
  const Place place = place_of(listing);
  List& list = lists[place.list];
  const float radius = list.radius(place.row);
  const auto last = static_cast<std::uint32_t>(list.listings.size() - 1);
  list.set_centre(place.row, list.centre(last));
  list.radius(place.row) = list.radius(last);
  list.radius(last) = unscanned;
  list.listings[place.row] = list.listings[last];
  places[std::to_underlying(list.listings[last])] = place;
  places[std::to_underlying(listing)] = {};
  list.listings.pop_back();
  list.blocks.resize((last + lanes - 1) / lanes);
  if (list.listings.empty()) {
    layers[std::to_underlying(list.kind)].lists.erase(list.sector);
    list = {};
    free_lists.push_back(place.list);
  }
  return radius;
}

float SectorLists::Lists::admit(Listing listing, Kind kind, const Box& box) {
  require(glm::all(glm::lessThanEqual(box.min, box.max)), "a thing's bounds are not empty");
  const Vec3 half_size = box.size() / 2.0F;
  details[std::to_underlying(listing)].half_size = half_size;
  Layer& layer = layers[std::to_underlying(kind)];
  const float reach = std::max(half_size.x, half_size.z);
  if (reach > widest_reach) {
    layer.wide.push_back(listing);
    return unscanned;
  }
  layer.reach = std::max(layer.reach, reach + rounding_allowance);
  return glm::length(half_size) + rounding_allowance;
}

SectorLists::SectorLists(Sector origin) : lists_(std::make_unique<Lists>(origin)) {}
SectorLists::SectorLists(SectorLists&&) noexcept = default;
SectorLists& SectorLists::operator=(SectorLists&&) noexcept = default;
SectorLists::~SectorLists() = default;

Listing SectorLists::add(const Thing& thing) {
  const Listing listing = claim(lists_->places, lists_->free_listings);
  lists_->details.resize(lists_->places.size());
  lists_->details[std::to_underlying(listing)] = {.id = thing.id, .entity = thing.entity};
  lists_->link(listing, thing.kind, thing.bounds.centre(),
               lists_->admit(listing, thing.kind, thing.bounds));
  return listing;
}

void SectorLists::remove(Listing listing) {
  const Kind kind = lists_->lists[lists_->place_of(listing).list].kind;
  if (std::isnan(lists_->unlink(listing))) {
    std::erase(lists_->layers[std::to_underlying(kind)].wide, listing);
  }
  lists_->free_listings.push_back(listing);
}

void SectorLists::move(std::span<const Listing> listings, std::span<const Vec3> centres) {
  require(listings.size() == centres.size(), "each listing has a centre");
  Lists& all = *lists_;
  for (std::size_t index = 0; index < listings.size(); ++index) {
    const Lists::Place place = all.place_of(listings[index]);
    Lists::List& list = all.lists[place.list];
    const Vec3 inside = centres[index] - all.corner(list.sector);
    if (inside.x >= 0.0F && inside.x < sector_size && inside.z >= 0.0F && inside.z < sector_size)
        [[likely]] {
      list.set_centre(place.row, inside);
    } else {
      const Kind kind = list.kind;
      all.link(listings[index], kind, centres[index], all.unlink(listings[index]));
    }
  }
}

void SectorLists::set_bounds(Listing listing, const Box& bounds) {
  const Lists::Place place = lists_->place_of(listing);
  Lists::List& list = lists_->lists[place.list];
  if (std::isnan(list.radius(place.row))) {
    std::erase(lists_->layers[std::to_underlying(list.kind)].wide, listing);
  }
  list.radius(place.row) = lists_->admit(listing, list.kind, bounds);
  move(listing, bounds.centre());
}

void SectorLists::move_origin(Sector origin) {
  lists_->origin = origin;
}

Thing SectorLists::thing(Listing listing) const {
  const Kind kind = lists_->lists[lists_->place_of(listing).list].kind;
  const Lists::Details& details = lists_->details[std::to_underlying(listing)];
  return {kind, lists_->bounds(listing), details.id, details.entity};
}

Sector SectorLists::sector_of(Listing listing) const {
  return lists_->lists[lists_->place_of(listing).list].sector;
}

std::span<const Listing> SectorLists::in_sector(Sector sector, Kind kind) const {
  const auto& lists = lists_->layers[std::to_underlying(kind)].lists;
  const auto found = lists.find(sector);
  if (found == lists.end()) {
    return {};
  }
  return lists_->lists[found->second].listings;
}

std::size_t SectorLists::size() const {
  return lists_->places.size() - lists_->free_listings.size();
}

std::size_t SectorLists::lists_in_use() const {
  return lists_->lists.size() - lists_->free_lists.size();
}

}  // namespace sprawl
