// Subtrees that count only in some cases: in a state of a switch, at a level of detail, or at a
// level of quality. Each of the three is judged by itself, so none disturbs another.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// Change it through `set_switch` or `Scene::edit`.
struct Switch {
  std::string state;
  bool changed = false;  ///< Actions have yet to hear of it.
  std::string applied;   ///< The scene's own: `state` before the latest edit.
};

/// The entity and all below it are off, unless the nearest `Switch` above is in one of `states`.
struct SwitchCase {
  std::string states;  ///< Separated by spaces.
};

/// The entity and all below it are drawn only at these levels of the nearest `Lod` at or above it.
struct LodCase {
  std::int32_t from = 0;
  std::int32_t to = 3;
};

enum class QualityTier : std::uint8_t { minimal, medium, ultra };

/// The entity and all below it are drawn only at these levels of quality.
struct QualityCase {
  QualityTier from = QualityTier::minimal;
  QualityTier to = QualityTier::ultra;
};

/// On every entity that a switch has turned off: it is not drawn, does not collide and hears
/// nothing. The scene brings it up to date after the `input` phase and after each action.
struct SwitchedOff {};

/// On every entity that a `LodCase` or a `QualityCase` hides. The simulation must not read it.
struct Unseen {};

void set_switch(Scene& scene, Entity entity, std::string_view state);

/// The entity itself if it has a `Switch`, or else the nearest above it, or `no_entity`.
[[nodiscard]] Entity switch_of(const Scene& scene, Entity entity);

/// For the renderer to call. A scene starts at `medium`.
void set_quality_tier(Scene& scene, QualityTier tier);

/// Has the subtree judged again. Call it after giving the entity another parent.
void review_cases(Scene& scene, Entity entity);

/// Brings the two marks up to date. The scene and `take_render_changes` do this themselves.
void settle_cases(Scene& scene);

/// Registers the components. Every scene does this itself.
void add_cases(Scene& scene);

}  // namespace sprawl
