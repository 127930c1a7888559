#include "effects/swarm.hpp"

#include <hwy/highway.h>

#include <bit>

#include "effects/air.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::FixedTag<float, Swarm::lanes> tag;
using Floats = hn::Vec<decltype(tag)>;
using Row = std::array<float, Swarm::columns>;

enum Column { x, y, z, speed_x, speed_y, speed_z, age, life, slowness, height, slope_x, slope_z };
static_assert(slope_z + 1 == Swarm::columns);

constexpr float rebound = 0.35F;       ///< The share of its fall that a bounce gives back.
constexpr float bounce_grip = 0.55F;   ///< The share of its way along the ground that it keeps.
constexpr float eddy_changes = 0.23F;  ///< A second.

Floats all(float value) {
  return hn::Set(tag, value);
}

/// Much like the sine of whole turns.
Floats wave(Floats turns) {
  const Floats within = turns - hn::Round(turns);
  return all(8.0F) * within * (all(1.0F) - all(2.0F) * hn::Abs(within));
}

class Stepper {
 public:
  explicit Stepper(Swarm::Block& block) : block_(block) {}

  [[nodiscard]] Air::Vectors wind_in(const Air& air, const Vec3& eye) const {
    Air::Vectors places;
    for (int axis = 0; axis < 3; ++axis) {
      hn::StoreU(get(axis) - all(eye[axis]), tag, places[axis].data());
    }
    Air::Lanes ages;
    hn::StoreU(get(age) * get(life), tag, ages.data());
    return air.at(places, ages);
  }

  /// No component of the swirl depends on its own axis, so it neither gathers nor spreads them.
  void push(const ParticleForces& forces, const Air::Vectors& wind, float seconds) {
    const Floats slow = get(slowness);
    const Floats turns = all(1.0F / forces.eddy) / (slow * slow);
    const Floats phase = all(seconds * eddy_changes);
    const Floats swirl = all(0.5F * forces.turbulence) * slow;
    const Floats grip = hn::Min(all(forces.drag * tick_seconds) / slow, all(1.0F));
    for (int axis = 0; axis < 3; ++axis) {
      const Floats air = hn::LoadU(tag, wind[axis].data()) * all(forces.wind) +
                         swirl * (wave(get((axis + 1) % 3) * turns + phase) +
                                  wave(get((axis + 2) % 3) * turns * all(0.61F) - phase));
      const Floats fall = all(axis == y ? forces.gravity * tick_seconds : 0.0F);
      set(speed_x + axis, get(speed_x + axis) + (air - get(speed_x + axis)) * grip - fall);
    }
  }

  void move() {
    const Floats tick = all(tick_seconds);
    for (int axis = 0; axis < 3; ++axis) {
      set(axis, get(axis) + get(speed_x + axis) * tick);
    }
    set(age, get(age) + tick / get(life));
  }

  void land(ParticleLanding landing) {
    const Floats rise = get(slope_x) * get(speed_x) + get(slope_z) * get(speed_z);
    set(height, get(height) + rise * all(tick_seconds));
    const auto below = get(y) < get(height);
    const auto set_below = [&](int column, Floats value) {
      set(column, hn::IfThenElse(below, value, get(column)));
    };
    set_below(y, get(height));
    if (landing == ParticleLanding::vanish) {
      set_below(age, all(1.0F));
    } else if (landing == ParticleLanding::slide) {
      set_below(speed_y, rise);
    } else {
      set_below(speed_y, rise * all(bounce_grip) + hn::Abs(get(speed_y) - rise) * all(rebound));
      set_below(speed_x, get(speed_x) * all(bounce_grip));
      set_below(speed_z, get(speed_z) * all(bounce_grip));
    }
  }

 private:
  [[nodiscard]] Floats get(int column) const { return hn::LoadU(tag, block_[column].data()); }
  void set(int column, Floats value) { hn::StoreU(value, tag, block_[column].data()); }

  Swarm::Block& block_;
};

}  // namespace

void Swarm::add(const ParticleMotion& motion, const ParticleTraits& traits) {
  const std::size_t index = size();
  traits_.push_back(traits);
  // A new block is filled with it, so that the spare lanes divide by nothing odd.
  const bool opens_block = index % lanes == 0;
  if (opens_block) {
    blocks_.emplace_back();
  }
  for (std::size_t lane = 0; lane < (opens_block ? lanes : 1); ++lane) {
    put(index + lane, motion);
  }
}

void Swarm::put(std::size_t index, const ParticleMotion& motion) {
  const auto row = std::bit_cast<Row>(motion);
  for (std::size_t column = 0; column < columns; ++column) {
    blocks_[index / lanes][column][index % lanes] = row[column];
  }
}

ParticleMotion Swarm::motion(std::size_t index) const {
  Row row{};
  for (std::size_t column = 0; column < columns; ++column) {
    row[column] = blocks_[index / lanes][column][index % lanes];
  }
  return std::bit_cast<ParticleMotion>(row);
}

void Swarm::step(const ParticleForces& forces, const Air& air, const Vec3& eye, float seconds) {
  const bool is_blown = forces.drag > 0.0F && forces.wind != 0.0F;
  for (Block& block : blocks_) {
    Stepper stepper(block);
    stepper.push(forces, is_blown ? stepper.wind_in(air, eye) : Air::Vectors{}, seconds);
    stepper.move();
    if (forces.landing != ParticleLanding::none) {
      stepper.land(forces.landing);
    }
  }
  drop_dead();
}

void Swarm::drop_dead() {
  for (std::size_t index = size(); index-- > 0;) {
    if (blocks_[index / lanes][age][index % lanes] >= 1.0F) {
      put(index, motion(size() - 1));
      traits_[index] = traits_.back();
      traits_.pop_back();
    }
  }
  blocks_.resize((size() + lanes - 1) / lanes);
}

void Swarm::shift(const Vec3& offset) {
  for (std::size_t index = 0; index < size(); ++index) {
    ParticleMotion moved = motion(index);
    moved.position += offset;
    moved.floor.height += offset.y;
    put(index, moved);
  }
}

}  // namespace sprawl
