// Binds a game's life: opening, ticking, saving and reloading it, and the news of each tick.
#include <algorithm>

#include "physics/body_components.hpp"
#include "scene/actions.hpp"
#include "scene/foreign.hpp"
#include "scene/journal.hpp"
#include "scene/trigger_event.hpp"
#include "script/game_class.hpp"
#include "script/module.hpp"
#include "simulation/world_memory.hpp"

namespace sprawl {
namespace {

/// Name, type, default, least, most, unit, choices and who sees it.
using FieldTuple = std::tuple<std::string, std::string_view, nb::object, double, double,
                              std::string, std::vector<std::string>, std::string_view>;
using ComponentTuple = std::tuple<std::string, std::vector<FieldTuple>>;

ComponentDeclaration declaration_of(const ComponentTuple& given) {
  ComponentDeclaration component{std::get<0>(given)};
  for (const auto& [name, type, initial, least, most, unit, choices, visible] :
       std::get<1>(given)) {
    const auto index = std::ranges::find(field_type_names, type) - field_type_names.begin();
    component.fields.push_back(
        {name,
         static_cast<FieldType>(index),
         {unit, least, most, choices, true, visible != "server", visible == "owner"},
         field_value(initial)});
  }
  return component;
}

std::vector<ComponentDeclaration> declarations_of(const std::vector<ComponentTuple>& given) {
  std::vector<ComponentDeclaration> components;
  std::ranges::transform(given, std::back_inserter(components), declaration_of);
  return components;
}

/// Paths come as bytes, since they need not be text.
Path path_of(const nb::bytes& path) {
  return std::string(path.c_str(), path.size());
}

nb::bytes bytes_of(const std::string& text) {
  return nb::bytes(text.data(), text.size());
}

/// Each is a component, an entity, and "added", "removed" or "asleep".
nb::list take_journal(const ScriptedGame& game) {
  nb::list entries;
  Scene& scene = game.scene();
  if (!scene.has_resource<Journal>()) {
    return entries;
  }
  for (const Journal::Entry& entry : std::exchange(scene.resource<Journal>().entries, {})) {
    if (entry.added && scene.has<Foreign>(scene.find(entry.entity))) {
      continue;  // Its behaviours run in its own cell.
    }
    const bool asleep =
        scene.has_resource<WorldMemory>() && scene.resource<WorldMemory>().sleeps(entry.root);
    const char* gone = asleep ? "asleep" : "removed";
    entries.append(nb::make_tuple(scene.component_types()[entry.type].schema.name, entry.entity,
                                  entry.added ? "added" : gone));
  }
  return entries;
}

nb::list take_triggers(const ScriptedGame& game) {
  nb::list news;
  Scene& scene = game.scene();
  for (const TriggerEvent& event :
       scene.events<TriggerEvent>().read(scene.resource<ScriptInboxes>().triggers)) {
    news.append(nb::make_tuple(scene.id_of(event.trigger), event.other_id, event.entered));
  }
  return news;
}

nb::list take_contacts(const ScriptedGame& game) {
  nb::list news;
  Scene& scene = game.scene();
  for (const Contact& contact :
       scene.events<Contact>().read(scene.resource<ScriptInboxes>().contacts)) {
    news.append(nb::make_tuple(
        scene.id_of(contact.first), scene.id_of(contact.second), static_cast<int>(contact.surface),
        scene.origin() + DVec3(contact.position), contact.normal, contact.speed));
  }
  return news;
}

nb::list take_events(const ScriptedGame& game) {
  nb::list news;
  Scene& scene = game.scene();
  auto& inboxes = scene.resource<ScriptInboxes>();
  for (const NamedEvent& event : scene.events<NamedEvent>().read(inboxes.events)) {
    const bool to_all = event.within == no_entity;
    if (to_all ? inboxes.sent.extract(event.name).empty() : scene.alive(event.within)) {
      news.append(nb::make_tuple(event.name, scene.id_of(event.within)));
    }
  }
  return news;
}

void bind_life(GameClass& game) {
  game.def("__init__",
           [](ScriptedGame* self, const nb::bytes& folder, const nb::bytes& world,
              std::uint64_t seed, int threads, const std::vector<ComponentTuple>& components,
              std::string_view side) {
             new (self) ScriptedGame({path_of(folder), path_of(world), seed, threads,
                                      declarations_of(components), nullptr,
                                      side == "server"   ? GameSide::server
                                      : side == "client" ? GameSide::client
                                                         : GameSide::both});
           })
      .def("tick", [](ScriptedGame& self, nb::handle scripts) { self.tick([=] { scripts(); }); })
      .def("tick_mirror", [](ScriptedGame& self) { take(self.game().simulation().tick()); })
      .def("declare", [](ScriptedGame& self,
                         const ComponentTuple& given) { self.declare(declaration_of(given)); })
      .def("save", [](ScriptedGame& self, const nb::bytes& file,
                      std::string scripts) { self.save(path_of(file), std::move(scripts)); })
      .def("load",
           [](ScriptedGame& self, const nb::bytes& file, nb::handle check) {
             self.load(path_of(file), [=](const std::string& text) { check(bytes_of(text)); });
           })
      .def("reload",
           [](ScriptedGame& self, const std::vector<ComponentTuple>& components) {
             self.reload(declarations_of(components));
           })
      .def("take_edits", &ScriptedGame::take_edits);
}

}  // namespace

void bind_game(nb::module_& module) {
  const nb::exception<EntityGone> gone(module, "DestroyedError", module.attr("Error"));
  GameClass game(module, "Game");
  bind_life(game);
  game.def_rw("read_only", &ScriptedGame::read_only)
      .def_prop_ro("in_tick", &ScriptedGame::in_tick)
      .def("require_writable", [](const ScriptedGame& self) { std::ignore = self.changing(); })
      .def_prop_ro("ticks", [](const ScriptedGame& self) { return self.scene().clock().ticks; })
      .def("state_hash", [](const ScriptedGame& self) { return self.scene().state_hash(); })
      .def("actions",
           [](const ScriptedGame& self) {
             nb::dict bits;
             int bit = first_game_button;
             for (const GameAction& action : self.game().file().actions) {
               bits[action.name.c_str()] = bit++;
             }
             return bits;
           })
      .def("send",
           [](const ScriptedGame& self, const std::string& name) {
             send_event(self.changing(), {name});
             self.scene().resource<ScriptInboxes>().sent.insert(name);
           })
      .def("take_journal", take_journal)
      .def("take_triggers", take_triggers)
      .def("take_contacts", take_contacts)
      .def("take_events", take_events);
  bind_entities(game);
  bind_components(module, game);
  bind_world(game);
  bind_characters(game);
  bind_navigation(game);
  bind_combat(game);
}

}  // namespace sprawl
