#include "effects/air.hpp"

#include <hwy/highway.h>

#include <algorithm>
#include <span>

namespace sprawl {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::FixedTag<float, std::tuple_size_v<Air::Lanes>> tag;
using Floats = hn::Vec<decltype(tag)>;

constexpr float front_seconds = 0.3F;  ///< That a wave's front takes to pass.

/// Whole ripples in `gust_period`, which makes them 61, 37, 22 and 12 m long, and their shares.
constexpr std::array<std::pair<DVec2, Vec2>, 4> gust_ripples{{{{16, -5}, {0.36F, 0.07F}},
                                                              {{9, 26}, {0.28F, -0.12F}},
                                                              {{-37, 28}, {0.22F, 0.1F}},
                                                              {{74, 43}, {0.14F, -0.09F}}}};

Floats all(float value) {
  return hn::Set(tag, value);
}

Floats saturated(Floats value) {
  return hn::Clamp(value, all(0.0F), all(1.0F));
}

/// Much like the sine of whole turns.
Floats swell(Floats turns) {
  const Floats within = turns - hn::Round(turns);
  return all(8.0F) * within * (all(1.0F) - all(2.0F) * hn::Abs(within));
}

struct Triple {
  Floats x;
  Floats y;
  Floats z;

  Triple operator+(const Triple& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Triple operator*(Floats factor) const { return {x * factor, y * factor, z * factor}; }
};

Triple all(const Vec3& value) {
  return {all(value.x), all(value.y), all(value.z)};
}

Floats share_inside(const WindBox& box, const Triple& place) {
  const Triple offset = place + all(-box.centre);
  const Triple local =
      all(box.to_box[0]) * offset.x + all(box.to_box[1]) * offset.y + all(box.to_box[2]) * offset.z;
  const Floats depth = hn::Min(
      hn::Min(all(box.half_size.x) - hn::Abs(local.x), all(box.half_size.y) - hn::Abs(local.y)),
      all(box.half_size.z) - hn::Abs(local.z));
  return saturated(depth / all(box.edge));
}

Triple wind_of(const Air& air, const Triple& place) {
  Floats open = all(1.0F);
  Triple steady = all(Vec3());
  Triple gusty = steady;
  for (const WindBox& box : std::span(air.boxes).first(air.box_count)) {
    const Floats inside = share_inside(box, place);
    open = open * (all(1.0F) - inside * all(box.shelter));
    steady = steady + all(box.velocity) * inside;
    gusty = gusty + all(box.velocity * box.gusts) * inside;
  }
  gusty = gusty + all(air.gusty) * open;
  Floats along = all(0.0F);
  Floats across = along;
  for (const GustTrain& train : air.gusts) {
    const Floats ripple =
        swell(place.x * all(train.turns.x) + place.z * all(train.turns.y) + all(train.phase));
    along = along + ripple * all(train.share.x);
    across = across + ripple * all(train.share.y);
  }
  return steady + all(air.steady) * open + gusty * along +
         Triple{hn::Neg(gusty.z), all(0.0F), gusty.x} * across;
}

Triple front_of(const WaveFront& wave, const Triple& place, Floats age) {
  const Triple away = place + all(-wave.centre);
  const Floats distance = hn::Sqrt(away.x * away.x + away.y * away.y + away.z * away.z);
  const Floats left = saturated(all(1.0F) - distance / all(wave.radius));
  const Floats passed =
      saturated((all(wave.age) - distance / all(wave.speed)) / all(front_seconds));
  const Floats speed = all(4.0F * wave.strength) * left * left * passed * (all(1.0F) - passed);
  return away * hn::IfThenElseZero(age > all(wave.age), speed / hn::Max(distance, all(1.0F)));
}

float remoteness(const WindBox& box) {
  return glm::length(glm::max(glm::abs(box.to_box * box.centre) - box.half_size, 0.0F));
}

/// It is least for those that are strong, young and large in the picture.
float remoteness(const WaveFront& wave) {
  const float left = wave.radius / wave.speed + wave_settling - wave.age;
  const float radii = glm::length(wave.centre) / wave.radius;
  return -wave.strength * left * left / (1.0F + radii * radii);
}

/// Returns how many it has kept.
template <class Item, std::size_t room>
std::uint32_t keep_nearest(const std::vector<std::pair<DVec3, Item>>& placed, const DVec3& point,
                           std::array<Item, room>& kept) {
  const auto item = [&](std::size_t index) {
    Item moved = placed[index].second;
    moved.centre = placed[index].first - point;
    return moved;
  };
  std::vector<std::pair<float, std::size_t>> ranks;
  ranks.reserve(placed.size());
  for (std::size_t index = 0; index < placed.size(); ++index) {
    ranks.emplace_back(remoteness(item(index)), index);
  }
  std::ranges::sort(ranks);
  ranks.resize(std::min(ranks.size(), room));
  std::ranges::transform(ranks, kept.begin(), item, &std::pair<float, std::size_t>::second);
  return ranks.size();
}

}  // namespace

Air Weather::round(const DVec3& point) const {
  Air air{steady, gusty};
  for (std::size_t index = 0; index < gust_ripples.size(); ++index) {
    const DVec2 turns = gust_ripples[index].first / double{gust_period};
    const double phase = glm::fract(glm::dot(turns, from_above(point) - drift));
    air.gusts[index] = {turns, static_cast<float>(phase), -glm::dot(Vec2(turns), travel),
                        gust_ripples[index].second};
  }
  air.box_count = keep_nearest(boxes, point, air.boxes);
  air.wave_count = keep_nearest(waves, point, air.waves);
  return air;
}

Air::Vectors Air::at(const Vectors& places, const Lanes& ages) const {
  const auto load = [](const Lanes& lanes) { return hn::LoadU(tag, lanes.data()); };
  const Triple place{load(places[0]), load(places[1]), load(places[2])};
  Triple velocity = wind_of(*this, place);
  for (const WaveFront& wave : std::span(waves).first(wave_count)) {
    if (wave.age < wave.radius / wave.speed + front_seconds) {
      velocity = velocity + front_of(wave, place, load(ages));
    }
  }
  Vectors velocities;
  hn::StoreU(velocity.x, tag, velocities[0].data());
  hn::StoreU(velocity.y, tag, velocities[1].data());
  hn::StoreU(velocity.z, tag, velocities[2].data());
  return velocities;
}

}  // namespace sprawl
