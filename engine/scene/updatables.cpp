#include "scene/updatables.hpp"

#include <algorithm>
#include <utility>

#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

struct Updates {
  struct Turn {
    StableId id;
    Entity entity;
    const Update* update;
  };
  struct Round {
    std::string Updatable::* name;
    std::vector<Turn> turns;
    bool is_stale = false;
  };

  std::map<std::string, Update> defined;
  Round before{&Updatable::before};
  Round after{&Updatable::after};

  void note_change() {
    before.is_stale = true;
    after.is_stale = true;
  }

  void run(Scene& scene, Round& round) const {
    if (std::exchange(round.is_stale, false)) {
      round.turns.clear();
      for (const auto [entity, updatable] : scene.registry().view<const Updatable>().each()) {
        if (const auto found = defined.find(updatable.*round.name); found != defined.end()) {
          round.turns.push_back({scene.id_of(entity), entity, &found->second});
        }
      }
      std::ranges::sort(round.turns, {}, &Turn::id);
    }
    for (const Turn& turn : round.turns) {
      if (scene.has<Updatable>(turn.entity) && !scene.has<SwitchedOff>(turn.entity)) {
        (*turn.update)(scene, turn.entity);
      }
    }
  }
};

}  // namespace

void define_update(Scene& scene, const std::string& name, Update update) {
  require(!name.empty(), "an update has a name");
  auto& updates = scene.resource<Updates>();
  updates.defined[name] = std::move(update);
  updates.note_change();
}

void add_updatables(Scene& scene) {
  scene.register_component(SchemaOf<Updatable>("updatable")
                               .field("before", &Updatable::before)
                               .field("after", &Updatable::after)
                               .server_only());
  auto& updates = scene.add_resource<Updates>();
  scene.registry().on_construct<Updatable>().connect<&Updates::note_change>(updates);
  scene.registry().on_update<Updatable>().connect<&Updates::note_change>(updates);
  scene.registry().on_destroy<Updatable>().connect<&Updates::note_change>(updates);
  scene.schedule().add_closer("early updates", Phase::update,
                              [&] { updates.run(scene, updates.before); });
  scene.schedule().add_closer("late updates", Phase::late,
                              [&] { updates.run(scene, updates.after); });
}

}  // namespace sprawl
