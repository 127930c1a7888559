#include "animation/overrides.hpp"

#include <algorithm>

#include "animation/humanoid.hpp"
#include "scene/scene.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};

/// A resource.
struct Figures {
  std::map<const Rig*, std::optional<Figure>> known;
};

/// Gives a joint that rotation in the entity's space.
void turn_to(const Rig& rig, RigPose& pose, std::int32_t joint, const Quat& rotation) {
  const std::int32_t parent = rig.joints[joint].parent;
  const Quat above = parent < 0 ? no_rotation : joint_rotation(rig, pose, parent);
  pose.joints[joint].rotation = glm::normalize(glm::conjugate(above) * rotation);
}

void turn_by(const Rig& rig, RigPose& pose, std::int32_t joint, float radians, const Vec3& axis) {
  turn_to(rig, pose, joint, glm::angleAxis(radians, axis) * joint_rotation(rig, pose, joint));
}

bool lies_beyond(const Rig& rig, std::int32_t joint, std::int32_t top) {
  while (joint > top) {
    joint = rig.joints[joint].parent;
  }
  return joint == top;
}

Quat quat_at(const std::vector<float>& turns, std::size_t part) {
  const std::size_t first = 4 * part;
  return first + 4 > turns.size() ? no_rotation
                                  : glm::normalize(Quat::wxyz(turns[first + 3], turns[first],
                                                              turns[first + 1], turns[first + 2]));
}

}  // namespace

std::optional<Figure> Figure::of(const Rig& rig) {
  const std::array<std::int32_t, Humanoid::part_count> found = find_humanoid(rig).joints;
  const std::int32_t spine = found[Humanoid::spine];
  Figure figure{
      {found[Humanoid::hips], spine >= 0 ? spine : found[Humanoid::chest], found[Humanoid::head]}};
  constexpr std::array limbs{Humanoid::left_arm, Humanoid::right_arm, Humanoid::left_leg,
                             Humanoid::right_leg};
  for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
    figure.joints[left_arm + 2 * limb] = found[limbs[limb]];
    figure.joints[left_forearm + 2 * limb] = found[limbs[limb] + 1];
  }
  if (std::ranges::contains(figure.joints, -1)) {
    return std::nullopt;
  }
  RigPose rest;
  sample_clip(rig, nullptr, 0.0F, rest);
  std::vector<Mat4> matrices;
  joint_matrices(rig, rest, matrices);
  auto& [joints, starts, ends, rests, right] = figure;
  for (std::size_t part = 0; part < part_count; ++part) {
    starts[part] = matrices[joints[part]][3];
    rests[part] = joint_rotation(rig, rest, joints[part]);
  }
  const Vec3 across = starts[right_arm] - starts[left_arm];
  if (!(glm::length(from_above(across)) > 1e-4F && starts[head].y > starts[hips].y)) {
    return std::nullopt;
  }
  right = glm::normalize(Vec3(across.x, 0.0F, across.z));
  ends[hips] = starts[trunk];
  ends[trunk] = (starts[left_arm] + starts[right_arm]) / 2.0F;
  ends[head] = starts[head] + up * (starts[head].y - starts[hips].y) * 0.35F;
  for (std::size_t upper = left_arm; upper < part_count; upper += 2) {
    ends[upper] = starts[upper + 1];
    ends[upper + 1] = starts[upper + 1] + (starts[upper + 1] - starts[upper]) * 1.1F;
  }
  return figure;
}

Quat HeldPose::turn(std::size_t part, float fraction) const {
  return old_turns.empty() ? quat_at(turns, part)
                           : glm::slerp(quat_at(old_turns, part), quat_at(turns, part), fraction);
}

void HeldPose::set_turn(std::size_t part, const Quat& turn) {
  turns.resize(4UZ * Figure::part_count);
  std::ranges::copy(std::array{turn.x, turn.y, turn.z, turn.w}, &turns[4 * part]);
}

Overrides::Overrides(Scene& scene, Entity entity, const Repertoire& repertoire)
    : upper_(scene.registry().try_get<UpperBody>(entity)),
      held_(scene.registry().try_get<HeldPose>(entity)),
      repertoire_{repertoire.rig, repertoire.source, repertoire.map} {
  if (upper_ != nullptr || held_ != nullptr) {
    figure_ = figure_of(scene, repertoire);
  }
  if (figure_ != nullptr && upper_ != nullptr) {
    const std::vector<Clip>& clips = repertoire.source->clips;
    const auto named = std::ranges::find(clips, upper_->clip, &Clip::name);
    repertoire_.clip = named != clips.end() ? &*named : nullptr;
  }
}

