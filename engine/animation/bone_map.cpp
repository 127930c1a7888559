#include "animation/bone_map.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <utility>

#include "animation/humanoid.hpp"

namespace sprawl {
namespace {

constexpr Vec3 up{0.0F, 1.0F, 0.0F};
constexpr float tiny = 1e-6F;  ///< Metres.

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

using JointPair = std::pair<std::int32_t, std::int32_t>;

Result<std::vector<JointPair>> parse_pairs(const Rig& ours, const Rig& theirs,
                                           std::string_view text) {
  std::vector<JointPair> pairs;
  for (const auto piece : std::views::split(text, ',')) {
    const std::string_view pair = trimmed(std::string_view(piece));
    if (pair.empty()) {
      continue;
    }
    const std::size_t sign = pair.find('=');
    if (sign == std::string_view::npos) {
      return fail("'{}' is not of the form ours=theirs", pair);
    }
    const std::string_view our_name = trimmed(pair.substr(0, sign));
    const std::string_view their_name = trimmed(pair.substr(sign + 1));
    pairs.emplace_back(find_joint(ours, our_name),
                       their_name.empty() ? -1 : find_joint(theirs, their_name));
    if (pairs.back().first < 0) {
      return fail("the rig has no joint '{}'", our_name);
    }
    if (pairs.back().second < 0 && !their_name.empty()) {
      return fail("the other rig has no joint '{}'", their_name);
    }
  }
  return pairs;
}

/// A pair tells what part a joint is, if its partner's part is known.
void learn_parts(const JointPair& pair, Humanoid& ours, Humanoid& theirs) {
  const auto part_of = [](const Humanoid& body, std::int32_t joint) -> std::size_t {
    return std::ranges::find(body.joints, joint) - body.joints.begin();
  };
  const std::size_t our_part = part_of(ours, pair.first);
  const std::size_t their_part = part_of(theirs, pair.second);
  if (pair.second >= 0 && their_part < Humanoid::part_count) {
    ours.joints[their_part] = pair.first;
  } else if (pair.second >= 0 && our_part < Humanoid::part_count) {
    theirs.joints[our_part] = pair.second;
  }
}

/// The least turn between two unit vectors.
Quat turn_between(const Vec3& from, const Vec3& to) {
  return glm::normalize(Quat(from, to));
}

}  // namespace

/// A rig at rest.
struct BoneMap::Stance {
  const Rig& rig;
  Humanoid body = find_humanoid(rig);
  RigPose pose;
  std::vector<Mat4> matrices;

  explicit Stance(const Rig& resting) : rig(resting) {
    sample_clip(rig, nullptr, 0.0F, pose);
    joint_matrices(rig, pose, matrices);
  }

  [[nodiscard]] Vec3 place(std::int32_t joint) const { return {matrices[joint][3]}; }

  /// From one part to another, if it has both and they are apart.
  [[nodiscard]] std::optional<Vec3> span(std::size_t from, std::size_t to) const {
    if (body.joints[from] < 0 || body.joints[to] < 0) {
      return std::nullopt;
    }
    const Vec3 between = place(body.joints[to]) - place(body.joints[from]);
    return glm::length(between) > tiny ? std::optional(between) : std::nullopt;
  }

  [[nodiscard]] std::optional<Vec3> rightwards() const {
    return span(Humanoid::left_leg, Humanoid::right_leg)
        .or_else([&] { return span(Humanoid::left_arm, Humanoid::right_arm); })
        .transform([](const Vec3& between) { return glm::normalize(between); });
  }

  /// A limb of one joint shows no direction, and is taken to rest as in a T.
  [[nodiscard]] std::optional<Vec3> direction(std::size_t part) const {
    if (const std::optional<Vec3> bone = span(part, part + 1)) {
      return glm::normalize(*bone);
    }
    if (part == Humanoid::left_leg || part == Humanoid::right_leg) {
      return -up;
    }
    if (part == Humanoid::left_arm) {
      return rightwards().transform([](const Vec3& right) { return -right; });
    }
    return part == Humanoid::right_arm ? rightwards() : std::nullopt;
  }

