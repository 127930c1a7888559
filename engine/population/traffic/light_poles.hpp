// The traffic lights that are seen: an entity beside each stop line near a player.
#pragma once

#include "population/traffic/flow.hpp"

namespace sprawl::traffic {

/// The outermost lanes that end at a light, whose bounds come within `radius` metres.
[[nodiscard]] std::vector<const Link*> lit_approaches(const Streets& streets, const DVec2& centre,
                                                      double radius);
[[nodiscard]] TrafficLight light_of(const Link& approach, std::uint64_t tick);

class LightPoles {
 public:
  LightPoles(Scene& scene, Flow& flow) : scene_(scene), flow_(flow) {}

  void update(bool at_once);

 private:
  struct Pole {
    Entity entity = no_entity;  ///< None where there is no room. One that is broken stays so.
    DVec2 place{};
    Phasing phasing;
    std::optional<Aspect> shown;
  };

  [[nodiscard]] Pole make(const Link& approach);

  Scene& scene_;
  Flow& flow_;
  std::map<StableId, Pole> poles_;  ///< By lane.
};

}  // namespace sprawl::traffic
