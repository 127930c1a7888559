// Blends the sorted sprites of particles over the shaded picture, in one draw.
#include "effects/sprites.hpp"
#include "render/pass.hpp"

namespace sprawl {
namespace {

constexpr int billows_side = 256;  ///< Texels; the twin of that in shaders/billows.frag.
constexpr VkFormat billows_format = VK_FORMAT_R8G8B8A8_UNORM;

class ParticlePass final : public Pass {
 public:
  explicit ParticlePass(const PassSetup& setup)
      : Pass({"particles", {"depth", "cascades", "smoke map"}, {"radiance"}}),
        bindings_(setup.bindings),
        billows_(setup.device, {IVec2(billows_side), billows_format, drawn_and_sampled}),
        make_billows_(
            gpu::make_pipeline(bindings_, {"screen.vert", "billows.frag", {}, billows_format})),
        sprites_(gpu::make_pipeline(bindings_, {.vertex_shader = "particle.vert",
                                                .fragment_shader = "particle.frag",
                                                .colour_format = radiance_format,
                                                .blend = true,
                                                .premultiplied = true})) {}

  void prepare(FrameState& state) override {
    state.slots.put("billows", 23, billows_, gpu::Sampling::tiled);
  }

  bool record(FrameState& state) override {
    const ParticlePicture* picture = state.frame.particles;
    if (picture == nullptr || picture->sprites.empty()) {
      return false;
    }
    gpu::Recording& recording = state.recording;
    if (!std::exchange(has_billows_, true)) {
      recording.fill(billows_, make_billows_);
    }
    // The shader reads the depth itself, so that a sprite fades where it meets a surface.
    recording.begin_rendering({.colour = &state.targets.radiance, .keep_colour = true});
    recording.bind(sprites_);
    bindings_.push(recording, recording.scratch_with(picture->sprites).address);
    recording.draw(6 * picture->sprites.size());
    recording.end_rendering();
    return true;
  }

 private:
  const gpu::Bindings& bindings_;
  gpu::Image billows_;  ///< A tiling pattern of round lumps, drawn when the first particle is.
  bool has_billows_ = false;
  gpu::Pipeline make_billows_;
  gpu::Pipeline sprites_;
};

}  // namespace

std::unique_ptr<Pass> make_particle_pass(const PassSetup& setup) {
  return std::make_unique<ParticlePass>(setup);
}

}  // namespace sprawl
