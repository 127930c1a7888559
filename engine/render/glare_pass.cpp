// Adds what the eye sees of the lamps themselves: their beams in the night air, and a bright spot
// for each that nothing hides, however far away it is.
#include "render/daylight.hpp"
#include "render/light_pass.hpp"

namespace sprawl {
namespace {

gpu::Pipeline make_adding(const PassSetup& setup, std::string_view vertex,
                          std::string_view fragment) {
  return gpu::make_pipeline(setup.bindings, {.vertex_shader = vertex,
                                             .fragment_shader = fragment,
                                             .colour_format = radiance_format,
                                             .blend = true,
                                             .premultiplied = true});
}

const LightPass& light_pass_of(const FrameState& state) {
  const auto found = std::ranges::find_if(state.passes, [](const std::unique_ptr<Pass>& pass) {
    return std::ranges::contains(pass->declaration().writes, "lamps");
  });
  return dynamic_cast<const LightPass&>(**found);
}

class GlarePass final : public Pass {
 public:
  explicit GlarePass(const PassSetup& setup)
      : Pass({"glare", {"lamps", "depth"}, {"radiance"}}),
        bindings_(setup.bindings),
        has_beams_(setup.settings.shading >= 2),
        glares_(make_adding(setup, "glare.vert", "glare.frag")) {
    if (has_beams_) {
      beams_ = make_adding(setup, "screen.vert", "beams.frag");
    }
  }

  bool record(FrameState& state) override {
    const LightPass& lights = light_pass_of(state);
    const bool beams = has_beams_ && lights.count() > 0 && state.daylight.night > 0.0F;
    if (!beams && lights.glares().empty()) {
      return false;
    }
    gpu::Recording& recording = state.recording;
    recording.begin_rendering({.colour = &state.targets.radiance, .keep_colour = true});
    if (beams) {
      recording.bind(beams_);
      recording.draw(3);
    }
    if (!lights.glares().empty()) {
      recording.bind(glares_);
      bindings_.push(recording, recording.scratch_with(lights.glares()).address);
      recording.draw(3 * glares_a_batch, lights.glares().size());
    }
    recording.end_rendering();
    std::uint32_t count = 0;
    for (const GlareBatch& batch : lights.glares()) {
      count += batch.count;
    }
    state.statistics.triangles += count;
    state.statistics.counts.push_back({"glares", count});
    return true;
  }

 private:
  const gpu::Bindings& bindings_;
  bool has_beams_;
  gpu::Pipeline glares_;
  gpu::Pipeline beams_;
};

}  // namespace

std::unique_ptr<Pass> make_glare_pass(const PassSetup& setup) {
  return std::make_unique<GlarePass>(setup);
}

}  // namespace sprawl
