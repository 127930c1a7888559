#include "model/gltf_document.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

#include "model/gltf_extensions.hpp"
#include "model/model_limits.hpp"

namespace sprawl {
namespace {

using Json = nlohmann::json;

constexpr std::uint32_t glb_magic = 0x46546C67;
constexpr std::uint32_t json_chunk = 0x4E4F534A;
constexpr std::uint32_t binary_chunk = 0x004E4942;

struct Chunks {
  std::span<const std::byte> text;
  std::span<const std::byte> binary;
};

std::uint32_t word_at(std::span<const std::byte> bytes, std::size_t at) {
  return at + 4 <= bytes.size() ? *from_bytes<std::uint32_t>(bytes.subspan(at, 4)) : 0;
}

Result<Chunks> split(std::span<const std::byte> file) {
  if (word_at(file, 0) != glb_magic) {
    return Chunks{file, {}};
  }
  if (word_at(file, 4) != 2) {
    return fail("it is glTF {}, and only glTF 2 can be read", word_at(file, 4));
  }
  if (word_at(file, 8) > file.size()) {
    return fail("it is cut off, at {} of {} bytes", file.size(), word_at(file, 8));
  }
  Chunks chunks;
  for (std::size_t at = 12; at + 8 <= word_at(file, 8); at += 8 + std::size_t{word_at(file, at)}) {
    if (word_at(file, at) > file.size() - at - 8) {
      return fail("the chunk at byte {} runs past the end", at);
    }
    const auto chunk = file.subspan(at + 8, word_at(file, at));
    chunks.text = word_at(file, at + 4) == json_chunk ? chunk : chunks.text;
    chunks.binary = word_at(file, at + 4) == binary_chunk ? chunk : chunks.binary;
  }
  return chunks;
}

Bytes joined(const Json& root, Bytes binary) {
  std::string text = root.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize((text.size() + 3) / 4 * 4, ' ');
  binary.resize((binary.size() + 3) / 4 * 4);
  const auto text_size = static_cast<std::uint32_t>(text.size());
  const auto binary_size = static_cast<std::uint32_t>(binary.size());
  Bytes glb =
      to_bytes(std::array{glb_magic, 2U, 28 + text_size + binary_size, text_size, json_chunk});
  glb.append_range(std::as_bytes(std::span(text)));
  glb.append_range(to_bytes(std::array{binary_size, binary_chunk}));
  glb.append_range(binary);
  return glb;
}

Result<> number_nodes(Json& root) {
  const std::span<Json> nodes = items(root, "nodes");
  if (nodes.size() > model_limits::nodes) {
    return fail("it has {} nodes, and the limit is {}", nodes.size(), model_limits::nodes);
  }
  std::vector<std::ptrdiff_t> parents(nodes.size(), -1);
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    nodes[index]["name"] = fmt::format("{}:{:.200}", index, nodes[index].value("name", ""));
    for (const std::size_t child : items(nodes[index], "children")) {
      if (child >= nodes.size() || parents[child] >= 0) {
        return fail("node {} has a child that is missing or has another parent", index);
      }
      parents[child] = static_cast<std::ptrdiff_t>(index);
    }
  }
  Json roots = Json::array();
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    int depth = 0;
    for (std::ptrdiff_t above = parents[index]; above >= 0; above = parents[above]) {
      if (++depth > model_limits::depth) {
        return fail("its nodes form a loop, or nest more than {} deep", model_limits::depth);
      }
    }
    if (depth == 0) {
      roots.push_back(index);
    }
  }
  if (items(root, "scenes").empty()) {
    root["scenes"] = Json::array({Json::object({{"nodes", roots}})});
  }
  return {};
}

/// Appends a track, or for morph weights one for each target.
Result<> add_tracks(Json& sampler, Channel channel, std::uint32_t node, GltfBuffers& buffers,
                    GltfClip& clip) {
  const Result<std::vector<float>> times = buffers.floats(sampler.at("input"));
  SPRAWL_TRY(times);
  const Result<std::vector<float>> numbers = buffers.floats(sampler.at("output"));
  SPRAWL_TRY(numbers);
  const std::string kind = sampler.value("interpolation", "LINEAR");
  const Interpolation interpolation = kind == "STEP"          ? Interpolation::step
                                      : kind == "CUBICSPLINE" ? Interpolation::cubic
                                                              : Interpolation::linear;
  const std::size_t values = times->size() * (interpolation == Interpolation::cubic ? 3 : 1);
  const bool morph = channel == Channel::morph_weight;
  const int width = morph ? 1 : channel == Channel::rotation ? 4 : 3;
  const std::size_t targets = morph && values > 0 ? numbers->size() / values : 1;
  if (values == 0 || numbers->size() != values * width * targets) {
    return fail("a track of the clip '{}' has not as many values as times", clip.name);
  }
  for (std::uint32_t target = 0; target < targets; ++target) {
    Track track{channel, interpolation, target, *times, std::vector(values, Vec4(0.0F))};
    for (std::size_t value = 0; value < values; ++value) {
      std::copy_n(&(*numbers)[(value * targets + target) * width], width, &track.values[value].x);
    }
    clip.tracks.emplace_back(node, std::move(track));
  }
  return {};
}

