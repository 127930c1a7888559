// Maps the smoke as the sun sees it: its thickness, and its place along the rays.
#include "effects/sprites.hpp"
#include "render/pass.hpp"

namespace sprawl {
namespace {

constexpr int map_side = 384;  ///< Texels; the twin of that in shaders/smoke_shadow.vert.
constexpr VkFormat map_format = VK_FORMAT_R16G16_SFLOAT;

class SmokeShadowPass final : public Pass {
 public:
  explicit SmokeShadowPass(const PassSetup& setup)
      : Pass({"smoke shadows", {}, {"smoke map"}}),
        bindings_(setup.bindings),
        map_(setup.device, {IVec2(map_side), map_format, drawn_and_sampled}),
        casters_(gpu::make_pipeline(bindings_, {.vertex_shader = "smoke_shadow.vert",
                                                .fragment_shader = "smoke_shadow.frag",
                                                .colour_format = map_format,
                                                .blend = true,
                                                .premultiplied = true})) {}

  void prepare(FrameState& state) override {
    state.slots.put("smoke map", 24, map_, gpu::Sampling::linear);
  }

  bool record(FrameState& state) override {
    const ParticlePicture* picture = state.frame.particles;
    if (picture == nullptr || picture->casters.empty()) {
      return false;
    }
    gpu::Recording& recording = state.recording;
    recording.begin_rendering({.colour = &map_, .clear_colour = true});
    recording.bind(casters_);
    bindings_.push(recording, recording.scratch_with(picture->casters).address);
    recording.draw(6 * picture->casters.size());
    recording.end_rendering();
    return true;
  }

 private:
  const gpu::Bindings& bindings_;
  gpu::Image map_;
  gpu::Pipeline casters_;
};

}  // namespace

std::unique_ptr<Pass> make_smoke_shadow_pass(const PassSetup& setup) {
  return std::make_unique<SmokeShadowPass>(setup);
}

}  // namespace sprawl