  /// Of the top of the legs above the entity's origin, or else of `joint`.
  [[nodiscard]] float height(std::int32_t joint) const {
    const std::int32_t leg = body.joints[Humanoid::left_leg];
    return place(leg >= 0 ? leg : joint).y;
  }
};

Result<BoneMap> BoneMap::between(const Rig& ours, const Rig& theirs, std::string_view pairs) {
  const Result<std::vector<JointPair>> given = parse_pairs(ours, theirs, pairs);
  SPRAWL_TRY(given);
  Stance our_stance(ours);
  Stance their_stance(theirs);
  for (const JointPair& pair : *given) {
    learn_parts(pair, our_stance.body, their_stance.body);
  }

  BoneMap map;
  map.ours_ = &ours;
  map.theirs_ = &theirs;
  for (const Joint& joint : ours.joints) {
    map.leaders_.push_back(joint.name.empty() ? -1 : find_joint(theirs, joint.name));
  }
  for (const auto [our, their] :
       std::views::zip(our_stance.body.joints, their_stance.body.joints)) {
    if (our >= 0 && their >= 0) {
      map.leaders_[our] = their;
    }
  }
  for (const auto& [our, their] : *given) {
    map.leaders_[our] = their;
  }

  const auto first = std::ranges::find_if(map.leaders_, [](int leader) { return leader >= 0; });
  if (first == map.leaders_.end()) {
    return fail("no joints could be paired; list them in bone_map, as ours=theirs");
  }
  const std::int32_t hips = our_stance.body.joints[Humanoid::hips];
  map.mover_ = hips >= 0 && map.leaders_[hips] >= 0
                   ? hips
                   : static_cast<std::int32_t>(first - map.leaders_.begin());
  map.calibrate(our_stance, their_stance);
  return map;
}

void BoneMap::calibrate(const Stance& ours, const Stance& theirs) {
  const std::optional<Vec3> our_right = ours.rightwards();
  const std::optional<Vec3> their_right = theirs.rightwards();
  if (our_right && their_right) {
    facing_ = glm::angleAxis(
        std::atan2(our_right->x, our_right->z) - std::atan2(their_right->x, their_right->z), up);
  }
  our_rest_ = ours.place(mover_);
  their_rest_ = theirs.place(leaders_[mover_]);
  const float our_height = ours.height(mover_);
  const float their_height = theirs.height(leaders_[mover_]);
  stride_ = our_height > tiny && their_height > tiny ? our_height / their_height : 1.0F;

  // The turns that would put us into their stance. Hands go with their arms; feet stay flat.
  std::vector<std::optional<Quat>> turns(leaders_.size());
  for (std::size_t part = Humanoid::left_arm; part < Humanoid::part_count; ++part) {
    const std::int32_t joint = ours.body.joints[part];
    const bool is_end = (part - Humanoid::left_arm) % 3 == 2;
    const std::optional<Vec3> from = is_end ? std::nullopt : ours.direction(part);
    const std::optional<Vec3> to = is_end ? std::nullopt : theirs.direction(part);
    if (joint >= 0 && from && to) {
      turns[joint] = turn_between(*from, facing_ * *to);
    } else if (joint >= 0 && is_end && part > Humanoid::left_leg) {
      turns[joint] = no_rotation;
    }
  }
  for (std::int32_t joint = 0; std::cmp_less(joint, leaders_.size()); ++joint) {
    const std::int32_t parent = ours_->joints[joint].parent;
    if (!turns[joint] && parent >= 0) {
      turns[joint] = turns[parent];
    }
    const Quat leader = facing_ * joint_rotation(*theirs_, theirs.pose, leaders_[joint]);
    corrections_.push_back(glm::conjugate(leader) * turns[joint].value_or(no_rotation) *
                           joint_rotation(*ours_, ours.pose, joint));
  }
}

void BoneMap::transfer(const RigPose& theirs, RigPose& ours) const {
  sample_clip(*ours_, nullptr, 0.0F, ours);
  for (std::size_t joint = 0; joint < leaders_.size(); ++joint) {
    if (leaders_[joint] >= 0) {
      const Quat above = joint_rotation(*ours_, ours, ours_->joints[joint].parent);
      ours.joints[joint].rotation = glm::conjugate(above) * facing_ *
                                    joint_rotation(*theirs_, theirs, leaders_[joint]) *
                                    corrections_[joint];
    }
  }
  const auto matrix_of = [](const Rig& rig, const RigPose& pose, std::int32_t joint) {
    Mat4 matrix(1.0F);
    for (; joint >= 0; joint = rig.joints[joint].parent) {
      matrix = joint_matrix(pose.joints[joint]) * matrix;
    }
    return matrix;
  };
  const Vec3 moved = Vec3(matrix_of(*theirs_, theirs, leaders_[mover_])[3]) - their_rest_;
  const Mat4 above = matrix_of(*ours_, ours, ours_->joints[mover_].parent);
  if (glm::determinant(above) != 0.0F) {
    const Vec3 place = our_rest_ + facing_ * moved * stride_;
    ours.joints[mover_].position = Vec3(glm::inverse(above) * Vec4(place, 1.0F));
  }
}

}  // namespace sprawl
