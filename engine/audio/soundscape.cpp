#include "audio/soundscape.hpp"

#include "world/cooked_world.hpp"
#include "world/terrain.hpp"

namespace sprawl {
namespace {

constexpr float usual_fade = 3.0F;       ///< Seconds.
constexpr double earshot = 70.0;         ///< Metres of land that count.
constexpr double survey_spacing = 20.0;  ///< Metres that the ears move before the next survey.
constexpr float least_share = 0.05F;     ///< Less is not worth a stream.

/// How much it sounds of the city, of a park and of water.
Vec3 sound_of(Cover cover) {
  switch (cover) {
    case Cover::paved:
    case Cover::asphalt:
    case Cover::hole:
      return {1.0F, 0.0F, 0.0F};
    case Cover::yard:
      return {0.4F, 0.6F, 0.0F};
    case Cover::bed:
      return {0.0F, 0.0F, 2.0F};  // Water is heard well from its bank.
    default:
      return {0.0F, 1.0F, 0.0F};
  }
}

Blend survey(const CookedWorld& world, const DVec2& place) {
  const Rect area = Rect{place, place}.grown(earshot);
  if (!world.info().tiles.area().overlaps(area)) {
    return {};
  }
  Vec3 sum{};
  const SectorRange sectors = SectorRange::touching(area);
  for (int index = 0; index < sectors.count(); ++index) {
    const Sector sector = sectors.at(index);
    if (!world.contains(sector)) {
      continue;
    }
    // The simulation reports a world that cannot be read.
    const Result<TerrainPatch> patch = world.terrain({sector});
    for (int row = 0; patch && row < patch_cells; row += 2) {
      for (int column = 0; column < patch_cells; column += 2) {
        const DVec2 sample = sector.corner() + DVec2(column, row) * double{terrain_spacing};
        const double nearness = std::max(0.0, 1.0 - glm::distance(sample, place) / earshot);
        sum += sound_of(patch->cover[row * patch_samples + column]) * static_cast<float>(nearness);
      }
    }
  }
  const Vec3 shares = sum / std::max(sum.x + sum.y + sum.z, 1.0F);
  Blend blend{{"city", shares.x}, {"park", shares.y}, {"water", shares.z}};
  std::erase_if(blend, [](const auto& entry) { return entry.second < least_share; });
  return blend;
}

Blend only(const std::string& name) {
  return name.empty() ? Blend{} : Blend{{name, 1.0F}};
}

}  // namespace

void CrossFade::aim(const Blend& blend, float fade) {
  for (const auto& [name, share] : blend) {
    layers_.try_emplace(name);
  }
  for (auto& [name, layer] : layers_) {
    const float share = blend.contains(name) ? blend.at(name) : 0.0F;
    if (share != layer.share.goal) {
      layer.share.aim(share, fade);
    }
  }
}

void CrossFade::advance(Mixer& mixer, float seconds) {
  for (auto entry = layers_.begin(); entry != layers_.end();) {
    auto& [name, layer] = *entry;
    layer.share.advance(seconds);
    if (layer.share.goal == 0.0F && layer.share.value == 0.0F) {
      layer.loop.stop(mixer);
      entry = layers_.erase(entry);
    } else {
      layer.loop.hold(mixer, mixer.find_or_warn(name),
                      {.tuning = {.volume = layer.share.eased()}, .group = group_}, true);
      ++entry;
    }
  }
}

void Soundscape::set_world(std::shared_ptr<const CookedWorld> world) {
  if (world != world_) {
    world_ = std::move(world);
    surveyed_place_.reset();
  }
}

void Soundscape::choose(SoundGroup group, std::optional<std::string> name,
                        std::optional<float> fade) {
  Channel& channel = group == SoundGroup::music ? music_ : ambience_;
  channel.chosen = std::move(name);
  channel.next_fade = fade;
}

Blend Soundscape::land_around(const DVec2& place) {
  if (!world_) {
    return {};
  }
  if (!survey_.valid() &&
      (!surveyed_place_ || glm::distance(place, *surveyed_place_) > survey_spacing)) {
    surveyed_place_ = place;
    survey_ = loader_.load([world = world_, place] { return survey(*world, place); });
  }
  if (survey_.valid() && (waits_ || is_ready(survey_))) {
    land_ = survey_.get();
  }
  return land_;
}

void Soundscape::advance(Mixer& mixer, float seconds, bool paused) {
  const DVec2 place = from_above(mixer.hearer.position);
  const SoundArea area = mixer.library().choice_at(place);
  const auto play = [&](Channel& channel, const Blend& blend) {
    const std::optional<float> asked = std::exchange(channel.next_fade, std::nullopt);
    channel.loops.aim(blend, asked.value_or(area.fade.value_or(usual_fade)));
    channel.loops.advance(mixer, seconds);
  };
  play(music_, only(music_.chosen.value_or(area.music.value_or(""))));
  if (!paused) {
    const std::optional<std::string>& name = ambience_.chosen ? ambience_.chosen : area.ambience;
    play(ambience_, name ? only(*name) : land_around(place));
  }
}

}  // namespace sprawl
