// One model in a scene of its own, scaled to a fixed size so that light and shadows suit any.
#pragma once

#include "assets/prefab.hpp"
#include "assets/rig.hpp"
#include "render/renderer.hpp"
#include "scene/scene.hpp"
#include "world/cooked_asset.hpp"

namespace sprawl {

/// Where the model is seen from. It starts towards +X +Y +Z.
struct Orbit {
  float bearing = 0.6F;     ///< Radians from +Z towards +X.
  float elevation = 0.45F;  ///< Radians.
  float remoteness = 1.0F;  ///< Times the distance at which the first view just holds the model.
};

class ViewStage {
 public:
  /// With no window, it draws offscreen.
  [[nodiscard]] static Result<std::unique_ptr<ViewStage>> open(
      std::shared_ptr<const CookedAsset> asset, IVec2 size, Window* window);

  ViewStage(std::shared_ptr<const CookedAsset> asset, std::unique_ptr<Renderer> renderer)
      : asset_(std::move(asset)), renderer_(std::move(renderer)) {}

  /// Holds the model at a time of a clip, which wraps round. No `clip` is the rest pose. The
  /// view holds the whole of that clip, and stands still during it.
  [[nodiscard]] Result<> pose(const std::string& clip, float seconds);
  [[nodiscard]] Frame frame(const Orbit& orbit) const;
  [[nodiscard]] Renderer& renderer() { return *renderer_; }

 private:
  [[nodiscard]] Result<> add_model();
  [[nodiscard]] Result<> fit_view(const Clip* clip);

  std::shared_ptr<const CookedAsset> asset_;
  std::unique_ptr<Renderer> renderer_;
  Jobs jobs_{1};
  Scene scene_{jobs_};
  Entity root_ = no_entity;
  Prefab prefab_;
  Rig rig_;

  // What the view was last fitted to.
  std::optional<std::string> clip_;
  float aspect_ = 1.0F;
  float distance_ = 0.0F;  ///< Metres from the eye to what it orbits.
};

}  // namespace sprawl
