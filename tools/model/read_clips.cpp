// A file's animations as clips over the model's nodes and morph weights.
#include <algorithm>

#include "model/assimp_scene.hpp"
#include "model/placing.hpp"

namespace sprawl {
namespace {

Vec4 value_of(const aiVector3D& vector) {
  return {vector.x, vector.y, vector.z, 0.0F};
}

Vec4 value_of(const aiQuaternion& turn) {
  return {turn.x, turn.y, turn.z, turn.w};
}

std::uint32_t morph_count(const SourceModel& model, const ModelNode& node) {
  std::size_t count = 0;
  for (const std::uint32_t part : node.parts) {
    count = std::max(count, model.parts[part].mesh.morphs.size());
  }
  return static_cast<std::uint32_t>(count);
}

Clip from_gltf(const GltfClip& given, const SceneReading& reading) {
  Clip clip{given.name};
  for (auto [number, track] : given.tracks) {
    const auto found = reading.gltf_nodes.find(number);
    if (found == reading.gltf_nodes.end()) {
      continue;
    }
    const ModelNode& node = reading.model.nodes[found->second];
    if (track.channel != Channel::morph_weight) {
      track.target = found->second;
    } else if (track.target < morph_count(reading.model, node)) {
      track.target += node.first_morph_weight;
    } else {
      continue;
    }
    clip.tracks.push_back(std::move(track));
  }
  return clip;
}

void add_morph_tracks(const aiMeshMorphAnim& given, double start, double ticks_per_second,
                      const SceneReading& reading, Clip& clip) {
  const std::string_view name = given.mName.C_Str();  // FBX adds a star and the geometry's number.
  const auto found = reading.nodes.find(std::string(name.substr(0, name.rfind('*'))));
  if (found == reading.nodes.end()) {
    return;
  }
  const ModelNode& node = reading.model.nodes[found->second];
  for (std::uint32_t target = 0; target < morph_count(reading.model, node); ++target) {
    Track track{Channel::morph_weight, Interpolation::linear, node.first_morph_weight + target};
    for (const aiMeshMorphKey& key : std::span(given.mKeys, given.mNumKeys)) {
      const std::span targets(key.mValues, key.mNumValuesAndWeights);
      if (const auto entry = std::ranges::find(targets, target); entry != targets.end()) {
        track.times.push_back(static_cast<float>((key.mTime - start) / ticks_per_second));
        track.values.emplace_back(key.mWeights[entry - targets.begin()], 0.0F, 0.0F, 0.0F);
      }
    }
    clip.tracks.push_back(std::move(track));
  }
}

Clip from_assimp(const aiAnimation& given, const SceneReading& reading) {
  const double ticks_per_second = given.mTicksPerSecond > 0.0 ? given.mTicksPerSecond : 25.0;
  Clip clip{given.mName.C_Str()};
  for (const aiNodeAnim* keys : std::span(given.mChannels, given.mNumChannels)) {
    const auto node = reading.nodes.find(keys->mNodeName.C_Str());
    if (node == reading.nodes.end() || node->second == 0) {
      continue;
    }
    const auto add = [&](Channel channel, auto list) {
      Track& track = clip.tracks.emplace_back(channel, Interpolation::linear, node->second);
      for (const auto& key : list) {
        track.times.push_back(static_cast<float>(key.mTime / ticks_per_second));
        track.values.push_back(value_of(key.mValue));
      }
    };
    add(Channel::position, std::span(keys->mPositionKeys, keys->mNumPositionKeys));
    add(Channel::rotation, std::span(keys->mRotationKeys, keys->mNumRotationKeys));
    add(Channel::scale, std::span(keys->mScalingKeys, keys->mNumScalingKeys));
  }
  // An FBX clip that states no span and moves no node comes with keys far below zero.
  const std::span morphs(given.mMorphMeshChannels, given.mNumMorphMeshChannels);
  double start = 0.0;
  for (const aiMeshMorphAnim* keys : morphs) {
    if (given.mDuration < 0.0 && keys->mNumKeys > 0) {
      start = std::min(start, keys->mKeys[0].mTime);
    }
  }
  for (const aiMeshMorphAnim* keys : morphs) {
    add_morph_tracks(*keys, start, ticks_per_second, reading, clip);
  }
  return clip;
}

/// Assimp keeps the order of a Collada file's clips, but often not their names.
void complete_from_collada(const SceneReading& reading, std::vector<Clip>& clips) {
  const std::vector<std::string>& names = reading.collada.clip_names;
  for (std::size_t index = 0; names.size() == clips.size() && index < clips.size(); ++index) {
    clips[index].name = names[index];
  }
  for (auto [name, node_name, track] : reading.collada.morph_tracks) {
    const auto found = reading.nodes.find(node_name);
    const ModelNode& node = reading.model.nodes[found == reading.nodes.end() ? 0 : found->second];
    if (track.target < morph_count(reading.model, node)) {
      track.target += node.first_morph_weight;
      const auto clip = name.empty() ? clips.begin() : std::ranges::find(clips, name, &Clip::name);
      (clip == clips.end() ? clips.emplace_back(name) : *clip).tracks.push_back(std::move(track));
    }
  }
}

/// Leaves times that rise strictly, and one key where all are alike.
Result<> tidy(Track& track, const Clip& clip) {
  const std::size_t stride = track.interpolation == Interpolation::cubic ? 3 : 1;
  Track tidied{track.channel, track.interpolation, track.target};
  for (std::size_t key = 0; key < track.times.size(); ++key) {
    const auto values = std::span(track.values).subspan(key * stride, stride);
    const auto finite = [](Vec4 value) { return is_finite(Vec3(value)) && std::isfinite(value.w); };
    if (!std::isfinite(track.times[key]) || !std::ranges::all_of(values, finite)) {
      return fail("the clip '{}' has a key that is not a number", clip.name);
    }
    if (tidied.times.empty() || track.times[key] > tidied.times.back()) {
      tidied.times.push_back(track.times[key]);
      tidied.values.append_range(values);
    }
  }
  const auto like_first = [&](Vec4 value) { return value == tidied.values[0]; };
  if (stride == 1 && std::ranges::all_of(tidied.values, like_first)) {
    tidied.times.resize(1);
    tidied.values.resize(1);
  }
  track = std::move(tidied);
  return {};
}

Result<> add_clip(Clip clip, std::vector<Clip>& clips) {
  const std::string stem = clip.name.empty() ? fmt::format("clip{}", clips.size() + 1) : clip.name;
  clip.name = stem;
  for (int number = 2; std::ranges::contains(clips, clip.name, &Clip::name); ++number) {
    clip.name = fmt::format("{} {}", stem, number);
  }
  std::erase_if(clip.tracks, [](const Track& track) { return track.times.empty(); });
  for (Track& track : clip.tracks) {
    clip.seconds = std::max(clip.seconds, std::ranges::max(track.times));
    SPRAWL_TRY(tidy(track, clip));
  }
  clips.push_back(std::move(clip));
  return {};
}

}  // namespace

Result<> read_clips(SceneReading& reading) {
  std::vector<Clip> clips;
  if (reading.gltf != nullptr) {
    for (const GltfClip& clip : reading.gltf->clips) {
      clips.push_back(from_gltf(clip, reading));
    }
  }
  for (const auto* clip : std::span(reading.scene.mAnimations, reading.scene.mNumAnimations)) {
    clips.push_back(from_assimp(*clip, reading));
  }
  complete_from_collada(reading, clips);
  for (Clip& clip : clips) {
    SPRAWL_TRY(add_clip(std::move(clip), reading.model.clips));
  }
  return {};
}

}  // namespace sprawl
