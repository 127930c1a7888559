// The queries of `SectorLists`. Each scans the bounding spheres in the sectors that it could find
// anything in, and tests only what passes against its exact bounds.
#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "world/sector_lists_storage.hpp"

namespace sprawl {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

using Lists = SectorLists::Lists;
constexpr simd::FixedTag<float, Lists::lanes> floats;
using Floats = simd::Vec<decltype(floats)>;

Floats all(float value) {
  return simd::Set(floats, value);
}

// A shape has an `anchor`, a `footprint` that holds it, the part of that footprint `between` two
// values of Z, a test of whether it `may_touch` spheres given relative to its anchor, and a test of
// whether it `touches` a box.

struct Ball {
  Vec3 anchor;
  float radius;

  [[nodiscard]] Box footprint() const { return {anchor - radius, anchor + radius}; }
  [[nodiscard]] Box between(float /*north*/, float /*south*/) const { return footprint(); }
  [[nodiscard]] auto may_touch(Floats x, Floats y, Floats z, Floats radii) const {
    const Floats reach = radii + all(radius);
    return x * x + y * y + z * z <= reach * reach;
  }
  [[nodiscard]] bool touches(const Box& box) const {
    const Vec3 gap = box.nearest(anchor) - anchor;
    return glm::dot(gap, gap) <= radius * radius;
  }
};

struct Brick {
  Box box;
  Vec3 anchor{};

  [[nodiscard]] Box footprint() const { return box; }
  [[nodiscard]] Box between(float /*north*/, float /*south*/) const { return box; }
  [[nodiscard]] auto may_touch(Floats x, Floats y, Floats z, Floats radii) const {
    const auto gap = [&](Floats along, int axis) {
      return simd::Max(all(box.min[axis]) - along, along - all(box.max[axis]));
    };
    return simd::Max(gap(x, 0), simd::Max(gap(y, 1), gap(z, 2))) <= radii;
  }
  [[nodiscard]] bool touches(const Box& other) const { return box.overlaps(other); }
};

struct Segment {
  Vec3 anchor;
  Vec3 direction;  ///< Of unit length, or zero.
  float length;

