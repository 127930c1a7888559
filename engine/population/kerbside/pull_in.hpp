// A car's way from its lane into a bay at the kerb. Positions are in world metres.
#pragma once

#include "population/kerbside/depot.hpp"

namespace sprawl::kerbside {

class PullIn {
 public:
  /// None unless the bay lies ahead of the car and beside it, in good time, with a clear way in.
  [[nodiscard]] static std::optional<PullIn> plan(Scene& scene, Entity car, const DVec3& bay,
                                                  const Quat& rotation);

  enum class Progress : std::uint8_t { moving, parked, blocked };
  /// One tick. The car must be `Guided`.
  [[nodiscard]] Progress steer(Scene& scene, Entity car);

 private:
  /// Of the chassis, relative to the scene's origin, with that many metres still to go.
  [[nodiscard]] Pose pose_at(const Scene& scene, float left) const;
  [[nodiscard]] bool is_clear(Scene& scene, Entity car, float left) const;

  VehicleFacts facts_;
  DVec3 bay_{};
  Quat rotation_ = no_rotation;
  Vec3 start_{};  ///< In the bay's space.
  float left_ = 0.0F;
  float speed_ = 0.0F;
  float cruise_ = 0.0F;
  float waited_ = 0.0F;  ///< Seconds.
};

}  // namespace sprawl::kerbside