Result<> take_clips(Json& root, GltfBuffers& buffers, GltfDocument& document) {
  constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
  for (Json& animation : items(root, "animations")) {
    GltfClip& clip = document.clips.emplace_back(animation.value("name", ""));
    for (const Json& channel : items(animation, "channels")) {
      const Json& target = channel.at("target");
      const auto* path = std::ranges::find(paths, target.value("path", ""));
      if (path != paths.end() && target.contains("node")) {
        Json& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
        SPRAWL_TRY(add_tracks(sampler, static_cast<Channel>(path - paths.begin()),
                              target.at("node"), buffers, clip));
      }
    }
  }
  root.erase("animations");
  return {};
}

Result<> widen_attributes(Json& root, GltfBuffers& buffers) {
  const auto widen = [&](const Json& attributes) -> Result<> {
    for (const auto& [name, accessor] : attributes.items()) {
      SPRAWL_TRY(name.starts_with("JOINTS") ? buffers.check(accessor) : buffers.widen(accessor));
    }
    return {};
  };
  std::map<std::size_t, std::size_t> colours;  // Primitives may share an accessor.
  for (Json& mesh : items(root, "meshes")) {
    for (Json& primitive : items(mesh, "primitives")) {
      Json& attributes = primitive.at("attributes");
      SPRAWL_TRY(widen(attributes));
      if (attributes.contains("COLOR_0")) {
        const std::size_t given = attributes["COLOR_0"];
        const Result<std::size_t> copy =
            colours.contains(given) ? colours[given] : buffers.add_colours(given);
        SPRAWL_TRY(copy);
        attributes["COLOR_0"] = colours[given] = *copy;
      }
      for (const Json& target : items(primitive, "targets")) {
        SPRAWL_TRY(widen(target));
      }
    }
  }
  return {};
}

/// Assimp gives matrices, which do not tell the axis that a mirror is on. A clip that moves only
/// part of a pose needs the other parts as they were written.
void note_poses(Json& root, GltfDocument& document) {
  for (const Json& node : items(root, "nodes")) {
    const auto scale = node.value("scale", std::array{1.0F, 1.0F, 1.0F});
    const auto turn = node.value("rotation", std::array{0.0F, 0.0F, 0.0F, 1.0F});
    const auto place = node.value("translation", std::array{0.0F, 0.0F, 0.0F});
    std::optional<JointPose>& pose = document.poses.emplace_back();
    if (!node.contains("matrix")) {
      pose = {{place[0], place[1], place[2]},
              glm::normalize(Quat(turn[3], turn[0], turn[1], turn[2])),
              {scale[0], scale[1], scale[2]}};
    }
  }
}

/// glTF lets a skin leave its bind matrices out, and Assimp crashes on that.
void complete_skins(Json& root, GltfBuffers& buffers) {
  for (Json& skin : items(root, "skins")) {
    if (!skin.contains("inverseBindMatrices")) {
      skin["inverseBindMatrices"] = buffers.add_identities(skin.at("joints").size());
    }
  }
}

std::uint32_t count_skin_joints(Json& root) {
  std::set<std::size_t> joints;
  for (Json& skin : items(root, "skins")) {
    for (const std::size_t joint : items(skin, "joints")) {
      joints.insert(joint);
    }
  }
  return static_cast<std::uint32_t>(joints.size());
}

}  // namespace

Result<GltfDocument> prepare_gltf(const Bytes& file, FileFinder& finder) {
  const Result<Chunks> chunks = split(file);
  SPRAWL_TRY(chunks);
  const std::string_view text(reinterpret_cast<const char*>(chunks->text.data()),
                              chunks->text.size());
  Json root = Json::parse(text.substr(0, text.find('\0')), nullptr, false);
  if (!root.is_object()) {
    return fail("it is not glTF, or its JSON is damaged or cut off");
  }
  if (!root.value(Json::json_pointer("/asset/version"), std::string()).starts_with("2")) {
    return fail("it is not glTF 2, which is the only version that can be read");
  }
  GltfDocument document;
  GltfBuffers buffers(root);
  SPRAWL_TRY(buffers.merge(chunks->binary, finder, document.buffers));
  SPRAWL_TRY(resolve_extensions(root, buffers, document.warnings));
  SPRAWL_TRY(number_nodes(root));
  note_poses(root, document);
  document.skin_joints = count_skin_joints(root);
  SPRAWL_TRY(take_clips(root, buffers, document));
  SPRAWL_TRY(widen_attributes(root, buffers));
  complete_skins(root, buffers);
  document.glb = joined(root, buffers.finish());
  return document;
}

}  // namespace sprawl