  [[nodiscard]] Box part(float from, float to) const {
    Box box;
    box.add(anchor + direction * std::clamp(from, 0.0F, length));
    box.add(anchor + direction * std::clamp(to, 0.0F, length));
    return box;
  }
  [[nodiscard]] Box footprint() const { return part(0.0F, length); }
  [[nodiscard]] Box between(float north, float south) const {
    return direction.z == 0.0F
               ? footprint()
               : part((north - anchor.z) / direction.z, (south - anchor.z) / direction.z);
  }
  [[nodiscard]] auto may_touch(Floats x, Floats y, Floats z, Floats radii) const {
    const Floats along = simd::Clamp(
        x * all(direction.x) + y * all(direction.y) + z * all(direction.z), all(0.0F), all(length));
    x -= along * all(direction.x);
    y -= along * all(direction.y);
    z -= along * all(direction.z);
    return x * x + y * y + z * z <= radii * radii;
  }
  /// Metres to where it enters the box.
  [[nodiscard]] std::optional<float> entry(const Box& box) const {
    float enters = 0.0F;
    float leaves = length;
    for (int axis = 0; axis < 3; ++axis) {
      const float low = box.min[axis] - anchor[axis];
      const float high = box.max[axis] - anchor[axis];
      if (direction[axis] != 0.0F) {
        enters = std::max(enters, std::min(low / direction[axis], high / direction[axis]));
        leaves = std::min(leaves, std::max(low / direction[axis], high / direction[axis]));
      } else if (low > 0.0F || high < 0.0F) {
        return std::nullopt;
      }
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
  }
  [[nodiscard]] bool touches(const Box& box) const { return entry(box).has_value(); }
};

template <class Shape>
void search_list(const Lists& lists, const Lists::List& list, const Shape& shape,
                 std::vector<Listing>& found) {
  constexpr std::size_t blocks_per_word = 64 / Lists::lanes;
  const Vec3 corner = lists.corner(list.sector);
  const Vec3 anchor = shape.anchor - corner;
  for (std::size_t first = 0; first < list.blocks.size(); first += blocks_per_word) {
    std::uint64_t passed = 0;
    for (std::size_t index = first; index < std::min(list.blocks.size(), first + blocks_per_word);
         ++index) {
      const Lists::Block& block = list.blocks[index];
      const auto mask = shape.may_touch(simd::Load(floats, block.x.data()) - all(anchor.x),
                                        simd::Load(floats, block.y.data()) - all(anchor.y),
                                        simd::Load(floats, block.z.data()) - all(anchor.z),
                                        simd::Load(floats, block.radius.data()));
      passed |= simd::BitsFromMask(floats, mask) << ((index - first) * Lists::lanes);
    }
    for (; passed != 0; passed &= passed - 1) {
      const auto row = static_cast<std::uint32_t>(first * Lists::lanes + std::countr_zero(passed));
      const Listing listing = list.listings[row];
      // If its centre is in the shape, its size need not be fetched.
      const Vec3 centre = corner + list.centre(row);
      if (shape.touches({centre, centre}) || shape.touches(lists.bounds(listing))) {
        found.push_back(listing);
      }
    }
  }
}

template <class Shape>
void search_layer(const Lists& lists, const Lists::Layer& layer, const Shape& shape,
                  std::vector<Listing>& found) {
  for (const Listing listing : layer.wide) {
    if (shape.touches(lists.bounds(listing))) {
      found.push_back(listing);
    }
  }
  const Box footprint = shape.footprint().grown(layer.reach);
  const Sector first = lists.sector_at(footprint.min);
  const Sector last = lists.sector_at(footprint.max);
  // A vast query costs no more than a look at each list.
  const std::int64_t rows = last.z - first.z + 1;
  const std::int64_t columns = last.x - first.x + 1;
  const std::int64_t sectors = std::is_same_v<Shape, Segment> ? rows + columns : rows * columns;
  if (std::cmp_greater(sectors, layer.lists.size())) {
    for (const auto [sector, list] : layer.lists) {
      if (SectorRange{first, last}.contains(sector)) {
        search_list(lists, lists.lists[list], shape, found);
      }
    }
    return;
  }
  for (std::int32_t z = first.z; z <= last.z; ++z) {
    const float north = lists.corner({0, z}).z;
    const Box row =
        shape.between(north - layer.reach, north + sector_size + layer.reach).grown(layer.reach);
    for (std::int32_t x = lists.sector_at(row.min).x; x <= lists.sector_at(row.max).x; ++x) {
      if (const auto list = layer.lists.find({x, z}); list != layer.lists.end()) {
        search_list(lists, lists.lists[list->second], shape, found);
      }
    }
  }
}

template <class Shape>
void search(const Lists& lists, const Shape& shape, Kinds kinds, std::vector<Listing>& found) {
  found.clear();
  const Box footprint = shape.footprint();
  if (!glm::all(glm::lessThanEqual(footprint.min, footprint.max))) {
    return;  // It is empty, or not a number.
  }
  for (std::uint32_t bits = kinds.bits & all_kinds.bits; bits != 0; bits &= bits - 1) {
    search_layer(lists, lists.layers[std::countr_zero(bits)], shape, found);
  }
}

}  // namespace

void SectorLists::within_radius(const Vec3& centre, float radius, Kinds kinds,
                                std::vector<Listing>& found) const {
  search(*lists_, Ball{centre, radius}, kinds, found);
}

void SectorLists::within_box(const Box& box, Kinds kinds, std::vector<Listing>& found) const {
  search(*lists_, Brick{box}, kinds, found);
}

void SectorLists::along_ray(const Vec3& from, const Vec3& to, Kinds kinds,
                            std::vector<ListedHit>& found) const {
  found.clear();
  const float length = glm::distance(from, to);
  if (!std::isfinite(length)) {
    return;
  }
  const Segment segment{from, length > 0.0F ? (to - from) / length : Vec3(), length};
  std::vector<Listing> touched;
  search(*lists_, segment, kinds, touched);
  for (const Listing listing : touched) {
    if (const std::optional<float> distance = segment.entry(lists_->bounds(listing))) {
      found.push_back({listing, *distance});
    }
  }
  std::ranges::sort(found, {},
                    [](const ListedHit& hit) { return std::pair(hit.distance, hit.listing); });
}

}  // namespace sprawl
