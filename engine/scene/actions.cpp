#include "scene/actions.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/log.hpp"
#include "scene/cases.hpp"
#include "scene/prefabs.hpp"
#include "scene/scene.hpp"
#include "scene/trigger_event.hpp"

namespace sprawl {
namespace {

constexpr double longest_delay = 86400.0;  ///< Seconds.

/// Holds only indexes. All that must outlast a save is in the components.
class Actions {
 public:
  explicit Actions(Scene& scene)
      : scene_(scene),
        actions_(scene.registry().storage<Action>()),
        triggers_(scene.events<TriggerEvent>()) {
    Registry& registry = scene.registry();
    registry.on_construct<Action>().connect<&Actions::note_action>(*this);
    registry.on_update<Action>().connect<&Actions::note_action>(*this);
    registry.on_destroy<Action>().connect<&Actions::forget_action>(*this);
    registry.on_destroy<SwitchedOff>().connect<&Actions::note_switched_on>(*this);
    registry.on_construct<Switch>().connect<&Actions::note_new_switch>(*this);
    registry.on_update<Switch>().connect<&Actions::note_edited_switch>(*this);
  }

  void define(Verb verb, Performance performance) { verbs_[verb] = std::move(performance); }

  void hear(const NamedEvent& event) {
    settle_cases(scene_);
    if (event.within != no_entity) {
      hear_below(event.within, Cause::event, event.name);
      return;
    }
    for (auto listener = listeners_.lower_bound({event.name, Entity{}});
         listener != listeners_.end() && listener->first == event.name; ++listener) {
      hear(listener->second, Cause::event, event.name);
    }
  }

  void tick() {
    const Inbox<TriggerEvent> crossings = triggers_.read(triggers_seen_);
    if (crossings.empty() && fresh_.empty() && switched_.empty() && waiting_.empty()) {
      return;
    }
    settle_cases(scene_);
    for (const TriggerEvent& crossing : crossings) {
      hear_below(crossing.trigger, crossing.entered ? Cause::enter : Cause::leave, {});
    }
    // One action may set off another in the same tick, but none runs twice, so a ring of them ends.
    std::set<Entity> done;
    do {
      hear_changes();
    } while (perform_due(done));
    for (const Entity entity : waiting_) {
      std::int32_t& left = actions_.get(entity).ticks_left;
      left = std::max(left - 1, 0);
    }
  }

 private:
  void note_action(const Registry& /*registry*/, Entity entity) {
    const Action& action = actions_.get(entity);
    if (action.on == Cause::event) {
      listeners_.emplace(action.when, entity);
    } else if (action.on == Cause::added) {
      fresh_.push_back(entity);
    }
    if (action.ticks_left >= 0) {
      waiting_.insert(entity);
    } else {
      waiting_.erase(entity);
    }
  }
  void forget_action(const Registry& /*registry*/, Entity entity) {
    listeners_.erase({actions_.get(entity).when, entity});
    waiting_.erase(entity);
  }
  void note_switched_on(const Registry& /*registry*/, Entity entity) {
    if (actions_.contains(entity)) {
      fresh_.push_back(entity);
    }
  }
  void note_new_switch(Registry& registry, Entity entity) {
    auto& made = registry.get<Switch>(entity);
    made.applied = made.state;
    if (made.changed) {
      switched_.push_back(entity);
    }
  }
  void note_edited_switch(Registry& registry, Entity entity) {
    auto& edited = registry.get<Switch>(entity);
    edited.changed |= edited.applied != edited.state;
    note_new_switch(registry, entity);
  }

  void hear(Entity entity, Cause cause, std::string_view what) {
    if (!actions_.contains(entity) || scene_.has<SwitchedOff>(entity)) {
      return;
    }
    Action& action = actions_.get(entity);
    const bool is_choosy =
        cause == Cause::event || (cause == Cause::switched && !action.when.empty());
    if (action.on != cause || action.spent || action.ticks_left >= 0 ||
        (is_choosy && action.when != what)) {
      return;
    }
    action.spent = action.once || cause == Cause::added;
    action.ticks_left =
        static_cast<std::int32_t>(std::lround(std::max(action.delay, 0.0F) * ticks_per_second));
    waiting_.insert(entity);
  }

  void hear_below(Entity root, Cause cause, std::string_view what) {
    if (!scene_.alive(root)) {
      return;
    }
    for (const Entity entity : scene_.transforms().subtree(root)) {
      if (cause != Cause::switched || switch_of(scene_, entity) == root) {
        hear(entity, cause, what);
      }
    }
  }

  void hear_changes() {
    settle_cases(scene_);
    for (const Entity entity : std::exchange(fresh_, {})) {
      hear(entity, Cause::added, {});
    }
    for (const Entity entity : std::exchange(switched_, {})) {
      if (auto* changed = scene_.registry().try_get<Switch>(entity);
          changed != nullptr && std::exchange(changed->changed, false)) {
        hear_below(entity, Cause::switched, changed->state);
      }
    }
  }

