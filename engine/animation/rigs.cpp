#include "animation/rigs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "assets/art_source.hpp"
#include "core/log.hpp"
#include "scene/tick.hpp"

namespace sprawl {
namespace {

/// A clip, with another mixed in at the same share of its own length.
struct Layer {
  const Clip* clip;
  const Clip* blend_clip;
  float blend;
  double seconds;
  bool loop;
};

void sample_layer(const Rig& rig, const Layer& layer, RigPose& pose, RigPose& spare) {
  const float time = time_within(layer.clip, layer.seconds, layer.loop);
  sample_clip(rig, layer.clip, time, pose);
  if (layer.blend_clip != nullptr && layer.blend > 0.0F) {
    const bool leads = layer.clip != nullptr && layer.clip->seconds > 0.0F;
    const float in_step = leads ? time / layer.clip->seconds * layer.blend_clip->seconds
                                : time_within(layer.blend_clip, layer.seconds, layer.loop);
    sample_clip(rig, layer.blend_clip, in_step, spare);
    blend_into(pose, spare, layer.blend);
  }
}

}  // namespace

Repertoire Rigs::repertoire(const Animator& animator) {
  Repertoire found{.rig = rig(animator.rig)};
  found.source = found.rig;
  const bool borrows = !animator.clips_from.empty() && animator.clips_from != animator.rig;
  if (found.rig != nullptr && borrows) {
    const Rig* lender = rig(animator.clips_from);
    found.map = lender != nullptr ? bone_map(animator, *found.rig, *lender) : nullptr;
    found.source = found.map != nullptr ? lender : found.rig;
  }
  if (found.rig == nullptr || (borrows && found.map == nullptr)) {
    return found;
  }
  const std::vector<Clip>& clips = found.source->clips;
  const auto clip = [&](const std::string& name) -> const Clip* {
    if (name.empty()) {
      return nullptr;
    }
    if (const auto named = std::ranges::find(clips, name, &Clip::name); named != clips.end()) {
      return &*named;
    }
    warn_once(fmt::format("{} has no clip '{}'; it has: {}",
                          borrows ? animator.clips_from : animator.rig, name,
                          fmt::join(clips | std::views::transform(&Clip::name), ", ")));
    return nullptr;
  };
  found.clip = clip(animator.clip);
  found.blend_clip = clip(animator.blend_clip);
  found.old_clip = clip(animator.old_clip);
  found.old_blend_clip = clip(animator.old_blend_clip);
  return found;
}

void Rigs::warn_once(const std::string& message) {
  if (warnings_.insert(message).second) {
    log_warning("{}", message);
  }
}

void Rigs::reload(const ArtSource* art) {
  art_ = art;
  rigs_.clear();
  maps_.clear();
  warnings_.clear();
}

const Rig* Rigs::rig(const std::string& name) {
  if (art_ == nullptr) {
    return nullptr;
  }
  std::unique_lock lock(mutex_);
  auto entry = rigs_.find(name);
  if (entry == rigs_.end()) {
    lock.unlock();
    Result<Rig> read = art_->rig(name);
    const Result<> checked = read.and_then(check_playable);
    lock.lock();
    if (!checked && !rigs_.contains(name)) {
      log_warning("the rig '{}' cannot be played: {}", name, checked.error().message);
    }
    entry = rigs_.try_emplace(name, checked ? std::optional(std::move(*read)) : std::nullopt).first;
  }
  const std::optional<Rig>& kept = entry->second;
  return kept ? &*kept : nullptr;
}

const BoneMap* Rigs::bone_map(const Animator& animator, const Rig& ours, const Rig& theirs) {
  const auto [entry, is_new] = maps_.try_emplace({&ours, &theirs, animator.bone_map});
  std::optional<BoneMap>& kept = entry->second;
  if (is_new) {
    if (Result<BoneMap> made = BoneMap::between(ours, theirs, animator.bone_map)) {
      kept = std::move(*made);
    } else {
      log_warning("{} cannot play the clips of {}: {}", animator.rig, animator.clips_from,
                  made.error().message);
    }
  }
  return kept ? &*kept : nullptr;
}

double seconds_run(const Animator& animator, double ticks) {
  if (!animator.playing || (animator.since == 0 && !animator.loop)) {
    return 0.0;
  }
  const double start = animator.since == 0 ? 0.0 : static_cast<double>(animator.since - 1);
  return std::max(ticks - start, 0.0) / ticks_per_second;
}

float time_within(const Clip* clip, double seconds, bool loop) {
  const double length = clip != nullptr ? clip->seconds : 0.0;
  if (!loop || length <= 0.0) {
    return static_cast<float>(std::clamp(seconds, 0.0, length));
  }
  // Rounding can take a very large time past either end.
  return static_cast<float>(
      std::clamp(seconds - std::floor(seconds / length) * length, 0.0, length));
}

bool is_still(const Animator& animator, const Repertoire& repertoire, double ticks) {
  if (!animator.playing || repertoire.rig == nullptr) {
    return true;
  }
  const double run = seconds_run(animator, ticks);
  if (animator.faded + run < animator.fade) {
    return false;
  }
  const float own = repertoire.clip != nullptr ? repertoire.clip->seconds : 0.0F;
  const float length =
      own <= 0.0F && repertoire.blend_clip != nullptr ? repertoire.blend_clip->seconds : own;
  const double time = animator.time + run * animator.speed;
  const bool has_ended = !animator.loop && (animator.speed > 0.0F ? time >= length : time <= 0.0);
  return length <= 0.0F || animator.speed == 0.0F || has_ended;
}

const RigPose& Poser::pose(const Animator& animator, const Repertoire& repertoire, double ticks) {
  const double run = seconds_run(animator, ticks);
  sample_layer(*repertoire.source,
               {repertoire.clip, repertoire.blend_clip, animator.blend,
                animator.time + run * animator.speed, animator.loop},
               main_, spare_);
  if (const double faded = animator.faded + run; faded < animator.fade) {
    sample_layer(*repertoire.source,
                 {repertoire.old_clip, repertoire.old_blend_clip, animator.old_blend,
                  animator.old_time + run * animator.old_speed, animator.old_loop},
                 old_, spare_);
    blend_into(main_, old_, static_cast<float>(1.0 - faded / animator.fade));
  }
  if (repertoire.map == nullptr) {
    return main_;
  }
  repertoire.map->transfer(main_, spare_);
  return spare_;
}

}  // namespace sprawl
