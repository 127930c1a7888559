// The viewing cells of the sectors round the eye.
#pragma once

#include "core/log.hpp"
#include "render/horizon.hpp"
#include "render/streamer.hpp"

namespace sprawl {

class BakedCells {
 public:
  using Key = Sector;
  using Loaded = Result<SectorCells>;  ///< A bake that cannot be used does not stop the drawing.

  explicit BakedCells(std::shared_ptr<const CookedWorld> world) : world_(std::move(world)) {}

  // For a `Streamer`.
  [[nodiscard]] std::vector<Wish<Key>> wishes(const DVec3& eye) const {
    constexpr double lead = 80.0;  // Metres.
    const DVec2 place = from_above(eye);
    const auto sectors = SectorRange::touching(Rect{place, place}.grown(lead * keep_remoteness));
    std::vector<Wish<Key>> wishes;
    for (int index = 0; index < sectors.count(); ++index) {
      if (const Sector sector = sectors.at(index); world_->contains(sector)) {
        const double distance = glm::distance(sector.area().nearest(place), place);
        wishes.push_back({sector, static_cast<float>(distance / lead)});
      }
    }
    return wishes;
  }
  [[nodiscard]] Result<Loaded> read(Key key) const {
    return Result<Loaded>(std::in_place,
                          world_->tile_piece<SectorCells>(tile_of(key), cells_piece(key)));
  }
  [[nodiscard]] bool install(gpu::Recording& /*recording*/, Key key, const Loaded& loaded) {
    if (loaded) {
      sectors_[key] = *loaded;
    } else if (!std::exchange(told_, true)) {
      log_line(LogLevel::note, loaded.error().message);
    }
    return true;
  }
  void evict(Key key) { sectors_.erase(key); }

  /// The buildings within `reach` metres must be drawn in full.
  [[nodiscard]] Horizon horizon(const DVec3& eye, float reach) const {
    const auto sector = sectors_.find(Sector::containing(from_above(eye)));
    const ViewCell* cell = sector != sectors_.end() ? sector->second.holding(eye) : nullptr;
    return cell != nullptr ? Horizon::from(*cell, static_cast<float>(eye.y), reach) : Horizon();
  }

 private:
  std::shared_ptr<const CookedWorld> world_;
  std::map<Sector, SectorCells> sectors_;
  bool told_ = false;  ///< Of a bake that is out of date.
};

}  // namespace sprawl
