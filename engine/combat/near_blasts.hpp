// The blasts round a small patch of ground, side by side so that they are weighed eight at a time.
#pragma once

#include <optional>

#include "combat/blasts.hpp"

namespace sprawl {

class NearBlasts {
 public:
  /// Forgets those that it had.
  void gather(const Blasts& blasts, const Box& patch);
  /// Works out the damage of each to a box within the patch.
  void weigh(const Box& box);
  /// Gives the blast with the most of that, if it is at least `least` points, and strikes it out.
  [[nodiscard]] std::optional<std::uint32_t> take_strongest(float least);

 private:
  std::vector<std::uint32_t> indices_;
  // Each is filled up to a whole group with blasts that do nothing.
  std::array<std::vector<float>, 3> centres_;
  std::vector<float> damages_;
  std::vector<float> fadings_;  ///< Points a metre.
  std::vector<float> points_;
};

}  // namespace sprawl
