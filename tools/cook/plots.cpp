#include "cook/plots.hpp"

#include <algorithm>

#include "cook/rings.hpp"

namespace sprawl {
namespace {

/// Metres.
struct PlotSettings {
  double widest_plot = 48.0;  ///< From corner to corner, of a house that gets a level plot.
  float deepest_plot = 2.0F;  ///< Of its cut or fill.
  double plot_slope = 7.0;    ///< Over which it meets the land.
};
constexpr PlotSettings settings;

}  // namespace

void level_plots(Site& site) {
  Raster<Vec2> pull(site.source.tile(), {});  // The weighted sum of levels, and of weights.
  for (const Building* house : site.footprints.buildings()) {
    const Rect bounds = bounds_of(*house);
    if (house->use != BuildingUse::house || glm::length(bounds.size()) > settings.widest_plot) {
      continue;
    }
    const float level = site.source.elevation(bounds.centre());
    float tilt = 0.0F;
    for (const DVec2& corner : polygon_of(bounds).outer) {
      tilt = std::max(tilt, std::abs(site.source.elevation(corner) - level));
    }
    if (tilt < 0.1F || tilt > settings.deepest_plot) {
      continue;
    }
    const auto [first, last] = site.ground.samples_in(bounds.grown(settings.plot_slope));
    for (IVec2 sample = first; sample.y <= last.y; ++sample.y) {
      for (sample.x = first.x; sample.x <= last.x; ++sample.x) {
        double distance = settings.plot_slope;
        for (const BuildingPart& part : house->parts) {
          distance = std::min(distance, distance_to(part.shape, pull.position(sample)));
        }
        const auto weight =
            static_cast<float>(1.0 - glm::smoothstep(1.0, settings.plot_slope, distance));
        pull.at(sample) += weight * Vec2(level, 1.0F);
      }
    }
  }
  for_each_sample([&](IVec2 sample) {
    if (const Vec2 sum = pull.at(sample); sum.y > 0.0F) {
      float& height = site.ground.at(sample);
      height = glm::mix(height, sum.x / sum.y, std::min(sum.y, 1.0F));
    }
  });
}

}  // namespace sprawl
