// Keeps the entities that have work to do, so that the idle ones cost nothing.
#pragma once

#include <entt/signal/sigh.hpp>

#include <algorithm>
#include <vector>

#include "core/ranking.hpp"
#include "scene/foreign.hpp"
#include "scene/scene.hpp"

namespace sprawl {

/// A resource. An entity joins when its component is added or edited.
template <class Component>
class Busy {
 public:
  explicit Busy(Scene& scene) : scene_(scene) {
    for (auto sink :
         {scene.registry().on_construct<Component>(), scene.registry().on_update<Component>()}) {
      connections_.emplace_back(sink.template connect<&Busy::note>(*this));
    }
  }

  template <class Mark>
  void wake_on() {
    connections_.emplace_back(
        scene_.registry().on_construct<Mark>().template connect<&Busy::note>(*this));
  }
  void wake(Entity entity) { woken_.push_back(entity); }

  /// Calls `work` in order of stable id, and keeps those for which it gives true. It may do
  /// anything to the scene, but must do nothing for an idle entity, since a load wakes them all.
  template <class Work>
  void visit(Work work) {
    if (!woken_.empty()) {
      take_woken();
    }
    std::erase_if(
        busy_, [&](const auto& entry) { return !is_there(entry.second) || !work(entry.second); });
  }

 private:
  using Entry = std::pair<StableId, Entity>;

  void note(const Registry& /*registry*/, Entity entity) { wake(entity); }
  void take_woken() {
    std::vector<Entry> woken;
    woken.reserve(woken_.size());
    for (const Entity entity : std::exchange(woken_, {})) {
      if (scene_.alive(entity)) {
        woken.emplace_back(scene_.id_of(entity), entity);
      }
    }
    sort_by_key(woken, &Entry::first);
    const auto old = std::ssize(busy_);
    busy_.append_range(woken);
    std::ranges::inplace_merge(busy_, busy_.begin() + old);
    busy_.erase(std::ranges::unique(busy_).begin(), busy_.end());
  }
  [[nodiscard]] bool is_there(Entity entity) const {
    return scene_.alive(entity) && scene_.has<Component>(entity) && !scene_.has<Foreign>(entity);
  }

  Scene& scene_;
  std::vector<Entity> woken_;
  std::vector<Entry> busy_;  ///< Sorted.
  std::vector<entt::scoped_connection> connections_;
};

/// Takes a tick off some seconds, and says whether they have run out.
inline bool count_down(float& seconds) {
  seconds = seconds < 1.5F * tick_seconds ? 0.0F : seconds - tick_seconds;
  return seconds == 0.0F;
}

/// The entity itself if it has the component, or else the nearest above it, or `no_entity`.
template <class Component>
[[nodiscard]] Entity nearest_with(const Scene& scene, Entity entity) {
  while (entity != no_entity && !scene.has<Component>(entity)) {
    entity = scene.transforms().parent(entity);
  }
  return entity;
}

}  // namespace sprawl