  /// Returns whether any was due.
  bool perform_due(std::set<Entity>& done) {
    std::vector<Entity> due;
    for (const Entity entity : waiting_) {
      if (actions_.get(entity).ticks_left == 0 && done.insert(entity).second) {
        due.push_back(entity);
      }
    }
    // Destruction comes last, so that a thing's other actions have their turn.
    std::ranges::sort(due, {}, [&](Entity entity) {
      return std::pair(actions_.get(entity).verb == Verb::destroy, scene_.id_of(entity));
    });
    for (const Entity entity : due) {
      if (waiting_.erase(entity) > 0) {
        actions_.get(entity).ticks_left = -1;
        perform(entity, Action(actions_.get(entity)));
      }
    }
    return !due.empty();
  }

  void perform(Entity entity, const Action& action) {
    const auto verb = verbs_.find(action.verb);
    if ((verb == verbs_.end() || !verb->second(scene_, entity, action)) &&
        missed_.emplace(action.target, action.value).second) {
      log_warning("the action of node '{}', with target '{}' and value '{}', has nothing to act on",
                  scene_.has<NodeName>(entity) ? scene_.get<NodeName>(entity).text : "",
                  action.target, action.value);
    }
  }

  Scene& scene_;
  Registry::storage_for_type<Action>& actions_;
  const Events<TriggerEvent>& triggers_;
  std::uint64_t triggers_seen_ = 0;
  std::map<Verb, Performance> verbs_;
  std::set<std::pair<std::string, Entity>> listeners_;
  std::set<Entity> waiting_;
  std::vector<Entity> fresh_;
  std::vector<Entity> switched_;
  std::set<std::pair<std::string, std::string>> missed_;  ///< Each is reported once.
};

Entity named_node(const Scene& scene, Entity from, const std::string& name) {
  return find_target(scene, from, name, [](Entity) { return true; });
}

bool perform_send(Scene& scene, Entity entity, const Action& action) {
  const Entity within =
      action.target.empty() ? no_entity : named_node(scene, entity, action.target);
  if (within == no_entity && !action.target.empty()) {
    return false;
  }
  send_event(scene, {action.value, within});
  return true;
}

bool perform_set_switch(Scene& scene, Entity entity, const Action& action) {
  const Entity target = find_target(scene, entity, action.target,
                                    [&](Entity node) { return scene.has<Switch>(node); });
  if (target != no_entity) {
    set_switch(scene, target, action.value);
  }
  return target != no_entity;
}

bool perform_destroy(Scene& scene, Entity entity, const Action& action) {
  const Entity target = named_node(scene, entity, action.target);
  if (std::ranges::contains(scene.players().all(), target, &Player::body)) {
    return false;  // Whoever runs the game holds on to it.
  }
  scene.destroy(target);
  return target != no_entity;
}

}  // namespace

void send_event(Scene& scene, const NamedEvent& event) {
  scene.resource<Actions>().hear(event);
  scene.events<NamedEvent>().push(event);
}

void define_verb(Scene& scene, Verb verb, Performance performance) {
  scene.resource<Actions>().define(verb, std::move(performance));
}

Entity find_target(const Scene& scene, Entity from, const std::string& name,
                   const std::function<bool(Entity)>& suits) {
  const Transforms& transforms = scene.transforms();
  const auto fits = [&](Entity node) {
    const bool named = name.empty() || (name == "/" && transforms.parent(node) == no_entity) ||
                       (scene.has<NodeName>(node) && scene.get<NodeName>(node).text == name);
    return named && suits(node);
  };
  for (Entity above = from; above != no_entity; above = transforms.parent(above)) {
    if (fits(above)) {
      return above;
    }
  }
  for (Entity above = from; above != no_entity; above = transforms.parent(above)) {
    const std::vector<Entity> below = transforms.subtree(above);
    if (const auto found = std::ranges::find_if(below, fits); found != below.end()) {
      return *found;
    }
  }
  return no_entity;
}

void add_actions(Scene& scene) {
  scene.register_component(
      SchemaOf<Action>("action")
          .field("on", &Action::on, {.choices = {"added", "switch", "enter", "leave", "event"}})
          .field("when", &Action::when)
          .field("delay", &Action::delay, {.unit = "s", .min = 0, .max = longest_delay})
          .field("once", &Action::once)
          .field("do", &Action::verb,
                 {.choices = {"send", "set_switch", "destroy", "play", "stop", "start_sound",
                              "stop_sound", "start_effect", "stop_effect", "fire_wave"}})
          .field("target", &Action::target)
          .field("value", &Action::value)
          .field("fade", &Action::fade, {.unit = "s", .min = 0})
          .field("loop", &Action::loop)
          .field("spent", &Action::spent)
          .field("ticks_left", &Action::ticks_left, {.min = -1})
          .server_only());
  auto& actions = scene.add_resource<Actions>(scene);
  actions.define(Verb::send, perform_send);
  actions.define(Verb::set_switch, perform_set_switch);
  actions.define(Verb::destroy, perform_destroy);
  scene.schedule().add_closer("actions", Phase::update, [&actions] { actions.tick(); });
}

}  // namespace sprawl
