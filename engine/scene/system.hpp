// Adds a function to a scene as a system. Its parameters declare what it uses:
//
//   View<A, const B>       the entities with both components; writes A and reads B
//   const Matches<A, B>&   the entities that have entered or left that set
//   const R&, R&           reads or writes a resource, such as `Transforms` or `Players`
//   Events<E>&, Inbox<E>   sends or receives events
//   Commands&, Jobs&       defers changes; splits its own work. Neither conflicts with anything
//   Scene&                 anything at all, so it conflicts with every other system of its phase
#pragma once

#include <functional>
#include <memory>
#include <tuple>
#include <type_traits>
#include <vector>

#include "scene/commands.hpp"
#include "scene/scene.hpp"
#include "scene/view.hpp"

namespace sprawl {
namespace detail {

/// A system that is being added.
struct Binding {
  Scene& scene;
  Phase phase;
  std::vector<Access> accesses;

  template <class Used>
  void uses() {
    accesses.push_back(
        {entt::type_name<std::remove_const_t<Used>>::value(), !std::is_const_v<Used>});
  }
};

// Each `supplier` notes what a parameter uses, and returns a function that gives its argument.

template <class Parameter>
using Wanted = std::type_identity<Parameter>;

template <class Resource>
auto supplier(Binding& binding, Wanted<Resource&> /*parameter*/) {
  using Plain = std::remove_const_t<Resource>;
  Resource* resource = nullptr;
  if constexpr (std::is_same_v<Plain, Scene>) {
    binding.accesses.push_back({.writes = !std::is_const_v<Resource>});
    resource = &binding.scene;
  } else if constexpr (std::is_same_v<Plain, Commands>) {
    resource = &binding.scene.new_commands(binding.phase);
  } else {
    if constexpr (!std::is_same_v<Plain, Jobs>) {
      binding.uses<Resource>();
    }
    resource = &binding.scene.resource<Plain>();
  }
  return [resource]() -> Resource& { return *resource; };
}

template <class... Components>
auto supplier(Binding& binding, Wanted<View<Components...>> /*parameter*/) {
  (binding.uses<Components>(), ...);
  // A view picks the smallest of its storages to lead, so it is made afresh. The first one makes
  // those storages, which must not happen while systems run side by side.
  const auto make = [&registry = binding.scene.registry()] {
    return View<Components...>(registry);
  };
  make();
  return make;
}

template <class... Components>
auto supplier(Binding& binding, Wanted<const Matches<Components...>&> /*parameter*/) {
  return [log = std::make_shared<MatchLog<Components...>>(binding.scene.registry())] {
    return log->take();
  };
}

template <class Event>
auto supplier(Binding& binding, Wanted<Events<Event>&> /*parameter*/) {
  binding.uses<Events<Event>>();
  return [&events = binding.scene.events<Event>()]() -> Events<Event>& { return events; };
}

template <class Event>
auto supplier(Binding& binding, Wanted<Inbox<Event>> /*parameter*/) {
  binding.uses<const Events<Event>>();
  return [&events = binding.scene.events<Event>(), seen = std::uint64_t{0}]() mutable {
    return events.read(seen);
  };
}

template <class... Parameters>
void add_system(Scene& scene, SystemOrder order, std::function<void(Parameters...)> system) {
  Binding binding{scene, order.phase};
  auto run = [system = std::move(system),
              suppliers = std::tuple{supplier(binding, Wanted<Parameters>{})...}]() mutable {
    std::apply([&](auto&... supply) { system(supply()...); }, suppliers);
  };
  scene.schedule().add(std::move(order), std::move(binding.accesses), std::move(run));
}

}  // namespace detail

/// `system` is a function or a lambda. The resources that it takes must be in the scene already.
template <class System>
void add_system(Scene& scene, SystemOrder order, System system) {
  detail::add_system(scene, std::move(order), std::function(std::move(system)));
}

}  // namespace sprawl
