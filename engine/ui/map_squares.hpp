// Has the squares of a map painted on a thread as they come into view, and keeps the latest few.
#pragma once

#include <map>

#include "assets/loader.hpp"
#include "ui/map_painter.hpp"

namespace sprawl {

class MapSquares {
 public:
  struct Painted {
    MapSquare square;
    std::shared_ptr<const Bitmap> bitmap;
  };

  explicit MapSquares(std::shared_ptr<const CookedWorld> world)
      : world_area_(world->info().tiles.area()), painter_(std::move(world)) {}

  /// Shows what `earlier` has painted, until each square has been painted again.
  void take_stand_ins(const MapSquares& earlier);

  /// What there is of `area`, to be drawn in order. Squares of other levels stand in for those
  /// that are not ready, unless it is told to `wait`.
  [[nodiscard]] std::vector<Painted> covering(const Rect& area, double metres_per_pixel, bool wait);
  [[nodiscard]] const Result<>& status() const { return status_; }

 private:
  struct Kept {
    std::shared_ptr<const Bitmap> bitmap;  ///< Null if it could not be painted.
    std::uint64_t last_use = 0;
    bool is_stale = false;
  };

  void request(const MapSquare& square);
  void collect(bool wait);
  void evict(std::size_t kept);

  Rect world_area_;
  std::map<MapSquare, Kept> kept_;
  std::map<MapSquare, std::future<Result<Bitmap>>> pending_;
  std::uint64_t uses_ = 0;
  std::size_t most_wanted_ = 0;  ///< By any one view so far.
  Result<> status_;
  MapPainter painter_;  ///< Only the loader's thread uses it.
  Loader loader_;
};

}  // namespace sprawl
