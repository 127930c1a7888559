#include "net/motion.hpp"

namespace sprawl::net {
namespace {

template <class Step>
Step nearest_step(double steps) {
  constexpr double most = std::numeric_limits<Step>::max();
  return std::isnan(steps) ? Step{} : static_cast<Step>(std::rint(std::clamp(steps, -most, most)));
}

template <class Step, std::size_t Count>
void write_gaps(BitWriter& out, const std::array<Step, Count>& steps,
                const std::array<Step, Count>& guess) {
  for (std::size_t index = 0; index < Count; ++index) {
    out.whole(static_cast<Step>(std::int64_t{steps[index]} - guess[index]));
  }
}

template <class Step, std::size_t Count>
void add_gaps(BitReader& in, std::array<Step, Count>& steps) {
  for (Step& step : steps) {
    step = static_cast<Step>(std::int64_t{step} + in.whole());
  }
}

}  // namespace

Motion Motion::of(const DVec3& position, const Quat& rotation, const Vec3& velocity) {
  Motion motion;
  for (int axis = 0; axis < 3; ++axis) {
    motion.place[axis] = nearest_step<std::int32_t>(position[axis] * steps_a_metre);
    motion.speed[axis] = nearest_step<std::int16_t>(velocity[axis] * speed_steps);
  }
  const Vec4 parts = Vec4(rotation.x, rotation.y, rotation.z, rotation.w) *
                     std::copysign(static_cast<float>(rotation_steps), rotation.w);
  for (int part = 0; part < 4; ++part) {
    motion.turn[part] = nearest_step<std::int16_t>(parts[part]);
  }
  return motion;
}

Quat Motion::rotation() const {
  return glm::normalize(Quat::wxyz(turn[3], turn[0], turn[1], turn[2]));  // Zero gives none.
}

void write_motion(BitWriter& out, const Motion& motion, const Motion& guess) {
  write_gaps(out, motion.place, guess.place);
  write_gaps(out, motion.speed, guess.speed);
  write_gaps(out, motion.turn, guess.turn);
}

Motion read_motion(BitReader& in, const Motion& guess) {
  Motion motion = guess;
  add_gaps(in, motion.place);
  add_gaps(in, motion.speed);
  add_gaps(in, motion.turn);
  return motion;
}

}  // namespace sprawl::net
