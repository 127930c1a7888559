#include "world/sector_lists.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.hpp"
#include "world/sector_lists_storage.hpp"

namespace sprawl {
namespace {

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

/// Read as unsigned integers, floats from zero up keep their order, and all others come after.
bool is_within_sector(const Vec2& from_corner) {
  const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
  return std::max(bits(from_corner.x), bits(from_corner.y)) < bits(sector_size);
}

}  // namespace

void SectorLists::Lists::link(Listing listing, const Vec3& centre, float radius) {
  require(std::isfinite(centre.x + centre.y + centre.z), "a thing's position is finite");
  const Sector sector = sector_at(centre);
  Entry& entry = layer_of(listing).lists[sector];
  if (entry.list == no_list) {
    entry.list = claim(lists, free_lists);
    lists[entry.list] = {sector, from_above(corner(sector))};
  }
  List& list = lists[entry.list];
  const auto row = static_cast<std::uint32_t>(list.listings.size());
  list.listings.push_back(listing);
  list.fit_blocks();
  list.set_centre(row, centre - corner(sector));
  list.radius(row) = radius;
  places[std::to_underlying(listing)] = {entry.list, row};
  entry.refresh(list);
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
  list.fit_blocks();
  auto& entries = layer_of(listing).lists;
  if (list.listings.empty()) {
    entries.erase(list.sector);
    list = {};
    free_lists.push_back(place.list);
  } else {
    entries[list.sector].refresh(list);
  }
  return radius;
}

float SectorLists::Lists::admit(Listing listing, const Box& box) {
  require(glm::all(glm::lessThanEqual(box.min, box.max)), "a thing's bounds are not empty");
  const Vec3 half_size = box.size() / 2.0F;
  details[std::to_underlying(listing)].half_size = half_size;
  Layer& layer = layer_of(listing);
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
  lists_->details[std::to_underlying(listing)] = {
      .kind = thing.kind, .id = thing.id, .entity = thing.entity};
  lists_->link(listing, thing.bounds.centre(), lists_->admit(listing, thing.bounds));
  return listing;
}

void SectorLists::remove(Listing listing) {
  if (std::isnan(lists_->unlink(listing))) {
    std::erase(lists_->layer_of(listing).wide, listing);
  }
  lists_->free_listings.push_back(listing);
}

void SectorLists::move(std::span<const Listing> listings, std::span<const Vec3> centres) {
  require(listings.size() == centres.size(), "each listing has a centre");
  Lists& all = *lists_;
  for (std::size_t index = 0; index < listings.size(); ++index) {
    const Lists::Place place = all.place_of(listings[index]);
    Lists::List& list = all.lists[place.list];
    const Vec2 inside = from_above(centres[index]) - list.corner;
    if (is_within_sector(inside)) [[likely]] {
      list.set_centre(place.row, at_height(inside, centres[index].y));
    } else {
      all.link(listings[index], centres[index], all.unlink(listings[index]));
    }
  }
}

void SectorLists::set_bounds(Listing listing, const Box& bounds) {
  const Lists::Place place = lists_->place_of(listing);
  Lists::List& list = lists_->lists[place.list];
  if (std::isnan(list.radius(place.row))) {
    std::erase(lists_->layer_of(listing).wide, listing);
  }
  list.radius(place.row) = lists_->admit(listing, bounds);
  move(listing, bounds.centre());
}

void SectorLists::move_origin(Sector origin) {
  lists_->origin = origin;
  for (Lists::List& list : lists_->lists) {
    list.corner = from_above(lists_->corner(list.sector));
  }
}

Thing SectorLists::thing(Listing listing) const {
  const Box bounds = lists_->bounds(listing);
  const Lists::Details& details = lists_->details[std::to_underlying(listing)];
  return {details.kind, bounds, details.id, details.entity};
}

Entity SectorLists::entity(Listing listing) const {
  return lists_->details[std::to_underlying(listing)].entity;
}

Sector SectorLists::sector_of(Listing listing) const {
  return lists_->lists[lists_->place_of(listing).list].sector;
}

std::span<const Listing> SectorLists::in_sector(Sector sector, Kind kind) const {
  const Lists::Entry* list = lists_->layers[std::to_underlying(kind)].lists.find(sector);
  return list != nullptr ? std::span(list->listings, list->rows) : std::span<const Listing>();
}

std::size_t SectorLists::size() const {
  return lists_->places.size() - lists_->free_listings.size();
}

std::size_t SectorLists::lists_in_use() const {
  return lists_->lists.size() - lists_->free_lists.size();
}

}  // namespace sprawl
