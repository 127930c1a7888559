#include "roads/fitted_land.hpp"

#include <algorithm>
#include <memory>

#include "roads/rect_index.hpp"

namespace sprawl {
namespace {

/// A mean of the strays near a place, weighted by nearness, that fades to nothing at `reach`.
class Correction {
 public:
  Correction(const std::vector<Stray>& strays, double reach) : reach_(reach) {
    constexpr float slight = 0.3F;  // Metres.
    std::vector<Rect> large;
    for (const Stray& stray : strays) {
      if (std::abs(stray.metres) > slight) {
        large.push_back(Rect{stray.place, stray.place}.grown(2.0 * reach));
      }
    }
    // Most of most maps needs no correction. The slight strays count only near a large one.
    const RectIndex near_large(std::move(large));
    std::vector<Rect> places;
    for (const Stray& stray : strays) {
      const Rect place{stray.place, stray.place};
      if (near_large.any(place, [](std::uint32_t) { return true; })) {
        strays_.push_back(stray);
        places.push_back(place);
      }
    }
    index_ = RectIndex(std::move(places));
  }

  [[nodiscard]] float at(const DVec2& place) const {
    constexpr double softness = 0.15;   // Of the reach; the land is smooth at this scale.
    constexpr double own_weight = 1.0;  // Of the data, which wins where the roads are far.
    double sum = 0.0;
    double weights = own_weight;
    index_.each(Rect{place, place}.grown(reach_), [&](std::uint32_t index) {
      const DVec2 offset = (strays_[index].place - place) / reach_;
      const double square = std::min(glm::dot(offset, offset), 1.0);
      const double weight = (1.0 - square) * (1.0 - square) / (square + softness * softness);
      sum += weight * strays_[index].metres;
      weights += weight;
    });
    return static_cast<float>(sum / weights);
  }

 private:
  double reach_;
  std::vector<Stray> strays_;
  RectIndex index_;
};

}  // namespace

Elevation fit_land(Elevation land, const std::vector<Stray>& strays, const RoadSettings& settings) {
  return [land = std::move(land), correction = std::make_shared<const Correction>(
                                      strays, settings.land_reach)](const DVec2& place) {
    const float height = land(place);
    // What was above the sea stays so.
    return std::max(height + correction->at(place), std::min(height, flat_land_height));
  };
}

}  // namespace sprawl
