// Tells the flow what stands and moves in the scene.
#pragma once

#include "population/traffic/flow.hpp"
#include "world/sector_lists.hpp"

namespace sprawl::traffic {

class SceneSurroundings : public Surroundings {
 public:
  explicit SceneSurroundings(Scene& scene) : scene_(scene) {}

  void find_obstacles(const Motorist& car, const DVec3& centre, float radius,
                      std::vector<Obstacle>& found) override;
  [[nodiscard]] std::optional<float> footing(const Model& model, const Spot& spot) override;
  [[nodiscard]] bool in_use(LaneId crossing) override;

 private:
  [[nodiscard]] std::optional<Obstacle> vehicle(Entity entity) const;
  [[nodiscard]] Obstacle person(const Thing& thing) const;
  [[nodiscard]] std::optional<Obstacle> object(const Thing& thing) const;

  Scene& scene_;
  std::vector<Listing> listings_;
};

}  // namespace sprawl::traffic
