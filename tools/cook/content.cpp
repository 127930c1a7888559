#include "cook/content.hpp"

#include <algorithm>

#include "art/trees.hpp"
#include "assets/pack.hpp"
#include "cook/built_in_content.hpp"
#include "cook/ground_height.hpp"
#include "cook/staged_models.hpp"
#include "core/log.hpp"
#include "map/sector_edits.hpp"
#include "model/cook_model.hpp"
#include "prefab/prefab_edits.hpp"
#include "world/content_layer.hpp"
#include "world/derived_id.hpp"

namespace sprawl {
namespace {

/// Leaves a pack that is already right alone.
Result<> refresh(const Path& path, const PackWriter& pack, std::uint64_t key) {
  const Result<Pack> present = Pack::open(path);
  return present && present->key() == key && present->verify() ? Result<>() : pack.write(path, key);
}

Vec3 collider_vector(const PrefabNode& node, const Schema& collider, std::string_view field) {
  const PrefabField* given = find_field(node, collider.name, field);
  const std::vector<double>& numbers =
      given != nullptr ? given->numbers : collider.find(field)->default_value.numbers;
  return {numbers[0], numbers[1], numbers[2]};
}

/// A game builds on its world's prefabs as a world does on the built-in ones.
Art art_with(Art art, const std::map<std::string, Prefab>& prefabs) {
  for (const auto& [name, prefab] : prefabs) {
    if (Prefab& known = art.prefabs[name]; to_bytes(known) != to_bytes(prefab)) {
      known = {prefab.nodes};  // It has its colliders, from which its solids came.
    }
  }
  return art;
}

/// What replaces a species is a tree, whether it says so or not, and stands for its family.
void replace_species(const PrefabLibrary& library, std::map<std::string, Prefab>& prefabs) {
  for (const SpeciesName& species : species_names) {
    const std::string name(species.prefab);
    if (const std::string family(species.family);
        library.is_built_in(name) && !library.is_built_in(family)) {
      prefabs[name] = prefabs.at(family);
    }
    if (const auto found = prefabs.find(name); found != prefabs.end()) {
      std::vector<PrefabComponent>& components = found->second.nodes[0].components;
      if (!std::ranges::contains(components, "sprawl.tree", &PrefabComponent::type)) {
        components.push_back({"sprawl.tree"});
      }
    }
  }
}

}  // namespace

Path sector_file(const Path& world, Sector sector) {
  return world / "sectors" / fmt::format("{}_{}.xml", sector.x, sector.z);
}

Content::Content(Path folder, WorldSchemas schemas, Art built_in, const ContentBase& base,
                 Jobs& jobs)
    : folder_(std::move(folder)),
      world_(base.world.empty() ? folder_ : base.world),
      cache_owner_(base.cache_owner.empty() ? folder_ : base.cache_owner),
      plugins_(base.plugins),
      started_(std::chrono::file_clock::now()),
      schemas_(std::move(schemas.all)),
      declared_(std::move(schemas.declared)),
      built_in_(art_with(std::move(built_in), base.prefabs)),
      library_(schemas_, built_in_,
               [this, &jobs](const std::string& model) { return cook(model, jobs); }) {}

Result<std::unique_ptr<Content>> Content::open(const Path& folder, Jobs& jobs,
                                               const ContentBase& base) {
  Result<WorldSchemas> schemas = read_schemas(folder / "components.xml", jobs, base.declare);
  SPRAWL_TRY(schemas);
  Result<Art> built_in = built_in_content(schemas->all);
  SPRAWL_TRY(built_in);
  auto content =
      std::make_unique<Content>(folder, std::move(*schemas), std::move(*built_in), base, jobs);
  SPRAWL_TRY(content->library_.read_folder(folder / "prefabs"));
  return content;
}

Result<LibraryModel> Content::cook(const std::string& model, Jobs& jobs) {
  Result<CookedModel> cooked =
      cook_model(folder_, model, jobs, model_stage(cache_owner_), plugins_);
  SPRAWL_TRY(cooked);
  models_.push_back(cooked->name);
  for (const Path& file : cooked->files) {
    const bool by_way_of_world = file.string().starts_with((folder_ / "").string());
    input_files_.push_back(by_way_of_world ? file.lexically_relative(folder_) : absolute(file));
  }
  Path parts;
  if (Path(cooked->name).filename() == asset_file) {
    parts = Path(cooked->name).replace_filename(asset_parts_file);
    input_files_.push_back(parts);
    parts = folder_ / parts;
  }
  return LibraryModel{std::move(cooked->name), std::move(cooked->prefab), cooked->summary.clips,
                      parts};
}

CacheInputs Content::inputs() const {
  CacheInputs inputs{input_files_, stamp_of(folder_, input_files_)};
  const auto edited_meanwhile = [&](const std::string& file) {
    std::error_code error;
    const auto time = last_write_time(folder_ / file, error);
    return time >= started_ && time <= std::chrono::file_clock::now();
  };
  inputs.stamp += std::ranges::any_of(input_files_, edited_meanwhile) ? 1 : 0;  // Leaves it stale.
  return inputs;
}

Result<Mesh> Content::mesh(const std::string& name) const {
  if (const auto found = built_in_.meshes.find(name); found != built_in_.meshes.end()) {
    return found->second;
  }
  const bool is_own =
      std::ranges::contains(models_, name.substr(0, name.find('#', name.rfind('.'))));
  const Path owner = is_own ? model_stage(cache_owner_) : world_;
  return Pack::open(art_pack(owner, name)).and_then([&](const Pack& pack) {
    return pack.read<Mesh>(mesh_piece(name));
  });
}

/// As scenery, a prefab is solid in the boxes round its colliders.
Result<> Content::add_solids(Prefab& prefab) {
  const Schema& collider = *find_schema(schemas_, "collider");
  const std::vector<Pose> poses = placed_poses(prefab);
  for (std::size_t index = 0; index < poses.size(); ++index) {
    const PrefabNode& node = prefab.nodes[index];
    if (!std::ranges::contains(node.components, "collider", &PrefabComponent::type)) {
      continue;
    }
    const PrefabField* chosen = find_field(node, "collider", "shape");
    const std::string shape = chosen != nullptr ? chosen->text : "box";
    Vec3 half = collider_vector(node, collider, "size") / 2.0F;
    if (shape != "box") {
      half = {half.x, shape == "capsule" ? std::max(half.x, half.y) : half.x, half.x};
    }
    Box own{-half, half};
    if (const PrefabField* named = find_field(node, "collider", "mesh");
        (shape == "hull" || shape == "mesh") && named != nullptr && !named->text.empty()) {
      if (!mesh_bounds_.contains(named->text)) {
        const Result<Mesh> read = mesh(named->text);
        SPRAWL_TRY(read);
        mesh_bounds_[named->text] = read->bounds;
      }
      own = mesh_bounds_[named->text];
    }
    Box box;
    for (int corner = 0; corner < 8; ++corner) {
      const Vec3 point = glm::mix(own.min, own.max, Vec3(corner % 2, corner / 2 % 2, corner / 4));
      box.add(poses[index].apply(point + collider_vector(node, collider, "centre")));
    }
    if (glm::length(box.min) < 1e4F && glm::length(box.max) < 1e4F) {
      prefab.solids.push_back({box.centre(), glm::max(box.size() / 2.0F, 0.01F)});
    }
  }
  return {};
}

Result<> Content::expand_sector(const Path& file, Sector sector,
                                std::map<StableId, std::string>& places) {
  Result<std::vector<SourceEntity>> entities = read_sector_file(file, schemas_);
  SPRAWL_TRY(entities);
  std::map<std::string, std::uint64_t> namesakes;
  std::size_t nodes = 0;
  for (SourceEntity& entity : *entities) {
    SourceNode& node = entity.node;
    if (const Sector home = Sector::containing(from_above(*node.position)); home != sector) {
      return fail("{}: <entity> stands in another sector; move it to {}", node.place,
                  sector_file("", home).string());
    }
    if (entity.id == 0) {
      const std::string name = node.name.empty() ? node.prefab + node.model : node.name;
      entity.id = derived_id(name, sector, namesakes[name]++, world_ != folder_);
    }
    if (const auto [first, is_new] = places.emplace(entity.id, node.place); !is_new) {
      return fail("{}: <entity> has id {}, which {} has too", node.place, entity.id, first->second);
    }
    *node.position -= at_height(sector.corner(), 0.0);
    Result<Prefab> tree = library_.expand(node);
    SPRAWL_TRY(tree);
    nodes += tree->nodes.size();
    if (nodes > most_sector_nodes) {
      return fail("{}: this makes more than {} nodes in one sector", node.place, most_sector_nodes);
    }
    sectors_[sector].entities.placed.push_back({entity.id, std::move(*tree)});
    if (entity.on_ground) {
      sectors_[sector].on_ground.push_back(entity.id);
    }
  }
  return {};
}

Result<> Content::expand(TileRange tiles) {
  for (const std::string& name : library_.names()) {
    if (world_ != folder_ && library_.is_built_in(name)) {
      continue;
    }
    Result<Prefab> prefab = library_.prefab(name);
    SPRAWL_TRY(prefab);
    SPRAWL_TRY(add_solids(*prefab));
    prefabs_[name] = std::move(*prefab);
  }
  replace_species(library_, prefabs_);
  std::map<StableId, std::string> places;
  for (const Path& file : xml_files_in(folder_ / "sectors")) {
    if (const auto sector = sector_named_by(file); sector && tiles.contains(tile_of(*sector))) {
      SPRAWL_TRY(expand_sector(file, *sector, places));
    } else {
      log_warning(
          "{}: ignored, since the world's sectors run from {} to {}", file.string(),
          sector_file("", sector_in_tile(tiles.first, 0)).filename().string(),
          sector_file("", sector_in_tile(tiles.last, sectors_per_tile - 1)).filename().string());
    }
  }
  return {};
}

Result<> Content::write_art() const {
  PackWriter pack;
  std::uint64_t key = 0;
  for (const auto& [name, built] : built_in_.meshes) {
    pack.add(mesh_piece(name), built);
    key = hash_bytes(to_bytes(built), hash_text(name, key));
  }
  for (const auto& [name, rig] : built_in_.rigs) {
    pack.add(rig_piece(name), rig);
    key = hash_bytes(to_bytes(rig), hash_text(name, key));
  }
  for (const auto& [name, prefab] : prefabs_) {
    pack.add(prefab_piece(name), prefab);
    key = hash_bytes(to_bytes(prefab), hash_text(name, key));
  }
  return refresh(art_pack(folder_), pack, key);
}

/// Puts their entities in order, and on the ground.
Result<> Content::finish_sectors() {
  for (auto& [sector, content] : sectors_) {
    std::vector<PlacedEntity>& placed = content.entities.placed;
    std::ranges::sort(placed, {}, &PlacedEntity::id);
    if (!content.on_ground.empty()) {
      const Result<GroundHeight> ground = GroundHeight::read(world_, sector);
      SPRAWL_TRY(ground);
      for (const StableId id : content.on_ground) {
        Vec3& foot =
            std::ranges::lower_bound(placed, id, {}, &PlacedEntity::id)->prefab.nodes[0].position;
        foot.y += ground->at(from_above(foot));
      }
    }
  }
  return {};
}

// The pack of a sector whose file has gone stays, since a running game may still read it.
Result<> Content::write(WorldManifest& manifest) {
  SPRAWL_TRY(finish_sectors());
  SPRAWL_TRY(publish_models(cache_owner_, models_));
  for (const auto& [sector, content] : sectors_) {
    PackWriter pack;
    pack.add(entities_piece, content.entities);
    SPRAWL_TRY(
        refresh(entities_pack(folder_, sector), pack, hash_bytes(to_bytes(content.entities))));
    manifest.entity_sectors.push_back(sector);
  }
  manifest.prefabs = library_.names();
  manifest.components = declared_;
  return write_art();
}

Result<> Content::write_layer(PackWriter& pack) {
  SPRAWL_TRY(finish_sectors());
  SPRAWL_TRY(publish_models(cache_owner_, models_));
  LayerManifest manifest{.models = models_, .components = declared_};
  for (const auto& [name, prefab] : prefabs_) {
    pack.add(prefab_piece(name), prefab);
    manifest.prefabs.push_back(name);
  }
  for (const auto& [sector, content] : sectors_) {
    pack.add(layer_entities_piece(sector), content.entities);
    manifest.entity_sectors.push_back(sector);
  }
  pack.add(manifest_piece, manifest);
  pack.add(inputs_piece, inputs());
  return {};
}

}  // namespace sprawl
