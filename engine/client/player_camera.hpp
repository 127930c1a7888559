// The camera of one client: the shot that the game has chosen, or the one that the user prefers.
#pragma once

#include <optional>

#include "client/aimed_view.hpp"
#include "controls/chase_camera.hpp"
#include "controls/free_camera.hpp"
#include "simulation/simulation.hpp"

namespace sprawl {

enum class CameraMode : std::uint8_t { chase, aerial, follow, fixed, free, sight };

struct Shot {
  CameraMode mode = CameraMode::chase;
  StableId subject = 0;  ///< Zero for whatever body the player has.
  DVec3 eye{};           ///< World metres; but to `follow`, metres in the subject's own axes.
  DVec3 target{};        ///< What a `fixed` or a `free` eye looks at; never the eye itself.
  float zoom = 1.0F;     ///< Of a `sight`.
};

/// It keeps nothing that points into a simulation, so it outlasts one that is replaced.
class PlayerCamera {
 public:
  explicit PlayerCamera(PlayerId player) : player_(player) {}

  Shot shot;                           ///< The game's.
  std::optional<float> field_of_view;  ///< Radians; replaces that of the game's shot.

  /// The user's shot, which wins over the game's.
  void prefer(const std::optional<Shot>& preferred);
  /// From the game's shot to the aerial one, to the free one, and back.
  void step_preference();
  [[nodiscard]] CameraMode mode() const { return chosen().mode; }

  /// Whether the mouse turns it, as of the last `tick` or `place`.
  [[nodiscard]] bool takes_mouse() const { return mode() == CameraMode::free || is_aiming(); }
  /// What the player aims along. Zero for one who has neither a character nor a turret.
  [[nodiscard]] Vec3 aim(const Simulation& simulation);
  /// Turns a view that the player aims, as the mouse would.
  void look_along(const Simulation& simulation, const Vec3& direction);

  /// Once a frame. `glance` turns a chase view, in radians to the left.
  void steer(const InputState& devices, float glance, float seconds);
  /// After each tick.
  void tick(const Simulation& simulation);
  /// For a frame that is `fraction` of the way between the last two ticks. With its subject gone,
  /// the camera stays where it was.
  const Camera& place(const Simulation& simulation, float fraction);
  /// What it moves with; zero for nothing.
  [[nodiscard]] StableId carrier(const Scene& scene) const;
  /// As last placed.
  [[nodiscard]] const Camera& view() const { return view_; }

 private:
  [[nodiscard]] const Shot& chosen() const { return preferred_ ? *preferred_ : shot; }
  [[nodiscard]] Entity subject_in(const Scene& scene) const;
  [[nodiscard]] bool is_aiming() const {
    return trails_aimed_ && (mode() == CameraMode::chase || mode() == CameraMode::sight);
  }
  /// The view of a subject that is trailed.
  [[nodiscard]] Camera trailing(const Simulation& simulation, Entity subject, float fraction) const;
  /// Jumps behind a subject that is new, or that has jumped itself. Returns whether it did.
  bool catch_up(const Simulation& simulation, Entity subject);

  PlayerId player_;
  std::optional<Shot> preferred_;
  ChaseCamera chase_;
  FreeCamera free_;
  AimedView aimed_;
  bool trails_aimed_ = false;
  StableId character_ = 0;  ///< The player's, when the subject was last looked at.
  Camera glided_from_;      ///< As the player got in or out.
  int glide_ticks_ = 0;     ///< That are left.
  float glance_ = 0.0F;
  StableId trailed_ = 0;
  DVec3 trailed_position_{};
  int resets_seen_ = 0;
  Camera view_;
  bool has_view_ = false;
};

}  // namespace sprawl
