#include "replication/own_state.hpp"

#include "physics/body_trees.hpp"
#include "scene/scene.hpp"
#include "vehicles/cars.hpp"
#include "vehicles/kinds.hpp"
#include "vehicles/vehicle_systems.hpp"

namespace sprawl {
namespace {

constexpr unsigned on_foot_bit = 1;
constexpr unsigned frozen_bit = 2;
constexpr unsigned later_shift = 2;

/// Its whole numbers are cleared, so that all of it can be read as floats.
template <class State>
bool has_sound_numbers(const State& cleared) {
  constexpr float largest = 1e5F;
  return std::ranges::all_of(
      std::bit_cast<std::array<float, sizeof(State) / sizeof(float)>>(cleared),
      [](float number) { return std::abs(number) < largest; });
}

}  // namespace

BodyPose& OwnState::pose() {
  auto* car = std::get_if<CarState>(&state);
  return car != nullptr ? car->chassis.pose : std::get<PersonState>(state).pose;
}

Vec3 OwnState::velocity() const {
  const auto* car = std::get_if<CarState>(&state);
  return car != nullptr ? car->chassis.velocity.linear : std::get<PersonState>(state).velocity;
}

std::optional<OwnState> OwnState::of(const Scene& scene, const Player& player) {
  if (!scene.has_resource<Cars>() || !scene.alive(player.body) ||
      scene.transforms().parent(player.body) != no_entity ||
      scene.resource<Autopilots>().contains(player.id)) {
    return std::nullopt;
  }
  const auto& orders = scene.resource<PlayerOrders>();
  const auto told = orders.find(player.id);
  OwnState own{.body = static_cast<std::uint32_t>(scene.id_of(player.body)),
               .frozen = told != orders.end() && told->second.frozen};
  if (const Cars::Entry* live = scene.resource<Cars>().find(scene, player.body)) {
    own.state = live->car.state();
    return live->hulk ? std::nullopt : std::optional(own);
  }
  const auto* character = scene.registry().try_get<Character>(player.body);
  if (character == nullptr || character->stance > Footing::climbing) {
    return std::nullopt;
  }
  const Pose& pose = scene.transforms().local(player.body);
  own.state = PersonState{{pose.position, pose.rotation},
                          character->velocity,
                          character->stride,
                          character->ticks,
                          std::to_underlying(character->stance)};
  return own;
}

void OwnState::give_to(Scene& scene, Entity entity) const {
  auto& cars = scene.resource<Cars>();
  const auto* person = std::get_if<PersonState>(&state);
  if (person == nullptr && cars.find(scene, entity) != nullptr) {
    Cars::Entry& live = cars.live.at(scene.id_of(entity));
    live.car.set_state(std::get<CarState>(state));
    mount_entity(scene, entity, live.plan, live.car.chassis().pose());
  } else if (auto* character = scene.registry().try_get<Character>(entity);
             person != nullptr && character != nullptr) {
    move_entity(scene, entity, person->pose);
    character->velocity = person->velocity;
    character->stride = person->stride;
    character->ticks = person->ticks;
    character->stance = static_cast<Footing>(person->stance);
  }
}

void OwnState::write(Bytes& bytes) const {
  net::Writer out{bytes};
  out.count(state.index() | (frozen ? frozen_bit : 0U) |
            static_cast<unsigned>(ticks_later) << later_shift);
  out.plain(body);
  std::visit([&](const auto& held) { out.plain(held); }, state);
}

std::optional<OwnState> OwnState::read(net::ByteSpan bytes) {
  net::Reader in{bytes};
  const std::uint64_t flags = in.count_up_to(0x7F);
  OwnState own{.body = in.plain<std::uint32_t>(),
               .ticks_later = static_cast<int>(flags >> later_shift),
               .frozen = (flags & frozen_bit) != 0};
  bool sound = false;
  if ((flags & on_foot_bit) != 0) {
    auto person = own.state.emplace<PersonState>(in.plain<PersonState>());
    sound = std::exchange(person.ticks, 0) >= 0 &&
            static_cast<unsigned>(std::exchange(person.stance, 0)) <=
                std::to_underlying(Footing::climbing) &&
            has_sound_numbers(person);
  } else {
    auto car = own.state.emplace<CarState>(in.plain<CarState>());
    car.chassis.gear = 0;
    sound = has_sound_numbers(car);
  }
  return in.done() && sound && is_sound({own.pose().position, own.pose().rotation})
             ? std::optional(own)
             : std::nullopt;
}

}  // namespace sprawl
