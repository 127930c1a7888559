#include "render/quality.hpp"

#include <utility>

#include "scene/cases.hpp"

namespace sprawl {

Quality quality_for(const DeviceClass& device, const QualityLevels& levels) {
  for (const Quality quality : {Quality::ultra, Quality::medium}) {
    const DeviceClass& needs = levels[std::to_underlying(quality)].needs;
    if (device.discrete >= needs.discrete && device.video_memory >= needs.video_memory) {
      return quality;
    }
  }
  return Quality::minimal;
}

QualityTier tier_of(Quality quality) {
  if (quality == Quality::ultra) {
    return QualityTier::ultra;
  }
  return quality == Quality::medium ? QualityTier::medium : QualityTier::minimal;
}

}  // namespace sprawl
