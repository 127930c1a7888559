// Gathers the frame's point and spot lights, and sorts them into clusters for shaders/lamps.glsl.
#pragma once

#include "render/clusters.hpp"
#include "render/map_lamps.hpp"
#include "render/vehicle_lamps.hpp"

namespace sprawl {

class LightPass final : public Pass {
 public:
  explicit LightPass(const PassSetup& setup);

  void attach(const std::shared_ptr<const CookedWorld>& world) override;
  void take_changes(Scene& scene, float tick_fraction) override;
  [[nodiscard]] Result<> load(gpu::Recording& recording, const FrameContents& contents,
                              const DVec3& eye, bool wait) override;
  [[nodiscard]] bool settled() const override { return !streamer_ || streamer_->settled(); }
  void prepare(FrameState& state) override;
  bool record(FrameState& state) override { return clusters_.record(state); }

  /// Both are of the frame that was prepared last.
  [[nodiscard]] std::span<const GlareBatch> glares() const { return glares_; }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  /// Relative to the eye.
  [[nodiscard]] std::vector<Lamp> moving_lamps(const FrameState& state) const;
  void list_glares(FrameState& state, std::span<const Lamp> moving, bool dark);

  const gpu::Device& device_;
  const QualitySettings& settings_;
  Clusters clusters_;
  std::optional<MapLamps> map_;
  std::optional<Streamer<MapLamps>> streamer_;
  VehicleLamps vehicles_{nullptr, false};
  DVec3 origin_{};
  std::vector<Lamp> of_components_;  ///< Relative to `origin_`.
  std::vector<Lamp> of_vehicles_;    ///< Likewise.
  std::vector<GlareBatch> glares_;
  std::size_t count_ = 0;
};

}  // namespace sprawl