bool Overrides::is_still() const {
  return empty() || (upper_ == nullptr && held_->old_turns.empty());
}

void Overrides::apply(RigPose& pose, double ticks, float fraction) const {
  if (repertoire_.clip != nullptr) {
    apply_upper_body(pose, ticks);
  }
  if (!empty() && held_ != nullptr) {
    apply_held_pose(pose, fraction);
  }
}

void Overrides::apply_upper_body(RigPose& pose, double ticks) const {
  constexpr float trunk_share = 0.5F;  // Of the pitch. The arms and the head have the rest.
  const Rig& rig = *repertoire_.rig;
  const std::int32_t waist = figure_->joints[Figure::trunk];
  Poser poser;
  const RigPose& other =
      poser.pose({.loop = upper_->loop, .since = upper_->since}, repertoire_, ticks);
  RigPose mixed = pose;
  for (auto joint = waist; std::cmp_less(joint, rig.joints.size()); ++joint) {
    if (lies_beyond(rig, joint, waist)) {
      mixed.joints[joint] = other.joints[joint];
    }
  }
  turn_by(rig, mixed, figure_->joints[Figure::hips], upper_->twist, up);
  turn_to(rig, mixed, waist, joint_rotation(rig, other, waist));
  turn_by(rig, mixed, waist, upper_->pitch * trunk_share, figure_->right);
  for (const Figure::Part part : {Figure::head, Figure::left_arm, Figure::right_arm}) {
    turn_by(rig, mixed, figure_->joints[part], upper_->pitch * (1.0F - trunk_share),
            figure_->right);
  }
  blend_into(pose, mixed, upper_->share);
}

void Overrides::apply_held_pose(RigPose& pose, float fraction) const {
  const Rig& rig = *repertoire_.rig;
  RigPose held = pose;
  for (std::size_t part = 0; part < Figure::part_count; ++part) {
    turn_to(rig, held, figure_->joints[part], held_->turn(part, fraction) * figure_->rests[part]);
  }
  const std::int32_t hips = figure_->joints[Figure::hips];
  Mat4 above(1.0F);
  for (auto joint = rig.joints[hips].parent; joint >= 0; joint = rig.joints[joint].parent) {
    above = joint_matrix(held.joints[joint]) * above;
  }
  const Vec3 place =
      held_->old_turns.empty() ? held_->hips : glm::mix(held_->old_hips, held_->hips, fraction);
  held.joints[hips].position = glm::inverse(above) * Vec4(place, 1.0F);
  blend_into(pose, held, held_->share);
}

const Figure* figure_of(Scene& scene, const Repertoire& repertoire) {
  if (repertoire.rig == nullptr) {
    return nullptr;
  }
  const auto [entry, is_new] = scene.resource<Figures>().known.try_emplace(repertoire.rig);
  std::optional<Figure>& figure = entry->second;
  if (is_new) {
    figure = Figure::of(*repertoire.rig);
  }
  return figure ? &*figure : nullptr;
}

RigPose pose_at(Scene& scene, Entity entity, double ticks) {
  const auto& animator = scene.get<Animator>(entity);
  const Repertoire repertoire = scene.resource<Rigs>().repertoire(animator);
  RigPose pose = Poser().pose(animator, repertoire, ticks);
  Overrides(scene, entity, repertoire).apply(pose, ticks, 1.0F);
  return pose;
}

void add_overrides(Scene& scene) {
  const FieldRules share{.min = 0, .max = 1};
  const FieldRules angle{.unit = "rad", .min = -4, .max = 4};
  scene.register_component(SchemaOf<UpperBody>("sprawl.upper_body")
                               .field("clip", &UpperBody::clip)
                               .field("loop", &UpperBody::loop)
                               .field("since", &UpperBody::since)
                               .field("share", &UpperBody::share, share)
                               .field("pitch", &UpperBody::pitch, angle)
                               .field("twist", &UpperBody::twist, angle));
  scene.register_component(SchemaOf<HeldPose>("sprawl.held_pose")
                               .field("turns", &HeldPose::turns, {.min = -2, .max = 2})
                               .field("hips", &HeldPose::hips, {.unit = "m"})
                               .field("share", &HeldPose::share, share)
                               .continuous("turns", 1.0 / 63)
                               .continuous("hips", 0.02));
  scene.add_resource<Figures>();
}

void forget_figures(Scene& scene) {
  scene.resource<Figures>().known.clear();
}

}  // namespace sprawl
