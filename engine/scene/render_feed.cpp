#include "scene/render_feed.hpp"

#include <algorithm>
#include <utility>

#include "scene/cases.hpp"
#include "scene/lamp_glow.hpp"
#include "scene/switch_mesh.hpp"
#include "scene/system.hpp"

namespace sprawl {
namespace {

/// Holds each entity at most once a list, however many ticks pass between frames.
class RenderFeed {
 public:
  explicit RenderFeed(Scene& scene) : scene_(scene) {
    Registry& registry = scene.registry();
    connections_ = {
        registry.on_construct<Render>().connect<&RenderFeed::note_set>(*this),
        registry.on_update<Render>().connect<&RenderFeed::note_set>(*this),
        registry.on_destroy<Render>().connect<&RenderFeed::note_gone>(*this),
        registry.on_construct<Switch>().connect<&RenderFeed::note_switched>(*this),
        registry.on_update<Switch>().connect<&RenderFeed::note_switched>(*this),
        registry.on_destroy<Switch>().connect<&RenderFeed::note_switched>(*this),
        registry.on_construct<SwitchMesh>().connect<&RenderFeed::note_stand_in>(*this),
        registry.on_update<SwitchMesh>().connect<&RenderFeed::note_stand_in>(*this),
        registry.on_destroy<SwitchMesh>().connect<&RenderFeed::note_stand_in>(*this),
        registry.on_construct<SwitchedOff>().connect<&RenderFeed::note_gone>(*this),
        registry.on_construct<Unseen>().connect<&RenderFeed::note_gone>(*this),
        registry.on_destroy<SwitchedOff>().connect<&RenderFeed::note_unmarking<Unseen>>(*this),
        registry.on_destroy<Unseen>().connect<&RenderFeed::note_unmarking<SwitchedOff>>(*this)};
  }

  void note_moves(std::span<const Entity> moved) {
    if (started_) {
      moving_.assign(moved.begin(), moved.end());
      mark_moving();
    }
  }

  RenderChanges take() {
    settle_cases(scene_);
    if (!std::exchange(started_, true)) {
      for (const Entity entity : scene_.registry().view<Render>()) {
        note_set(scene_.registry(), entity);
      }
      note_moves(scene_.transforms().moved());
    }
    review_stand_ins();
    RenderChanges changes{.removed = std::exchange(removed_, {})};
    changes.moved.assign(stale_.data(), stale_.data() + stale_.size());
    stale_.clear();
    changes.added.reserve(unshown_.size());
    for (const Entity entity : std::span(unshown_.data(), unshown_.size())) {
      if (Render render = as_drawn(entity);
          !render.mesh.empty() || !scene_.has<SwitchMesh>(entity)) {
        if (scene_.has<LampGlow>(entity)) {
          render.tint.alpha = static_cast<std::uint8_t>(~scene_.get<LampGlow>(entity).bits);
        }
        changes.added.push_back({entity, std::move(render)});
        shown_.push(entity);
      }
    }
    unshown_.clear();
    mark_moving();  // They are about to be drawn part of the way, so the next frame needs them too.
    return changes;
  }

  void restart() {
    started_ = false;
    shown_.clear();
    unshown_.clear();
    stale_.clear();
    removed_.clear();
    switched_.clear();
    stand_ins_.clear();
  }

 private:
  [[nodiscard]] Render as_drawn(Entity entity) const {
    Render render = scene_.get<Render>(entity);
    if (const Entity owner = scene_.has<SwitchMesh>(entity) ? switch_of(scene_, entity) : no_entity;
        owner != no_entity) {
      render.mesh = std::string(mesh_in_state(scene_.get<SwitchMesh>(entity),
                                              scene_.get<Switch>(owner).state, render.mesh));
    }
    return render;
  }

  void note_switched(const Registry& /*registry*/, Entity entity) {
    if (started_) {
      switched_.push_back(entity);
    }
  }

  void note_stand_in(const Registry& /*registry*/, Entity entity) {
    if (started_) {
      stand_ins_.push_back(entity);
    }
  }

  void review_stand_ins() {
    for (const Entity root : std::exchange(switched_, {})) {
      if (scene_.alive(root)) {
        std::ranges::copy_if(scene_.transforms().subtree(root), std::back_inserter(stand_ins_),
                             [&](Entity entity) { return scene_.has<SwitchMesh>(entity); });
      }
    }
    for (const Entity entity : std::exchange(stand_ins_, {})) {
      if (scene_.alive(entity) && scene_.has<Render>(entity)) {
        note_set(scene_.registry(), entity);
      }
    }
  }

  void note_set(const Registry& registry, Entity entity) {
    note_gone(registry, entity);
    if (started_ && registry.get<Render>(entity).visible &&
        !registry.any_of<SwitchedOff, Unseen>(entity)) {
      unshown_.push(entity);
    }
  }

  /// One mark is about to go.
  template <class OtherMark>
  void note_unmarking(const Registry& registry, Entity entity) {
    const auto* render = registry.try_get<Render>(entity);
    if (started_ && render != nullptr && render->visible && !registry.all_of<OtherMark>(entity)) {
      unshown_.push(entity);
    }
  }

  void note_gone(const Registry& /*registry*/, Entity entity) {
    unshown_.remove(entity);
    stale_.remove(entity);
    if (shown_.remove(entity)) {
      removed_.push_back(entity);
    }
  }

  void mark_moving() {
    for (const Entity entity : moving_) {
      if (shown_.contains(entity) && !stale_.contains(entity)) {
        stale_.push(entity);
      }
    }
  }

  Scene& scene_;
  bool started_ = false;
  Registry::common_type shown_;    ///< The renderer has them.
  Registry::common_type unshown_;  ///< Visible, and yet to be taken.
  Registry::common_type stale_;    ///< Shown, at a pose that no longer holds.
  std::vector<Entity> moving_;     ///< Moved in the latest tick.
  std::vector<Entity> removed_;
  // Since the last frame. They are apart, so that systems which edit different ones share nothing.
  std::vector<Entity> switched_;
  std::vector<Entity> stand_ins_;
  std::array<entt::scoped_connection, 13> connections_;
};

void watch(Transforms& transforms, const Registry& /*registry*/, Entity entity) {
  transforms.watch(entity);
}

}  // namespace

RenderChanges take_render_changes(Scene& scene) {
  return scene.resource<RenderFeed>().take();
}

void restart_render_feed(Scene& scene) {
  scene.resource<RenderFeed>().restart();
}

void add_render_feed(Scene& scene) {
  scene.register_component(SchemaOf<Render>("render")
                               .field("mesh", &Render::mesh)
                               .field("tint", &Render::tint)
                               .field("visible", &Render::visible));
  scene.register_component(SchemaOf<SwitchMesh>(std::string(switch_mesh_component))
                               .field("meshes", &SwitchMesh::meshes));
  scene.registry().on_construct<Render>().connect<&watch>(scene.transforms());
  scene.add_resource<RenderFeed>(scene);
  // Editing a `Render` writes to the feed, so the system declares that it reads them.
  add_system(scene, {.name = "render feed", .phase = Phase::transform, .after = {"transforms"}},
             [](View<const Render>, const Transforms& transforms, RenderFeed& feed) {
               feed.note_moves(transforms.moved());
             });
}

}  // namespace sprawl
