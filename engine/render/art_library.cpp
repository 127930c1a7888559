#include "render/art_library.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "core/log.hpp"

namespace sprawl {
namespace {

/// Frames for which a mesh outlasts its last user, so that a switch or a level can come back.
constexpr int idle_frames_kept = 600;

bool is_of_a_model(std::string_view mesh) {
  return mesh.contains('.');
}

std::optional<Vec3> lamp_of(const Mesh& mesh) {
  Box lamps;
  for (const Vertex& vertex : mesh.vertices) {
    if (vertex.material.surface == Surface::lamp) {
      lamps.add(vertex.position);
    }
  }
  return lamps.empty() ? std::nullopt : std::optional(lamps.centre());
}

}  // namespace

ArtLibrary::ArtLibrary(const gpu::Device& device, MeshStore& store, Quality quality,
                       const QualitySettings& settings)
    : store_(store),
      quality_(quality),
      frame_upload_(settings.stream.frame_upload),
      textures_(device, settings) {}

Result<> ArtLibrary::attach(std::shared_ptr<const ArtSource> source,
                            std::span<const std::string> prefabs) {
  source_ = std::move(source);
  prefabs_.clear();
  springs_ = {};
  std::erase_if(meshes_, [](const auto& named) { return named.second.stay != Stay::for_good; });
  textures_.forget_names();
  for (const std::string& name : prefabs) {
    SPRAWL_TRY(load_prefab(name));
  }
  return {};
}

Result<> ArtLibrary::load_prefab(const std::string& name) {
  Result<Prefab> prefab = source_->prefab(name);
  SPRAWL_TRY(prefab);
  Result<std::vector<PrefabPart>> parts = parts_of(std::move(*prefab), quality_);
  if (!parts) {
    return fail("the prefab '{}': {}", name, parts.error().message);
  }
  for (const PrefabPart& part : *parts) {
    if (!is_of_a_model(part.mesh)) {
      SPRAWL_TRY(mesh(part.mesh));
    }
  }
  prefabs_[hash_text(name)] = std::move(*parts);
  return {};
}

std::span<const PrefabPart> ArtLibrary::parts(std::uint64_t prefab) const {
  const auto found = prefabs_.find(prefab);
  return found != prefabs_.end() ? found->second : std::span<const PrefabPart>();
}

Result<Mesh> ArtLibrary::read(const ArtSource& source, const std::string& name) {
  Result<Mesh> mesh = source.mesh(name);
  SPRAWL_TRY(mesh);
  SPRAWL_TRY(check_mesh(*mesh, name));
  return mesh;
}

Result<ArtLibrary::Entry*> ArtLibrary::new_entry(const std::string& name, Stay stay) {
  std::optional<StoredMesh> id = store_.reserve_id();
  if (!id) {
    short_of_room_ = true;
    return fail("cannot load the mesh '{}': {} are loaded already", name, most_meshes);
  }
  return &(meshes_[name] = {std::make_shared<ArtMesh>(ArtMesh{std::move(*id)}), stay});
}

Result<> ArtLibrary::add(const std::string& name, Mesh mesh) {
  require(!meshes_.contains(name), "a mesh's name is new");
  SPRAWL_TRY(check_mesh(mesh, name));
  return add_now(name, std::move(mesh), Stay::for_good);
}

Result<> ArtLibrary::add_now(const std::string& name, Mesh contents, Stay stay) {
  const Result<Entry*> entry = new_entry(name, stay);
  SPRAWL_TRY(entry);
  take(**entry, std::move(contents));
  return {};
}

Result<MeshHandle> ArtLibrary::mesh(const std::string& name) {
  if (const auto found = meshes_.find(name); found != meshes_.end()) {
    return found->second.mesh;
  }
  if (!source_) {
    return fail("there is no mesh named '{}'", name);
  }
  if (is_of_a_model(name)) {
    const Result<Entry*> entry = new_entry(name, Stay::while_held);
    SPRAWL_TRY(entry);
    (*entry)->reading = loader_.load([source = source_, name] { return read(*source, name); });
  } else {
    Result<Mesh> contents = read(*source_, name);
    SPRAWL_TRY(contents);
    SPRAWL_TRY(add_now(name, std::move(*contents), Stay::while_attached));
  }
  return meshes_.at(name).mesh;
}

void ArtLibrary::take(Entry& entry, Mesh contents) {
  for (const ModelMaterial& material : contents.materials) {
    for (const TextureUse& use : material.textures) {
      if (!use.texture.empty()) {
        entry.textures[use.texture] = textures_.ask(loader_, source_, use.texture);
      }
    }
  }
  entry.mesh->may_be_skinned = !contents.skin.empty();
  entry.contents = std::move(contents);
}

Result<> ArtLibrary::advance(gpu::Recording& recording, const std::string& name, Entry& entry,
                             bool wait) {
  if (entry.reading.valid() && (wait || is_ready(entry.reading))) {
    Result<Mesh> contents = entry.reading.get();
    SPRAWL_TRY(contents);
    take(entry, std::move(*contents));
  }
  for (const auto& [texture_name, texture] : entry.textures) {
    if (texture->arriving.valid() && !wait && !is_ready(texture->arriving)) {
      return {};
    }
    SPRAWL_TRY(textures_.install(recording, *texture));
  }
  if (entry.contents) {
    install(recording, name, entry, *entry.contents);
  }
  return {};
}

void ArtLibrary::install(gpu::Recording& recording, const std::string& name, Entry& entry,
                         const Mesh& contents) {
  const ModelData model = model_data(contents, [&](const TextureUse& use) {
    return textures_.entry(*entry.textures.at(use.texture), use);
  });
  if (!store_.reserve_contents(*entry.mesh, contents, model)) {
    short_of_room_ = true;
    if (!std::exchange(entry.lacks_room, true)) {
      log_warning("the mesh '{}' is left out until this quality level has memory for it", name);
    }
    return;
  }
  store_.upload(recording, *entry.mesh, contents, model);
  entry.mesh->lamp = lamp_of(contents);
  entry.mesh->levels = contents.levels;
  entry.mesh->arrived = true;
  entry.group = draw_group_of(contents);
  entry.has_record = true;
  entry.contents.reset();
}

void ArtLibrary::free_unused(gpu::Recording& recording, bool at_once) {
  for (auto& [name, entry] : meshes_) {
    const bool idle = entry.stay == Stay::while_held && entry.mesh.use_count() == 1;
    entry.idle_frames = idle ? entry.idle_frames + 1 : 0;
  }
  std::erase_if(meshes_, [kept = at_once ? 0 : idle_frames_kept](const auto& named) {
    return named.second.idle_frames > kept;
  });
  textures_.free_unused(recording);
}

Result<> ArtLibrary::update(gpu::Recording& recording, bool wait) {
  constexpr std::uint32_t frames_between_tries = 60;
  free_unused(recording, std::exchange(short_of_room_, false) || wait);
  const bool trying_again = wait || ++frames_ % frames_between_tries == 0;
  const std::size_t upload_limit = recording.scratch_bytes() + frame_upload_;
  Result<> outcome;
  settled_ = true;
  for (auto& [name, entry] : meshes_) {
    const auto unfinished = [&entry] { return entry.reading.valid() || entry.contents; };
    if (unfinished() && (trying_again || !entry.lacks_room) &&
        (entry.stay != Stay::while_held || recording.scratch_bytes() < upload_limit)) {
      if (const Result<> advanced = advance(recording, name, entry, wait); !advanced && wait) {
        outcome = advanced;
      } else if (!advanced) {
        log_warning("{}", advanced.error().message);
      }
    }
    if (!std::exchange(entry.has_record, true)) {
      store_.upload(recording, *entry.mesh, {});
    }
    settled_ = settled_ && (!unfinished() || entry.lacks_room);
  }
  return outcome;
}

void ArtLibrary::list_meshes(Batches& batches) const {
  for (const auto& [name, entry] : meshes_) {
    if (entry.mesh->arrived) {
      batches.meshes[std::to_underlying(entry.group)].push_back(entry.mesh->id());
    }
  }
}

}  // namespace sprawl
