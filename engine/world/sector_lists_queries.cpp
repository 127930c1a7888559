// The queries of `SectorLists`. Each scans the bounding spheres in the sectors that it could find
// anything in, and tests only the doubtful ones against their exact bounds.
#include <algorithm>
#include <bit>

#include "world/sector_lists_shapes.hpp"

namespace sprawl {
namespace search {
namespace {

/// Fills a vector, which it keeps longer than its contents so that most additions need no branch.
/// A query finds so few things in a sector that mispredicted loops would be most of its cost.
class Findings {
 public:
  explicit Findings(std::vector<Listing>& found) : found_(found) {}
  Findings(const Findings&) = delete;
  Findings& operator=(const Findings&) = delete;
  ~Findings() { found_.resize(count_); }

  [[nodiscard]] std::size_t size() const { return count_; }
  void add(Listing listing) { add(&listing, 1, 1); }

  /// Adds those of 1 to 64 `listings` whose bits are set.
  void add(const Listing* listings, std::uint32_t count, std::uint64_t bits) {
    constexpr std::size_t at_once = 4;
    const std::size_t end = count_ + std::popcount(bits);
    if (end + at_once > found_.size()) {
      found_.resize(2 * end + 8 * at_once);
    }
    Listing* next = found_.data() + std::exchange(count_, end);
    const std::uint64_t filler = std::uint64_t{1} << (count - 1);
    do {
#pragma GCC unroll at_once
      for (std::size_t written = 0; written < at_once; ++written, bits &= bits - 1) {
        *next++ = listings[std::countr_zero(bits | filler)];
      }
    } while (bits != 0);
  }

