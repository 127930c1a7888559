// Gives every shader the winds and waves round the eye, as the block of shaders/wind.glsl.
#include "effects/air.hpp"
#include "render/pass.hpp"

namespace sprawl {
namespace {

class WindPass final : public Pass {
 public:
  WindPass() : Pass({"wind", {}, {"wind"}}) {}

  void attach(const std::shared_ptr<const CookedWorld>& /*world*/) override { weather_ = {}; }

  void take_changes(Scene& scene, float tick_fraction) override {
    weather_ = weather_of(scene, tick_fraction);
  }

  void prepare(FrameState& state) override {
    const Air air = weather_.round(state.views.eye());
    state.slots.put(5, state.recording.scratch_with(std::span(&air, 1)));
    state.statistics.counts.push_back({"waves", air.wave_count});
  }

 private:
  Weather weather_;
};

}  // namespace

std::unique_ptr<Pass> make_wind_pass(const PassSetup& /*setup*/) {
  return std::make_unique<WindPass>();
}

}  // namespace sprawl
