// The lights of vehicles: headlamps, tail lamps, indicators and beacons. They sit where a built-in
// mesh has its lamp faces. A model has none, so its beams start from the ends of its bounds.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "render/lamp.hpp"

namespace sprawl {

class ArtSource;

class VehicleLamps {
 public:
  /// With `paired`, each headlamp has a beam of its own. `art` may be null.
  VehicleLamps(std::shared_ptr<const ArtSource> art, bool paired)
      : art_(std::move(art)), paired_(paired) {}

  /// Adds those that are lit, relative to the scene's origin.
  void gather(const Scene& scene, float tick_fraction, std::vector<Lamp>& lamps);

  struct Fitted {
    Lamp lamp;
    std::uint8_t lit_by = 0;  ///< A bit of `LampGlow`, where `dark` stands for its opposite.
  };

 private:
  [[nodiscard]] const std::vector<Fitted>& fitted_to(const std::string& mesh);

  std::shared_ptr<const ArtSource> art_;
  bool paired_;
  std::map<std::string, std::vector<Fitted>> meshes_;
};

}  // namespace sprawl