 private:
  std::vector<Listing>& found_;
  std::size_t count_ = 0;
};

template <class Shape>
Verdict judge_pair(const Lists::Block* pair, const Shape& shape, const Vec3& anchor) {
  constexpr simd::Half<decltype(floats)> half;
  const auto load = [&](auto column) {
    return simd::Combine(floats, simd::Load(half, (pair[1].*column).data()),
                         simd::Load(half, (pair[0].*column).data()));
  };
  using Block = Lists::Block;
  return shape.judge(load(&Block::x) - all(anchor.x), load(&Block::y) - all(anchor.y),
                     load(&Block::z) - all(anchor.z), load(&Block::radius));
}

template <class Shape>
void search_list(const Lists& lists, Sector sector, const Lists::Entry& list, const Shape& shape,
                 Findings& found) {
  constexpr std::uint32_t rows_per_word = 64;
  const Vec3 anchor = shape.anchor - lists.corner(sector);
  for (std::uint32_t first = 0; first < list.rows; first += rows_per_word) {
    const std::uint32_t count = std::min(list.rows - first, rows_per_word);
    __builtin_prefetch(list.listings + first + count - 1);
    std::uint64_t maybe = 0;
    std::uint64_t surely = 0;
    for (std::uint32_t step = 0; step < count; step += Lists::rows_per_step) {
      __builtin_prefetch(list.listings + first + step);
#pragma GCC unroll 2
      for (std::uint32_t part = 0; part < Lists::rows_per_step; part += 2 * Lists::lanes) {
        const std::uint32_t row = step + part;
        const Verdict verdict =
            judge_pair(&list.blocks[(first + row) / Lists::lanes], shape, anchor);
        maybe |= simd::BitsFromMask(floats, verdict.maybe) << row;
        surely |= simd::BitsFromMask(floats, verdict.surely) << row;
      }
    }
    std::uint64_t touched = maybe;
    for (std::uint64_t doubted = maybe & ~surely; doubted != 0; doubted &= doubted - 1) {
      const int row = std::countr_zero(doubted);
      if (!shape.touches(lists.bounds(list.listings[first + row]))) {
        touched ^= std::uint64_t{1} << row;
      }
    }
    found.add(list.listings + first, count, touched);
  }
}

/// Those within `margin` metres of the box, seen from above. It is `sector_at` for both corners.
SectorRange sectors_near(const Lists& lists, const Box& box, float margin) {
  constexpr simd::FixedTag<float, 4> sides;
  constexpr simd::RebindToSigned<decltype(sides)> integers;
  const auto metres = simd::Dup128VecFromValues(sides, box.min.x, box.min.z, box.max.x, box.max.z) +
                      simd::Set(sides, margin) * simd::Dup128VecFromValues(sides, -1, -1, 1, 1);
  const auto sectors =
      simd::Clamp(metres * simd::Set(sides, 1.0F / sector_size), simd::Set(sides, -Lists::farthest),
                  simd::Set(sides, Lists::farthest));
  std::array<std::int32_t, 4> whole{};
  simd::StoreU(simd::ConvertInRangeTo(integers, simd::Floor(sectors)), integers, whole.data());
  const Sector origin = lists.origin;
  return {{origin.x + whole[0], origin.z + whole[1]}, {origin.x + whole[2], origin.z + whole[3]}};
}

template <class Shape>
void search_layer(const Lists& lists, const Lists::Layer& layer, const Shape& shape,
                  Findings& found) {
  for (const Listing listing : layer.wide) {
    if (shape.touches(lists.bounds(listing))) {
      found.add(listing);
    }
  }
  const auto [first, last] = sectors_near(lists, shape.footprint(), layer.reach);
  // A vast query costs no more than a look at each list.
  const std::int64_t rows = last.z - first.z + 1;
  const std::int64_t columns = last.x - first.x + 1;
  const std::int64_t sectors = std::is_same_v<Shape, Segment> ? rows + columns : rows * columns;
  if (std::cmp_greater(sectors, layer.lists.size())) {
    for (const auto& [sector, list] : layer.lists.slots()) {
      if (SectorRange{first, last}.contains(sector)) {
        search_list(lists, sector, list, shape, found);
      }
    }
    return;
  }
  layer.lists.prefetch({last.x, first.z});
  layer.lists.prefetch({first.x, last.z});
  for (std::int32_t z = first.z; z <= last.z; ++z) {
    SectorRange row{first, last};
    if constexpr (std::is_same_v<Shape, Segment>) {
      const float north = lists.corner({0, z}).z;
      row =
          sectors_near(lists, shape.between(north - layer.reach, north + sector_size + layer.reach),
                       layer.reach);
    }
    for (std::int32_t x = row.first.x; x <= row.last.x; ++x) {
      if (const Lists::Entry* list = layer.lists.find({x, z})) {
        search_list(lists, {x, z}, *list, shape, found);
      }
    }
  }
}

/// It is neither empty nor NaN.
bool makes_sense(const Box& box) {
  return glm::all(glm::lessThanEqual(box.min, box.max));
}

template <class Shape>
[[gnu::flatten]] void search_kinds(const Lists& lists, const Shape& shape, Kinds kinds,
                                   std::vector<Listing>& listings) {
  Findings found(listings);
  if (!makes_sense(shape.footprint())) {
    return;
  }
  for (std::uint32_t bits = kinds.bits & all_kinds.bits; bits != 0; bits &= bits - 1) {
    search_layer(lists, lists.layers[std::countr_zero(bits)], shape, found);
  }
}

/// A part of one query among many: one list or, where no few lists will do, a whole layer.
struct Visit {
  std::uint32_t query;
  bool whole_layer;
  Sector sector;
  const Lists::Layer* layer;
  const Lists::Entry* list;
};

/// Writes four visits from `next` on, and returns the end of the one to four that count.
Visit* plan_visits(const Lists& lists, const Lists::Layer& layer, std::uint32_t query,
                   const Ball& ball, Visit* next) {
  const auto [first, last] = sectors_near(lists, ball.footprint(), layer.reach);
  const int more_columns = last.x - first.x;
  const int more_rows = last.z - first.z;
  if ((more_columns | more_rows) > 1 || !layer.wide.empty()) {
    *next = {query, true, first, &layer};
    return next + 1;
  }
  const auto plan = [&](Sector sector, int counts) {
    *next = {query, false, sector, &layer};
    next += counts;
  };
  plan(first, 1);
  plan({last.x, first.z}, more_columns);
  plan({first.x, last.z}, more_rows);
  plan(last, more_columns & more_rows);
  return next;
}

/// Takes a group of queries through each stage in turn. Their waits for memory then overlap, and
/// how many sectors a query touches no longer decides a branch.
[[gnu::flatten]] void search_round_each(const Lists& lists, std::span<const Vec3> centres,
                                        float radius, Kinds kinds, Neighbours& neighbours) {
  constexpr std::uint32_t group = 16;
  std::array<Visit, group * kind_count * 4> visits;
  Findings found(neighbours.listings);
  neighbours.ranges.assign(centres.size(), {});
  for (std::uint32_t first = 0; first < centres.size(); first += group) {
    Visit* end = visits.data();
    for (std::uint32_t query = first; query < std::min<std::size_t>(centres.size(), first + group);
         ++query) {
      const Ball ball{centres[query], radius};
      for (std::uint32_t bits = makes_sense(ball.footprint()) ? kinds.bits & all_kinds.bits : 0;
           bits != 0; bits &= bits - 1) {
        end = plan_visits(lists, lists.layers[std::countr_zero(bits)], query, ball, end);
      }
    }
    for (Visit& visit : std::span(visits.data(), end)) {
      visit.list = visit.layer->lists.find(visit.sector);
      if (visit.list != nullptr) {
        __builtin_prefetch(visit.list->blocks);
        __builtin_prefetch(visit.list->listings);
      }
    }
    for (const Visit& visit : std::span(visits.data(), end)) {
      const Ball ball{centres[visit.query], radius};
      const std::size_t before = found.size();
      if (visit.whole_layer) [[unlikely]] {
        search_layer(lists, *visit.layer, ball, found);
      } else if (visit.list != nullptr) {
        search_list(lists, visit.sector, *visit.list, ball, found);
      }
      Neighbours::Range& range = neighbours.ranges[visit.query];
      range = {found.size(), range.count + found.size() - before};
    }
  }
}

}  // namespace
}  // namespace search

void SectorLists::within_radius(std::span<const Vec3> centres, float radius, Kinds kinds,
                                Neighbours& found) const {
  search::search_round_each(*lists_, centres, radius, kinds, found);
}

void SectorLists::within_radius(const Vec3& centre, float radius, Kinds kinds,
                                std::vector<Listing>& found) const {
  search::search_kinds(*lists_, search::Ball{centre, radius}, kinds, found);
}

void SectorLists::within_box(const Box& box, Kinds kinds, std::vector<Listing>& found) const {
  search::search_kinds(*lists_, search::Brick{box}, kinds, found);
}

void SectorLists::along_ray(const Vec3& from, const Vec3& to, Kinds kinds,
                            std::vector<ListedHit>& found) const {
  found.clear();
  const float length = glm::distance(from, to);
  if (!std::isfinite(length)) {
    return;
  }
  const search::Segment segment{from, length > 0.0F ? (to - from) / length : Vec3(), length};
  std::vector<Listing> touched;
  search::search_kinds(*lists_, segment, kinds, touched);
  for (const Listing listing : touched) {
    if (const std::optional<float> distance = segment.entry(lists_->bounds(listing))) {
      found.push_back({listing, *distance});
    }
  }
  std::ranges::sort(found, {},
                    [](const ListedHit& hit) { return std::pair(hit.distance, hit.listing); });
}

}  // namespace sprawl
