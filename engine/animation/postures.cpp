#include "animation/postures.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "animation/overrides.hpp"
#include "scene/cases.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr std::size_t animators_per_job = 64;

class Postures {
 public:
  explicit Postures(Scene& scene)
      : scene_(scene), animators_(scene.registry().storage<Animator>()) {
    Registry& registry = scene.registry();
    registry.on_construct<Animator>().connect<&Postures::note_set>(*this);
    registry.on_update<Animator>().connect<&Postures::note_set>(*this);
    registry.on_destroy<Animator>().connect<&Postures::note_gone>(*this);
    listen_to<UpperBody>(registry);
    listen_to<HeldPose>(registry);
    restart();
  }

  void restart() {
    for (const Entity entity : scene_.registry().view<Animator>()) {
      note_set(scene_.registry(), entity);
    }
  }

  std::span<const Entity> update(const PostureFrame& frame) {
    const double now =
        std::max(static_cast<double>(scene_.clock().ticks) - 1.0 + frame.fraction, 0.0);
    changed_.clear();
    std::vector<Entity> resting;
    for (const Entity entity : moving_) {
      Entry& entry = entries_.get(entity);
      const bool was_edited = !entry.posed_at;
      if (was_edited) {
        entry.repertoire = scene_.resource<Rigs>().repertoire(animators_.get(entity));
      } else if (!is_due(entity, *entry.posed_at, now, frame)) {
        continue;
      }
      entry.posed_at = now;
      entry.posture.revision = ++revisions_;
      if (entry.repertoire.rig != nullptr) {
        changed_.push_back(entity);
      }
      entry.overrides = {scene_, entity, entry.repertoire};
      if (is_still(animators_.get(entity), entry.repertoire, now) && entry.overrides.is_still()) {
        resting.push_back(entity);
      }
    }
    moving_.erase(resting.begin(), resting.end());
    pose_changed(now, frame.fraction);
    return changed_;
  }

  [[nodiscard]] const Posture* find(Entity entity) const {
    const Entry* entry = entries_.contains(entity) ? &entries_.get(entity) : nullptr;
    return entry != nullptr && entry->repertoire.rig != nullptr ? &entry->posture : nullptr;
  }

 private:
  struct Entry {
    Posture posture;
    Repertoire repertoire;           ///< Not to be followed while there is no `posed_at`.
    std::optional<double> posed_at;  ///< Ticks. None since an edit.
    Overrides overrides;             ///< Valid only during an update.
  };

  template <class Override>
  void listen_to(Registry& registry) {
    for (auto sink : {registry.on_construct<Override>(), registry.on_update<Override>(),
                      registry.on_destroy<Override>()}) {
      sink.template connect<&Postures::note_override>(*this);
    }
  }
  void note_override(const Registry& registry, Entity entity) {
    if (entries_.contains(entity)) {
      note_set(registry, entity);
    }
  }

  void note_set(const Registry& /*registry*/, Entity entity) {
    (entries_.contains(entity) ? entries_.get(entity) : entries_.emplace(entity)).posed_at.reset();
    if (!moving_.contains(entity)) {
      moving_.push(entity);
    }
  }
  void note_gone(const Registry& /*registry*/, Entity entity) {
    entries_.remove(entity);
    moving_.remove(entity);
  }

  [[nodiscard]] bool is_due(Entity entity, double last, double now,
                            const PostureFrame& frame) const {
    if (now == last || scene_.registry().any_of<SwitchedOff, Unseen>(entity)) {
      return false;
    }
    const Vec3& position = scene_.transforms().world(entity).position;
    const double steps =
        glm::distance(frame.viewer.value_or(position), position) / frame.full_rate_distance;
    if (steps < 1.0) {
      return true;
    }
    const double interval = std::min<double>(std::floor(steps) + 1.0, frame.longest_interval);
    const double turn = index_of(entity);  // Spreads a crowd's updates over the ticks.
    return std::floor((now + turn) / interval) != std::floor((last + turn) / interval);
  }

  void pose_changed(double now, float fraction) {
    const std::size_t shares = (changed_.size() + animators_per_job - 1) / animators_per_job;
    scene_.resource<Jobs>().for_each(shares, [&](std::size_t share) {
      Poser poser;
      RigPose pose;
      std::vector<Mat4> joints;
      const std::size_t end = std::min(changed_.size(), (share + 1) * animators_per_job);
      for (std::size_t index = share * animators_per_job; index < end; ++index) {
        Entry& entry = entries_.get(changed_[index]);
        const Rig& rig = *entry.repertoire.rig;
        pose = poser.pose(animators_.get(changed_[index]), entry.repertoire, now);
        entry.overrides.apply(pose, now, fraction);
        joint_matrices(rig, pose, joints);
        entry.posture.bones.resize(rig.bones.size());
        std::ranges::transform(rig.bones, entry.posture.bones.begin(), [&](const Bone& bone) {
          return joints[bone.joint] * bone.inverse_bind;
        });
        entry.posture.morph_weights = pose.morph_weights;
      }
    });
  }

  Scene& scene_;
  const Registry::storage_for_type<Animator>& animators_;
  entt::basic_storage<Entry, Entity> entries_;
  Registry::common_type moving_;
  std::vector<Entity> changed_;
  std::uint64_t revisions_ = 0;
};

}  // namespace

std::span<const Entity> update_postures(Scene& scene, const PostureFrame& frame) {
  if (!scene.has_resource<Rigs>()) {
    return {};
  }
  if (!scene.has_resource<Postures>()) {
    scene.add_resource<Postures>(scene);  // So a scene that is never drawn keeps none.
  }
  return scene.resource<Postures>().update(frame);
}

const Posture* posture_of(const Scene& scene, Entity entity) {
  if (!scene.has_resource<Postures>()) {
    return nullptr;
  }
  const Entity animator = animator_of(scene, entity);
  return animator == no_entity ? nullptr : scene.resource<Postures>().find(animator);
}

void restart_postures(Scene& scene) {
  if (scene.has_resource<Postures>()) {
    scene.resource<Postures>().restart();
  }
}

}  // namespace sprawl
