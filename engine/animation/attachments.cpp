#include "animation/attachments.hpp"

#include <algorithm>
#include <utility>

#include "animation/overrides.hpp"
#include "scene/hierarchy.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

class Attachments {
 public:
  explicit Attachments(Scene& scene)
      : scene_(scene),
        rigs_(scene.resource<Rigs>()),
        attachments_(scene.registry().storage<Attachment>()) {
    Registry& registry = scene.registry();
    registry.on_construct<Attachment>().connect<&Attachments::note_attachment>(*this);
    registry.on_update<Attachment>().connect<&Attachments::note_attachment>(*this);
    registry.on_construct<Reparented>().connect<&Attachments::note_attachment>(*this);
    registry.on_destroy<Animator>().connect<&Attachments::note_animator>(*this);
    registry.on_construct<Animator>().connect<&Attachments::note_animator>(*this);
    registry.on_update<Animator>().connect<&Attachments::note_animator>(*this);
    for (auto sink : {registry.on_construct<UpperBody>(), registry.on_destroy<UpperBody>()}) {
      sink.connect<&Attachments::note_animator>(*this);
    }
    for (auto sink : {registry.on_construct<HeldPose>(), registry.on_update<HeldPose>(),
                      registry.on_destroy<HeldPose>()}) {
      sink.connect<&Attachments::note_animator>(*this);
    }
  }

  void wake_all() { awake_.append_range(scene_.registry().view<Attachment>()); }

  void tick() {
    for (const Entity animator : std::exchange(edited_, {})) {
      if (!attachments_.empty() && scene_.alive(animator)) {
        awake_.append_range(scene_.transforms().subtree(animator));
      }
    }
    std::vector<std::pair<Entity, Entity>> due;  // By animator, so that each is posed once.
    for (const Entity entity : std::exchange(awake_, {})) {
      if (attachments_.contains(entity)) {
        due.emplace_back(animator_of(scene_, scene_.transforms().parent(entity)), entity);
      }
    }
    std::ranges::sort(due);
    due.erase(std::ranges::unique(due).begin(), due.end());
    Entity posed = no_entity;
    for (const auto& [animator, entity] : due) {
      if (animator == no_entity) {
        rigs_.warn_once(fmt::format("an attachment to the joint '{}' has no animator above it",
                                    attachments_.get(entity).joint));
        continue;
      }
      if (std::exchange(posed, animator) != animator) {
        pose(animator);
      }
      if (rig_ != nullptr && follow(entity, animator) && !is_still_) {
        awake_.push_back(entity);
      }
    }
  }

 private:
  void note_attachment(const Registry& /*registry*/, Entity entity) { awake_.push_back(entity); }
  void note_animator(const Registry& /*registry*/, Entity entity) { edited_.push_back(entity); }

  void pose(Entity entity) {
    const auto& animator = scene_.get<Animator>(entity);
    const auto ticks = static_cast<double>(scene_.clock().ticks + 1);
    const Repertoire repertoire = rigs_.repertoire(animator);
    rig_ = repertoire.rig;
    if (rig_ != nullptr) {
      const Overrides overrides(scene_, entity, repertoire);
      pose_ = poser_.pose(animator, repertoire, ticks);
      overrides.apply(pose_, ticks, 1.0F);
      joint_matrices(*rig_, pose_, matrices_);
      is_still_ = is_still(animator, repertoire, ticks) && overrides.is_still();
    }
  }

  /// Returns whether the joint exists.
  bool follow(Entity entity, Entity animator) {
    const Attachment& attachment = attachments_.get(entity);
    const std::int32_t joint = find_joint(*rig_, attachment.joint);
    if (joint < 0) {
      rigs_.warn_once(fmt::format("{} has no joint '{}' to attach to",
                                  scene_.get<Animator>(animator).rig, attachment.joint));
      return false;
    }
    Transforms& transforms = scene_.transforms();
    Pose between;
    for (Entity above = transforms.parent(entity); above != animator;
         above = transforms.parent(above)) {
      between = compose(transforms.local(above), between);
    }
    const Quat turned = joint_rotation(*rig_, pose_, joint);
    Pose pose = compose(inverse(between), {Vec3(matrices_[joint][3]) + turned * attachment.position,
                                           turned * attachment.rotation});
    pose.rotation = glm::normalize(pose.rotation);
    pose.scale = transforms.local(entity).scale;
    if (is_sound(pose) && pose != transforms.local(entity)) {
      transforms.set_local(entity, pose);
    }
    return true;
  }

  Scene& scene_;
  Rigs& rigs_;
  const Registry::storage_for_type<Attachment>& attachments_;
  std::vector<Entity> awake_;
  std::vector<Entity> edited_;  ///< Animators.

  // Of the animator that was posed last.
  Poser poser_;
  const Rig* rig_ = nullptr;
  RigPose pose_;
  std::vector<Mat4> matrices_;
  bool is_still_ = false;
};

}  // namespace

void add_attachments(Scene& scene) {
  scene.register_component(
      SchemaOf<Attachment>("attachment")
          .field("joint", &Attachment::joint)
          .field("position", &Attachment::position, {.unit = "m", .min = -1e4, .max = 1e4})
          .field("rotation", &Attachment::rotation));
  auto& attachments = scene.add_resource<Attachments>(scene);
  scene.schedule().add_closer("attachments", Phase::update, [&] { attachments.tick(); });
}

void wake_attachments(Scene& scene) {
  scene.resource<Attachments>().wake_all();
}

}  // namespace sprawl
