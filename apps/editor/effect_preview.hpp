// Plays one effect by itself over flat ground, and can be set to any time of it.
#pragma once

#include "effects/definition.hpp"
#include "effects/marks.hpp"
#include "effects/particles.hpp"
#include "scene/scene.hpp"

namespace sprawl {

struct PreviewSettings {
  DVec3 ground{};       ///< World metres, under the emitter.
  float height = 0.0F;  ///< Metres above that.
  float speed = 0.0F;   ///< Metres a second, at which it goes round a circle.
  bool held = false;    ///< It plays on, as a component does, instead of once.
  Underfoot over = Underfoot::terrain;
};

class EffectPreview {
 public:
  EffectPreview(EffectDefinition definition, const PreviewSettings& settings);

  /// Going back plays it again from its start, to the same result.
  void seek(int tick);

  [[nodiscard]] const Particles& particles() const { return run_->particles; }
  [[nodiscard]] const EffectMarks& marks() const { return run_->marks; }
  /// By layer.
  [[nodiscard]] std::vector<std::size_t> counts() const;

 private:
  struct Run {
    Run(Jobs& jobs, const PreviewSettings& settings);

    Scene scene;
    Entity emitter;
    Particles particles;
    EffectMarks marks;
  };

  std::shared_ptr<const EffectDefinition> definition_;
  PreviewSettings settings_;
  Jobs jobs_{1};
  std::unique_ptr<Run> run_;
};

}  // namespace sprawl
