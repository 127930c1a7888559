// Works out from the depth and the view from above what hides the sky from each pixel, and what
// light that sends back instead, at half the size.
#include "render/pass.hpp"

namespace sprawl {
namespace {

/// What to multiply the ambient light by, and the metres to the pixel.
constexpr VkFormat format = VK_FORMAT_R16G16B16A16_SFLOAT;

class AmbientOcclusionPass final : public Pass {
 public:
  explicit AmbientOcclusionPass(const PassSetup& setup)
      : Pass({"occlusion", {"depth", "radiance", "overhead", "cascades"}, {"openness"}}),
        device_(setup.device),
        on_(setup.settings.ambient_occlusion) {
    if (on_) {
      gather_ =
          gpu::make_pipeline(setup.bindings, {"screen.vert", "ambient_occlusion.frag", {}, format});
      blur_ = gpu::make_pipeline(setup.bindings,
                                 {"screen.vert", "ambient_occlusion_blur.frag", {}, format});
    }
  }

  void resize(IVec2 size) override {
    const IVec2 half = on_ ? (size + 1) / 2 : IVec2(1);
    noisy_ = gpu::Image(device_, {half, format, drawn_and_sampled});
    openness_ = gpu::Image(device_, {half, format, drawn_and_sampled});
  }

  void prepare(FrameState& state) override {
    if (on_) {
      state.slots.put("noisy openness", 19, noisy_, gpu::Sampling::nearest);
      state.slots.put("openness", 20, openness_, gpu::Sampling::linear);
    }
  }

  bool record(FrameState& state) override {
    if (on_) {
      state.recording.fill(noisy_, gather_);
      state.recording.fill(openness_, blur_);
    }
    return on_;
  }

 private:
  const gpu::Device& device_;
  bool on_;
  gpu::Pipeline gather_;
  gpu::Pipeline blur_;
  gpu::Image noisy_;
  gpu::Image openness_;
};

}  // namespace

std::unique_ptr<Pass> make_ambient_occlusion_pass(const PassSetup& setup) {
  return std::make_unique<AmbientOcclusionPass>(setup);
}

}  // namespace sprawl
