#include "scene/cases.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "scene/concealed.hpp"
#include "scene/lod.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// The roots of subtrees to judge again.
struct Doubts {
  std::vector<Entity> roots;

  void note(const Registry& /*registry*/, Entity entity) { roots.push_back(entity); }
};

/// There is a list for each component, so that systems which edit different ones share nothing.
struct Cases {
  QualityTier tier = QualityTier::medium;
  Doubts switches;
  Doubts switch_cases;
  Doubts lods;
  Doubts lod_cases;
  Doubts quality_cases;
};

template <class Component>
Entity nearest_with(const Scene& scene, Entity entity) {
  while (entity != no_entity && !scene.has<Component>(entity)) {
    entity = scene.transforms().parent(entity);
  }
  return entity;
}

bool is_off(const Scene& scene, Entity entity) {
  if (!scene.has<SwitchCase>(entity)) {
    return false;
  }
  const Entity owner = nearest_with<Switch>(scene, scene.transforms().parent(entity));
  return owner != no_entity &&
         std::ranges::none_of(
             std::views::split(scene.get<SwitchCase>(entity).states, ' '), [&](const auto& state) {
               return !state.empty() && std::string_view(state) == scene.get<Switch>(owner).state;
             });
}

bool is_unseen(const Scene& scene, Entity entity) {
  if (scene.has<Concealed>(entity)) {
    return true;
  }
  if (scene.has<QualityCase>(entity)) {
    const auto& wanted = scene.get<QualityCase>(entity);
    if (const QualityTier tier = scene.resource<Cases>().tier;
        tier < wanted.from || tier > wanted.to) {
      return true;
    }
  }
  if (!scene.has<LodCase>(entity)) {
    return false;
  }
  const Entity owner = nearest_with<Lod>(scene, entity);
  const int level = owner == no_entity ? 0 : scene.resource<LodLevels>().level(owner);
  return level < scene.get<LodCase>(entity).from || level > scene.get<LodCase>(entity).to;
}

template <class Mark>
void judge(Scene& scene, Doubts& doubts, bool (*earns_mark)(const Scene&, Entity)) {
  for (const Entity root : std::exchange(doubts.roots, {})) {
    if (!scene.alive(root)) {
      continue;
    }
    for (const Entity entity : scene.transforms().subtree(root)) {
      const Entity parent = scene.transforms().parent(entity);
      const bool marked =
          (parent != no_entity && scene.has<Mark>(parent)) || earns_mark(scene, entity);
      if (!marked) {
        scene.remove<Mark>(entity);
      } else if (!scene.has<Mark>(entity)) {
        scene.add<Mark>(entity);
      }
    }
  }
}

void settle(Scene& scene, Cases& cases) {
  std::erase_if(cases.switches.roots, [&](Entity root) {  // A switch rules only what is below it.
    return !scene.alive(root) || !scene.transforms().has_children(root);
  });
  judge<SwitchedOff>(scene, cases.switches, is_off);
  judge<SwitchedOff>(scene, cases.switch_cases, is_off);
  if (!cases.lods.roots.empty() && scene.registry().storage<LodCase>().empty()) {
    cases.lods.roots.clear();
  }
  for (Doubts* doubts : {&cases.lods, &cases.lod_cases, &cases.quality_cases}) {
    judge<Unseen>(scene, *doubts, is_unseen);
  }
}

template <class Component>
void listen(Registry& registry, Doubts& doubts) {
  registry.on_construct<Component>().template connect<&Doubts::note>(doubts);
  registry.on_update<Component>().template connect<&Doubts::note>(doubts);
  registry.on_destroy<Component>().template connect<&Doubts::note>(doubts);
}

void register_cases(Scene& scene) {
  const FieldRules level{.min = 0, .max = coarsest_level};
  const FieldRules tier{.choices = {"minimal", "medium", "ultra"}};
  scene.register_component(SchemaOf<Switch>("switch")
                               .field("state", &Switch::state)
                               .field("changed", &Switch::changed)
                               .server_only({"changed"}));
  scene.register_component(
      SchemaOf<SwitchCase>("switch_case").field("states", &SwitchCase::states));
  scene.register_component(SchemaOf<LodCase>("lod_case")
                               .field("from", &LodCase::from, level)
                               .field("to", &LodCase::to, level));
  scene.register_component(SchemaOf<QualityCase>("quality")
                               .field("from", &QualityCase::from, tier)
                               .field("to", &QualityCase::to, tier));
}

}  // namespace

void set_switch(Scene& scene, Entity entity, std::string_view state) {
  scene.edit<Switch>(entity, [&](Switch& edited) { edited.state = state; });
}

Entity switch_of(const Scene& scene, Entity entity) {
  return nearest_with<Switch>(scene, entity);
}

void set_quality_tier(Scene& scene, QualityTier tier) {
  auto& cases = scene.resource<Cases>();
  if (std::exchange(cases.tier, tier) != tier) {
    cases.quality_cases.roots.append_range(scene.registry().view<QualityCase>());
  }
}

void review_cases(Scene& scene, Entity entity) {
  auto& cases = scene.resource<Cases>();
  cases.switch_cases.roots.push_back(entity);
  cases.lod_cases.roots.push_back(entity);
}

void settle_cases(Scene& scene) {
  settle(scene, scene.resource<Cases>());
}

void add_cases(Scene& scene) {
  register_cases(scene);
  auto& cases = scene.add_resource<Cases>();
  Registry& registry = scene.registry();
  listen<Switch>(registry, cases.switches);
  listen<SwitchCase>(registry, cases.switch_cases);
  listen<Lod>(registry, cases.lods);
  listen<LodCase>(registry, cases.lod_cases);
  listen<QualityCase>(registry, cases.quality_cases);
  listen<Concealed>(registry, cases.quality_cases);
  scene.schedule().add_closer("switches", Phase::input, [&] { settle(scene, cases); });
  scene.schedule().add_closer("lod cases", Phase::transform,
                              [&, &levels = scene.resource<LodLevels>()] {
                                cases.lods.roots.append_range(levels.changed());
                                settle(scene, cases);
                              });
}

}  // namespace sprawl
