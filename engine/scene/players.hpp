// The players of a simulation, zero or more, and what each one does in a tick.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/math.hpp"
#include "core/point_index.hpp"
#include "scene/entity.hpp"

namespace sprawl {

/// Bit numbers in `PlayerInput::buttons`. Replays and packets store them, so new ones go last.
enum class Button : std::uint8_t { handbrake, reset, jump, sprint, enter, aim, fire };

/// Quantised, so that a replay or a packet holds exactly what the simulation saw. On foot, the
/// pedals go forward and back and the steering goes sideways, as seen along the aim.
struct PlayerInput {
  std::uint8_t throttle_steps = 0;  ///< Of 255.
  std::uint8_t brake_steps = 0;     ///< Of 255.
  std::int16_t steer_steps = 0;     ///< Of 32767, to the right.
  std::uint32_t buttons = 0;
  std::uint16_t yaw_steps = 0;   ///< Of 65536 to the turn, from north to the left.
  std::int16_t pitch_steps = 0;  ///< Of 32767 to the right angle, upwards.

  /// Clamps throttle and brake to 0..1 and steer to -1..1. NaN counts as zero.
  [[nodiscard]] static PlayerInput from_axes(float throttle, float brake, float steer);

  [[nodiscard]] float throttle() const { return static_cast<float>(throttle_steps) / 255.0F; }
  [[nodiscard]] float brake() const { return static_cast<float>(brake_steps) / 255.0F; }
  [[nodiscard]] float steer() const { return static_cast<float>(steer_steps) / 32767.0F; }
  /// Where the player looks, on the world's axes.
  [[nodiscard]] Vec3 aim() const;
  /// A direction of no length, or with a NaN, changes nothing.
  void aim_along(const Vec3& direction);
  [[nodiscard]] bool held(Button button) const { return (buttons & bit(button)) != 0; }
  void hold(Button button, bool down = true) {
    buttons = down ? buttons | bit(button) : buttons & ~bit(button);
  }
  bool operator==(const PlayerInput&) const = default;

 private:
  static std::uint32_t bit(Button button) { return 1U << static_cast<unsigned>(button); }
};

/// Never reused within a simulation.
enum class PlayerId : std::uint32_t {};

struct Player {
  PlayerId id{};
  DVec3 focus{};            ///< World metres. The world is kept active around it.
  Entity body = no_entity;  ///< What the input controls. The focus follows it.
  PlayerInput input;       ///< Set it before a tick, or in `Phase::input`. It stands until changed.
  PlayerInput last_input;  ///< That of the tick before.
  int view_lag = 0;  ///< Ticks by which what a distant player sees of others is behind the input.

  /// Whether the button went down in this tick.
  [[nodiscard]] bool pressed(Button button) const {
    return input.held(button) && !last_input.held(button);
  }
};

class Players {
 public:
  PlayerId add(const DVec3& focus, Entity body = no_entity);
  /// Under an id that was given elsewhere, and is not in use here.
  Player& add_as(PlayerId id, const DVec3& focus);
  void remove(PlayerId id);

  /// Null once the player has left.
  [[nodiscard]] Player* find(PlayerId id);
  [[nodiscard]] const Player* find(PlayerId id) const;
  /// In order of id, which is that of joining.
  [[nodiscard]] std::span<Player> all() { return players_; }
  [[nodiscard]] std::span<const Player> all() const { return players_; }

  /// Whether there are too many to go through them all for each thing in the world.
  [[nodiscard]] bool are_many() const { return players_.size() > most_few; }
  /// Those to measure a place against: all of a few, and of many only the one who was nearest at
  /// the last `survey`.
  [[nodiscard]] std::span<const Player> to_judge(const DVec2& place) const {
    return are_many() ? all().subspan(foci_.nearest(place).index, 1) : all();
  }
  /// The scene calls this once a tick.
  void survey();

 private:
  static constexpr std::size_t most_few = 8;

  std::vector<Player> players_;
  PointIndex foci_;
  std::uint32_t joined_ = 0;
};

}  // namespace sprawl
