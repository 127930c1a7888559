// Makes the picture: tone maps the radiance, then draws the overlay on top.
#include "render/overlay_pass.hpp"
#include "render/pass.hpp"

namespace sprawl {
namespace {

class OutputPass final : public Pass {
 public:
  explicit OutputPass(const PassSetup& setup)
      : Pass({"output", {"radiance", "openness", "bloom"}, {"picture"}}),
        setup_(setup),
        tone_map_(gpu::make_pipeline(setup.bindings,
                                     {"screen.vert", "tone_map.frag", {}, setup.picture_format})),
        smooth_(gpu::make_pipeline(setup.bindings,
                                   {"screen.vert", "smooth_edges.frag", {}, setup.picture_format})),
        overlay_(setup.device, setup.bindings, setup.picture_format) {}

  void resize(IVec2 size) override {
    const bool direct =
        setup_.samples != VK_SAMPLE_COUNT_1_BIT && setup_.settings.budget.fewest_pixels == 0;
    const gpu::ImageSettings stage{direct ? IVec2(1) : size, setup_.picture_format,
                                   drawn_and_sampled | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    toned_ = gpu::Image(setup_.device, stage);
    smoothed_ = gpu::Image(setup_.device, stage);
  }

  void prepare(FrameState& state) override {
    state.slots.put("toned", 21, toned_, gpu::Sampling::linear);
  }

  bool record(FrameState& state) override {
    gpu::Recording& recording = state.recording;
    gpu::Image& picture = state.picture;
    const Overlay* overlay = state.frame.overlay;
    const bool overlaid = overlay != nullptr && !overlay->quads.empty();
    if (overlaid) {
      overlay_.upload(recording, *overlay);
    }
    const bool stretched = state.targets.radiance.size() != picture.size();
    gpu::Image* stage = stretched || !state.targets.multisampled ? &toned_ : &picture;
    recording.begin_rendering({stage});
    recording.bind(tone_map_);
    recording.draw(3);
    if (!state.targets.multisampled) {
      recording.end_rendering();
      stage->use_as(recording.commands(), gpu::Use::sampled);
      stage = stretched ? &smoothed_ : &picture;
      recording.begin_rendering({stage});
      recording.bind(smooth_);
      recording.draw(3);
    }
    if (stretched) {
      recording.end_rendering();
      recording.stretch(*stage, picture);
      recording.begin_rendering({.colour = &picture, .keep_colour = true});
    }
    if (overlaid) {
      overlay_.draw(recording, *overlay, picture.size());
    }
    recording.end_rendering();
    return true;
  }

 private:
  PassSetup setup_;
  gpu::Pipeline tone_map_;
  gpu::Pipeline smooth_;
  OverlayPass overlay_;
  /// Colours as they are shown, where they cannot go straight to the picture: before their edges
  /// are smoothed, and before they are stretched.
  gpu::Image toned_;
  gpu::Image smoothed_;
};

}  // namespace

std::unique_ptr<Pass> make_output_pass(const PassSetup& setup) {
  return std::make_unique<OutputPass>(setup);
}

}  // namespace sprawl
