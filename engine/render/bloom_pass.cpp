// Spreads the light of bright things, and meters the picture for the eye to adapt to.
//
// The picture is halved six times, and each level is then blended into the one before it. Even
// levels lie side by side in one image and odd ones in another, so each step reads one and draws
// into the other. The last texel of the first row of the even image holds the adaptation.
#include "render/pass.hpp"

namespace sprawl {
namespace {

constexpr int level_count = 6;
constexpr double adaptation_seconds = 0.8;  ///< In which all but 1/e of a change is followed.

struct Region {
  IVec2 corner{};
  IVec2 size{};
};

/// The twin of the constants in shaders/bloom.glsl.
struct BloomConstants {
  Region source;
  float opacity = 0.0F;  ///< Zero where nothing is blended.
};

class BloomPass final : public Pass {
 public:
  explicit BloomPass(const PassSetup& setup)
      : Pass({"bloom", {"radiance", "openness"}, {"bloom"}}),
        device_(setup.device),
        bindings_(setup.bindings),
        on_(setup.settings.bloom) {}

  void resize(IVec2 size) override {
    std::array<IVec2, 2> sizes{};
    for (int level = 0; on_ && level < level_count; ++level) {
      size = (size + 1) / 2;
      IVec2& whole = sizes[level % 2];
      levels_[level] = {{whole.x, 0}, size};
      whole = {whole.x + size.x, std::max(whole.y, size.y)};
    }
    adaptation_ = {{sizes[0].x++, 0}, IVec2(1)};
    for (int side = 0; side < 2; ++side) {
      images_[side] =
          gpu::Image(device_, {glm::max(sizes[side], 1), radiance_format, drawn_and_sampled});
    }
    metered_at_.reset();
  }

  /// A view that was waited for is a cut, to which the eye is adapted at once.
  Result<> load(gpu::Recording& /*recording*/, const FrameContents& /*contents*/,
                const DVec3& /*eye*/, bool wait) override {
    if (wait) {
      metered_at_.reset();
    }
    return {};
  }

  void prepare(FrameState& state) override {
    if (on_ && !state.frame.studio) {
      state.slots.put("bloom", 30, images_[0], gpu::Sampling::linear);
      state.slots.put("odd bloom", 31, images_[1], gpu::Sampling::linear);
    }
  }

  bool record(FrameState& state) override {
    if (!on_ || state.frame.studio) {
      return false;
    }
    if (*first_ == nullptr) {
      make_pipelines();
    }
    gpu::Recording& recording = state.recording;
    step(recording, first_, 0, levels_[0], {});
    for (int level = 1; level < level_count; ++level) {
      step(recording, halve_[level % 2], level % 2, levels_[level], {levels_[level - 1]});
    }
    const double seconds = state.frame.seconds;
    const double followed =
        metered_at_ ? 1.0 - std::exp(-std::abs(seconds - *metered_at_) / adaptation_seconds) : 1.0;
    step(recording, meter_, 0, adaptation_, {levels_.back(), static_cast<float>(followed)});
    for (int level = level_count - 2; level >= 0; --level) {
      step(recording, spread_[level % 2], level % 2, levels_[level], {levels_[level + 1], 1.0F});
    }
    metered_at_ = seconds;
    return true;
  }

 private:
  void make_pipelines() {
    const auto pipeline = [&](std::string_view shader, bool blend) {
      return gpu::make_pipeline(bindings_, {.vertex_shader = "screen.vert",
                                            .fragment_shader = shader,
                                            .colour_format = radiance_format,
                                            .blend = blend});
    };
    first_ = pipeline("bloom_first.frag", false);
    meter_ = pipeline("meter.frag", true);
    halve_ = {pipeline("bloom_even.frag", false), pipeline("bloom_odd.frag", false)};
    spread_ = {pipeline("bloom_even.frag", true), pipeline("bloom_odd.frag", true)};
  }

  void step(gpu::Recording& recording, const gpu::Pipeline& pipeline, int side,
            const Region& target, const BloomConstants& constants) {
    // What an image holds at first may be no number, which would outlast any blending or filter.
    const bool fresh = !metered_at_ && target.corner == IVec2() && constants.opacity == 0.0F;
    recording.begin_rendering(
        {.colour = &images_[side], .keep_colour = !fresh, .clear_colour = fresh});
    const Vec4 place(target.corner, target.size);
    const VkViewport viewport{place.x, place.y, place.z, place.w, 0.0F, 1.0F};
    const VkRect2D scissor{
        {target.corner.x, target.corner.y},
        {static_cast<std::uint32_t>(target.size.x), static_cast<std::uint32_t>(target.size.y)}};
    vkCmdSetViewport(recording.commands(), 0, 1, &viewport);
    vkCmdSetScissor(recording.commands(), 0, 1, &scissor);
    recording.bind(pipeline);
    bindings_.push(recording, constants);
    recording.draw(3);
    recording.end_rendering();
    images_[side].use_as(recording.commands(), gpu::Use::sampled);
  }

  const gpu::Device& device_;
  const gpu::Bindings& bindings_;
  bool on_;
  std::array<gpu::Image, 2> images_;
  std::array<Region, level_count> levels_{};
  Region adaptation_;
  std::optional<double> metered_at_;  ///< Seconds, on the frames' clock.
  gpu::Pipeline first_;
  gpu::Pipeline meter_;
  std::array<gpu::Pipeline, 2> halve_;  ///< By the image that they draw into.
  std::array<gpu::Pipeline, 2> spread_;
};

}  // namespace

std::unique_ptr<Pass> make_bloom_pass(const PassSetup& setup) {
  return std::make_unique<BloomPass>(setup);
}

}  // namespace sprawl
