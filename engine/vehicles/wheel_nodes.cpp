#include "vehicles/wheel_nodes.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <ranges>
#include <set>

#include "scene/prefabs.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

using Wheels = std::array<Entity, wheel_count>;

enum class Axle : std::uint8_t { front, rear, other, none };

Axle axle_called(std::string name) {
  for (char& letter : name) {
    const auto code = static_cast<unsigned char>(letter);
    letter = std::isalpha(code) != 0 ? static_cast<char>(std::tolower(code)) : ' ';
  }
  bool is_wheel = false;
  for (const std::string_view word : {"wheel", "tyre", "tire"}) {
    if (const std::size_t place = name.find(word); place != std::string::npos) {
      name.replace(place, word.size(), " ");
      is_wheel = true;
    }
  }
  name = " " + name + " ";
  const auto has_any = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return name.contains(word); });
  };
  if (!is_wheel || has_any({"spare", "steer", "arch"})) {
    return Axle::none;
  }
  if (has_any({"front", " fl ", " fr ", " lf ", " rf "})) {
    return Axle::front;
  }
  return has_any({"rear", "back", " rl ", " rr ", " lr ", " bl ", " br "}) ? Axle::rear
                                                                           : Axle::other;
}

std::string node_names(const Scene& scene, Entity root) {
  constexpr std::size_t most_listed = 24;
  std::set<std::string> names;
  for (const Entity entity : scene.transforms().subtree(root)) {
    if (entity != root && scene.has<NodeName>(entity)) {
      names.insert(scene.get<NodeName>(entity).text);
    }
  }
  if (names.empty()) {
    return "it has no named nodes under it";
  }
  return fmt::format("its nodes are {}{}", fmt::join(names | std::views::take(most_listed), ", "),
                     names.size() > most_listed ? " and more" : "");
}

using Axles = std::array<std::vector<Entity>, 3>;

/// Without the parts of each wheel.
Axles wheels_by_name(const Scene& scene, Entity root, Axle last) {
  Axles axles;
  std::set<Entity> in_wheels;
  for (const Entity entity : scene.transforms().subtree(root)) {
    const Axle axle = entity != root && scene.has<NodeName>(entity)
                          ? axle_called(scene.get<NodeName>(entity).text)
                          : Axle::none;
    // A node called "wheels" is likely to hold them all.
    if (in_wheels.contains(scene.transforms().parent(entity))) {
      in_wheels.insert(entity);
    } else if (axle <= last && scene.get<NodeName>(entity).text != "wheels") {
      in_wheels.insert(entity);
      axles[std::to_underlying(axle)].push_back(entity);
    }
  }
  return axles;
}

Result<Wheels> two_wheels(const Scene& scene, Entity root) {
  const Vehicle& vehicle = scene.get<Vehicle>(root);
  Axles axles = wheels_by_name(scene, root, Axle::rear);
  for (const int axle : {0, 1}) {
    if (const std::string& name = axle == 0 ? vehicle.front_left : vehicle.rear_left;
        !name.empty()) {
      axles[axle] = {find_node(scene, root, name)};
      std::erase_if(axles[axle], [&](Entity node) { return node == no_entity || node == root; });
    }
  }
  if (axles[0].size() != 1 || axles[1].size() != 1) {
    return fail(
        "vehicle: a motorcycle needs one front and one rear wheel, but has {} and {}; give their "
        "names as front_left and rear_left ({})",
        axles[0].size(), axles[1].size(), node_names(scene, root));
  }
  return Wheels{axles[0][0], axles[0][0], axles[1][0], axles[1][0]};
}

Result<Wheels> guess_wheels(const Scene& scene, Entity root) {
  const Axles axles = wheels_by_name(scene, root, Axle::rear);
  if (axles[0].size() != 2 || axles[1].size() != 2) {
    return fail(
        "vehicle: it needs two front and two rear wheels, but their names show {} and {}; give "
        "front_left, front_right, rear_left and rear_right ({})",
        axles[0].size(), axles[1].size(), node_names(scene, root));
  }
  return Wheels{axles[0][0], axles[0][1], axles[1][0], axles[1][1]};
}

}  // namespace

std::vector<Entity> find_rollers(const Scene& scene, Entity root) {
  std::vector<Entity> all(std::from_range,
                          wheels_by_name(scene, root, Axle::other) | std::views::join);
  std::ranges::sort(all, {}, [&](Entity node) { return scene.id_of(node); });
  return all;
}

Result<Wheels> find_wheels(const Scene& scene, Entity root) {
  if (scene.get<Vehicle>(root).kind == VehicleKind::motorcycle) {
    return two_wheels(scene, root);
  }
  constexpr std::array fields{"front_left", "front_right", "rear_left", "rear_right"};
  const Vehicle& vehicle = scene.get<Vehicle>(root);
  const std::array names{vehicle.front_left, vehicle.front_right, vehicle.rear_left,
                         vehicle.rear_right};
  if (std::ranges::all_of(names, &std::string::empty)) {
    return guess_wheels(scene, root);
  }
  Wheels wheels{};
  for (std::size_t index = 0; index < wheel_count; ++index) {
    wheels[index] = find_node(scene, root, names[index]);
    if (wheels[index] == no_entity || wheels[index] == root) {
      return fail("vehicle.{}: there is no node '{}' ({})", fields[index], names[index],
                  node_names(scene, root));
    }
  }
  for (std::size_t index = 0; index < wheel_count; ++index) {
    const std::vector<Entity> parts = scene.transforms().subtree(wheels[index]);
    const auto is_part = [&](Entity wheel) { return std::ranges::contains(parts, wheel); };
    if (std::ranges::count_if(wheels, is_part) > 1) {
      return fail("vehicle.{}: '{}' is, or holds, another of the wheels", fields[index],
                  names[index]);
    }
  }
  return wheels;
}

}  // namespace sprawl
