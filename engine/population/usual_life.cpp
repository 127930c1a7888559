#include "population/usual_life.hpp"

#include <algorithm>
#include <utility>

namespace sprawl {
namespace {

/// Every two hours from midnight.
using Day = std::array<float, 12>;
constexpr Day driving{0.25F, 0.12F, 0.12F, 0.45F, 1.0F, 0.8F, 0.85F, 0.85F, 1.0F, 1.0F, 0.6F, 0.4F};
constexpr Day walking{0.15F, 0.05F, 0.04F, 0.2F, 0.8F, 0.8F, 1.0F, 0.9F, 1.0F, 1.0F, 0.6F, 0.35F};

// By `DistrictKind`.
using Kinds = std::array<float, district_kind_count>;
constexpr Kinds cars{0.25F, 0.45F, 0.75F, 1.0F, 0.45F};
constexpr Kinds pedestrians{0.03F, 0.25F, 0.6F, 1.0F, 0.12F};
constexpr Kinds parked{0.1F, 0.6F, 0.9F, 1.0F, 0.5F};

// Those that park come first, and the bus last.
constexpr std::size_t parking_count = 7;
constexpr auto vehicles = std::to_array<UsualPrefab>({
    {"sedan", 3.0F, 3.5F},
    {"hatchback", 5.0F, 1.0F},
    {"suv", 0.5F, 3.0F},
    {"sports_car", 0.0F, 1.5F},
    {"pickup", 1.5F, 0.1F, {3.0F, 1.0F, 0.5F, 0.2F, 3.0F}},
    {"van", 1.5F, 0.3F, {1.0F, 0.6F, 1.0F, 1.0F, 4.0F}},
    {"motorcycle", 0.4F, 0.4F},
    {"taxi", 0.5F, 1.0F, {0.0F, 0.2F, 1.0F, 2.5F, 0.1F}},
    {"bus", 0.6F, 0.6F, {0.3F, 0.7F, 1.0F, 1.0F, 0.5F}},
});
constexpr auto boats = std::to_array<UsualPrefab>({{"boat"}});
constexpr auto people = std::to_array<UsualPrefab>({
    {"person", 2.0F, 2.0F},
    {"person_casual", 2.0F, 2.0F},
    {"person_coat"},
    {"person_dress", 1.0F, 2.0F},
    {"person_elder"},
    {"person_student", 1.5F, 1.0F},
    {"person_jogger", 0.3F, 0.8F, {2.0F, 2.0F, 1.0F, 0.5F, 0.0F}},
    {"person_suit", 0.2F, 1.5F, {0.0F, 0.4F, 1.0F, 2.5F, 0.2F}},
    {"person_worker", 0.6F, 0.2F, {2.0F, 0.5F, 0.7F, 0.7F, 10.0F}},
});

constexpr auto paints = std::to_array<std::uint32_t>(
    {0xF2F2EE, 0xF2F2EE, 0xB9BEC4, 0xB9BEC4, 0x6B7178, 0x2B2E33, 0x2B2E33, 0x1F4F8F, 0x4F8FC4,
     0xB3302A, 0x7A2430, 0x2F6B52, 0xD9C9A0, 0xE0902A});
constexpr auto clothes =
    std::to_array<std::uint32_t>({0xF0EDE4, 0x2F4A7A, 0x6FA0CF, 0xC2413A, 0x3E7D5A, 0xE3B341,
                                  0x444A52, 0xD98AA6, 0x7A5C99, 0xD9773B, 0x9AA3AB, 0x2FA3A0});

float at_hour(const Day& day, float hour) {
  const auto before = static_cast<std::size_t>(hour / 2.0F);
  return std::lerp(day[before % day.size()], day[(before + 1) % day.size()],
                   hour / 2.0F - static_cast<float>(before));
}

}  // namespace

Locality usual_life(DistrictKind kind, float hour) {
  const std::size_t index = std::to_underlying(kind);
  return {.kind = kind,
          .traffic = cars[index] * at_hour(driving, hour),
          .pedestrians = pedestrians[index] * at_hour(walking, hour),
          .parked = parked[index]};
}

std::span<const UsualPrefab> usual_prefabs(Role role) {
  switch (role) {
    case Role::main_road:
      return vehicles;
    case Role::traffic:
      return std::span(vehicles).first(vehicles.size() - 1);
    case Role::parked:
      return std::span(vehicles).first(parking_count);
    case Role::moored:
      return boats;
    case Role::pedestrian:
      return people;
  }
  return {};
}

float weight_in(const UsualPrefab& prefab, const Locality& place) {
  return std::lerp(prefab.poor, prefab.rich, place.wealth) *
         prefab.by_kind[std::to_underlying(place.kind)];
}

Colour draw_tint(std::string_view prefab, Random& random) {
  if (std::ranges::contains(people, prefab, &UsualPrefab::name)) {
    return Colour::hex(random.pick(clothes));
  }
  const bool painted =
      std::ranges::contains(usual_prefabs(Role::parked), prefab, &UsualPrefab::name);
  return painted ? Colour::hex(random.pick(paints)) : Colour();
}

}  // namespace sprawl
