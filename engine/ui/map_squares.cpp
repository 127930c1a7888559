#include "ui/map_squares.hpp"

#include <algorithm>

namespace sprawl {
namespace {

constexpr int finest_level = -6;
constexpr int coarsest_level = 7;
constexpr double most_squares_across = 9.0;  ///< A larger map is painted more coarsely.
constexpr std::size_t most_pending =
    4;  ///< Few, so that a view that has moved on is not kept waiting.
constexpr std::size_t spare_squares = 24;
constexpr double lead = 0.15;  ///< Of a square. Those this near to the view are painted ahead.

/// The coarsest whose texels are no larger than pixels.
int level_for(const Rect& area, double metres_per_pixel) {
  const double longer = std::max(area.size().x, area.size().y);
  const double texel =
      std::max(metres_per_pixel, longer / (most_squares_across * map_square_texels));
  return static_cast<int>(
      std::clamp<double>(std::floor(2.0 * std::log2(texel)), finest_level, coarsest_level));
}

/// From the middle outwards.
std::vector<MapSquare> squares_in(const Rect& area, const Rect& world, int level) {
  std::vector<MapSquare> squares;
  if (area.overlaps(world)) {
    const double side = MapSquare{level}.side();
    const IVec2 first = glm::floor(world.nearest(area.min) / side);
    const IVec2 end = glm::ceil(world.nearest(area.max) / side);
    for (int z = first.y; z < end.y; ++z) {
      for (int x = first.x; x < end.x; ++x) {
        squares.push_back({level, x, z});
      }
    }
  }
  std::ranges::sort(squares, {}, [&](const MapSquare& square) {
    return glm::distance(square.area().centre(), area.centre());
  });
  return squares;
}

}  // namespace

void MapSquares::take_stand_ins(const MapSquares& earlier) {
  for (const auto& [square, kept] : earlier.kept_) {
    kept_.try_emplace(square, kept.bitmap, 0, true);
  }
}

std::vector<MapSquares::Painted> MapSquares::covering(const Rect& area, double metres_per_pixel,
                                                      bool wait) {
  const int level = level_for(area, metres_per_pixel);
  const std::vector<MapSquare> wanted =
      squares_in(area.grown(wait ? 0.0 : lead * MapSquare{level}.side()), world_area_, level);
  ++uses_;
  collect(false);
  std::vector<Rect> gaps;
  for (const MapSquare& square : wanted) {
    const auto found = kept_.find(square);
    const bool is_missing = found == kept_.end();
    if ((is_missing || found->second.is_stale) && (wait || pending_.size() < most_pending)) {
      request(square);
    }
    if (!is_missing) {
      found->second.last_use = uses_;
    } else if (!wait && square.area().overlaps(area)) {
      gaps.push_back(square.area());
    }
  }
  if (wait) {
    collect(true);
  }
  // Enough for a second view, such as a large map beside the small one.
  most_wanted_ = std::max(most_wanted_, wanted.size());
  evict(2 * most_wanted_ + spare_squares);

  std::vector<Painted> painted;
  for (const auto& [square, kept] : kept_) {
    const Rect covered = square.area();
    const auto fills = [&](const Rect& gap) { return gap.overlaps(covered); };
    if (kept.bitmap && covered.overlaps(area) &&
        (square.level == level || std::ranges::any_of(gaps, fills))) {
      painted.push_back({square, kept.bitmap});
    }
  }
  std::ranges::sort(painted, std::greater(), [&](const Painted& one) {
    return std::pair(std::abs(one.square.level - level), one.square);
  });
  return painted;
}

void MapSquares::request(const MapSquare& square) {
  if (!pending_.contains(square)) {
    pending_[square] = loader_.load([this, square] { return painter_.paint(square); });
  }
}

void MapSquares::collect(bool wait) {
  for (auto entry = pending_.begin(); entry != pending_.end();) {
    if (!wait && !is_ready(entry->second)) {
      ++entry;
      continue;
    }
    Result<Bitmap> bitmap = entry->second.get();
    kept_[entry->first] = {bitmap ? std::make_shared<const Bitmap>(std::move(*bitmap)) : nullptr,
                           uses_};
    if (!bitmap && status_) {
      status_ = std::unexpected(bitmap.error());
    }
    entry = pending_.erase(entry);
  }
}

void MapSquares::evict(std::size_t kept) {
  while (kept_.size() > kept) {
    kept_.erase(
        std::ranges::min_element(kept_, {}, [](const auto& one) { return one.second.last_use; }));
  }
}

}  // namespace sprawl
