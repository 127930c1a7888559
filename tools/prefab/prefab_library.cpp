#include "prefab/prefab_library.hpp"

#include <algorithm>
#include <set>

#include "core/log.hpp"
#include "core/nearest_name.hpp"
#include "prefab/prefab_edits.hpp"
#include "scene/switch_mesh.hpp"

namespace sprawl {
namespace {

/// A built-in prefab's solid boxes are for scenery. As an entity, it needs colliders.
Prefab with_colliders(Prefab prefab) {
  for (const PrefabSolid& solid : std::exchange(prefab.solids, {})) {
    const DVec3 size(solid.half_size * 2.0F);
    prefab.nodes.push_back(
        {.name = fmt::format("solid_{}", prefab.nodes.size()),
         .parent = 0,
         .position = solid.centre,
         .components = {{"collider", {{"shape", {}, "box"}, {"size", {size.x, size.y, size.z}}}}}});
  }
  return prefab;
}

/// The text of a `switch_mesh`, with each mesh as `cooked_name` calls it.
Result<std::string> cooked_stand_ins(const std::string& typed, const std::string& place,
                                     const auto& cooked_name) {
  const Result<std::vector<StandIn>> stand_ins = read_stand_ins(typed);
  if (!stand_ins) {
    return fail("{}: <switch_mesh>: {}", place, stand_ins.error().message);
  }
  std::string cooked;
  for (const auto& [states, mesh] : *stand_ins) {
    const Result<std::string> name = cooked_name(std::string(mesh));
    SPRAWL_TRY(name);
    cooked += fmt::format("{}{}={}", cooked.empty() ? "" : ", ", states, *name);
  }
  return cooked;
}

/// Gives a node's mesh to the components that lack one.
Result<Prefab> finished(Prefab tree, const std::string& place) {
  const std::vector<Pose> poses = placed_poses(tree);
  for (std::size_t index = 0; index < poses.size(); ++index) {
    PrefabNode& node = tree.nodes[index];
    const Pose& pose = poses[index];
    if (!(pose.scale > 1e-9F && pose.scale < 1e9F && glm::length(pose.position) < 1e7F)) {
      return fail("{}: the scales above the node '{}' multiply to {}, which is out of range", place,
                  node.name, pose.scale);
    }
    const PrefabField* shape = find_field(node, "collider", "shape");
    if (shape != nullptr && (shape->text == "hull" || shape->text == "mesh") &&
        find_field(node, "collider", "mesh") == nullptr) {
      if (node.mesh.empty()) {
        return fail(
            "{}: the node '{}' has a collider of shape '{}', but no mesh; all of a model is "
            "mesh=\"MODEL#collision\"",
            place, node.name, shape->text);
      }
      merge(node, {"collider", {{"mesh", {}, node.mesh}}});
    }
    const auto render = std::ranges::find(node.components, "render", &PrefabComponent::type);
    if (render != node.components.end() && node.mesh.empty()) {
      node.components.erase(render);
    } else if (render != node.components.end()) {
      std::erase_if(render->fields, [](const PrefabField& field) { return field.name == "mesh"; });
      render->fields.push_back({"mesh", {}, node.mesh});
    }
  }
  return tree;
}

/// A new export may lack a node or a clip that the asset's parts name, and must still open.
void drop_outdated(SourceNode& parts, const LibraryModel& model) {
  const auto is_added = [&](const SourceNode& child) {
    return std::ranges::any_of(parts.children, [&](const SourceNode& other) {
      return other.role == SourceNode::Role::add &&
             (other.name == child.name || !other.prefab.empty() || !other.model.empty());
    });
  };
  std::vector<SourceNode> kept;
  for (const SourceNode& child : parts.children) {
    if (child.role == SourceNode::Role::add || child.role == SourceNode::Role::remove_component ||
        is_added(child) || find_under(model.prefab, 0, child.name)) {
      kept.push_back(child);
    } else {
      log_warning("{}: ignored, since the model has no one node '{}'", child.place, child.name);
    }
  }
  parts.children = std::move(kept);
  for (PrefabComponent& component : parts.components) {
    const bool plays_own =
        component.type == "animator" &&
        !std::ranges::contains(component.fields, "clips_from", &PrefabField::name);
    std::erase_if(component.fields, [&](const PrefabField& field) {
      const bool is_gone = plays_own && field.name == "clip" && !field.text.empty() &&
                           model.clips && !std::ranges::contains(*model.clips, field.text);
      if (is_gone) {
        log_warning("{}: the model has no clip '{}' to play", parts.place, field.text);
      }
      return is_gone;
    });
  }
}

}  // namespace

std::vector<Path> xml_files_in(const Path& folder) {
  std::vector<Path> files;
  std::error_code error;
  for (const Path& file : std::filesystem::directory_iterator(folder, error)) {
    if (file.filename().string().starts_with('.')) {
      continue;
    }
    if (file.extension() == ".xml" || file.extension() == ".XML") {
      files.push_back(file);
    } else if (is_directory(file, error)) {
      log_warning("{}: ignored, since only the files directly in {} are read", file.string(),
                  folder.filename().string());
    }
  }
  std::ranges::sort(files);
  return files;
}

Result<> PrefabLibrary::read_folder(const Path& folder) {
  for (const Path& file : xml_files_in(folder)) {
    if (file.stem().string().contains('.')) {
      return fail("{}: a prefab's name has no full stop; rename the file", file.string());
    }
    Result<SourceNode> source = read_prefab_file(file, schemas_);
    SPRAWL_TRY(source);
    add(file.stem().string(), std::move(*source));
  }
  return {};
}

std::vector<std::string> PrefabLibrary::names() const {
  std::set<std::string> names;
  for (const auto& [name, source] : sources_) {
    names.insert(name);
  }
  for (const auto& [name, prefab] : built_in_.prefabs) {
    names.insert(name);
  }
  return {names.begin(), names.end()};
}

Result<Prefab> PrefabLibrary::prefab(const std::string& name) {
  if (is_built_in(name)) {
    return built_in_.prefabs.at(name);
  }
  return expand({.place = sources_.at(name).place, .prefab = name});
}

Result<Prefab> PrefabLibrary::expand(const SourceNode& root) {
  Result<Prefab> tree = tree_of(root);
  SPRAWL_TRY(tree);
  for (const auto& [name, rig] : built_in_.rigs) {
    if (const auto [entry, is_new] = clips_.try_emplace(name); is_new) {
      std::ranges::transform(rig.clips, std::back_inserter(entry->second), &Clip::name);
    }
  }
  if (const Result<> clips = check_clip_names(*tree, clips_); !clips) {
    return fail("{}: {}", root.place, clips.error().message);
  }
  for (const std::string& slip : misspelt_states(*tree)) {
    if (warnings_.insert(slip).second) {  // Once, however often the prefab is placed.
      log_warning("{}: {}", root.place, slip);
    }
  }
  return finished(std::move(*tree), root.place);
}

Result<Prefab> PrefabLibrary::nested(const std::string& name, const std::string& place) {
  const bool names_itself = !open_.empty() && open_.back().first == name;
  if (is_built_in(name) || (names_itself && built_in_.prefabs.contains(name))) {
    return with_colliders(built_in_.prefabs.at(name));
  }
  if (!sources_.contains(name)) {
    const std::vector<std::string> known = names();
    return fail("{}: there is no prefab '{}'{}", place, name,
                name.contains('.') ? "; give a model as model=\"...\", and a prefab without .xml"
                                   : nearest_name(name, std::vector<std::string_view>(
                                                            known.begin(), known.end())));
  }
  if (auto first = std::ranges::find(open_, name, [](const auto& open) { return open.first; });
      first != open_.end()) {
    std::string cycle;
    for (; first != open_.end(); ++first) {
      cycle += first->first + " > ";
    }
    return fail("{}: the prefabs form a cycle: {}{}", place, cycle, name);
  }
  const auto known = expanded_.find(name);
  if (std::ssize(open_) + (known == expanded_.end() ? 1 : known->second.depth) > deepest_nesting) {
    return fail("{}: prefabs are nested more than {} deep", place, deepest_nesting);
  }
  if (known == expanded_.end()) {
    open_.emplace_back(name, 1);
    Result<Prefab> tree = tree_of(sources_.at(name));
    const int depth = open_.back().second;
    open_.pop_back();
    SPRAWL_TRY(tree);
    tree->nodes[0].name = sources_.at(name).name.empty() ? name : sources_.at(name).name;
    expanded_[name] = {std::move(*tree), depth};
  }
  const Nested& made = expanded_.at(name);
  if (!open_.empty()) {
    open_.back().second = std::max(open_.back().second, made.depth + 1);
  }
  return made.tree;
}

Result<const LibraryModel*> PrefabLibrary::model(std::string path, const std::string& place) {
  std::ranges::replace(path, '\\', '/');
  path = Path(path).lexically_normal().string();
  if (!models_.contains(path)) {
    Result<LibraryModel> cooked = model_source_(path);
    if (!cooked) {
      return fail("{}: {}", place, cooked.error().message);
    }
    cooked->prefab.solids.clear();
    if (const auto& clips = cooked->clips) {
      clips_[cooked->name] = *clips;
    }
    models_[path] = std::move(*cooked);
  }
  return &models_.at(path);
}

Result<std::string> PrefabLibrary::mesh_name(const std::string& typed, const std::string& place) {
  if (typed.empty() || built_in_.meshes.contains(typed)) {
    return typed;
  }
  if (typed.starts_with('#') && !equipping_.empty()) {
    return mesh_name(equipping_.back() + typed, place);
  }
  std::vector<std::string_view> known;
  std::string wanted = typed;
  std::string collision;  // Every model has this mesh.
  if (typed.contains('.')) {
    const std::size_t mark = std::min(typed.find('#', typed.rfind('.')), typed.size());
    const Result<const LibraryModel*> owner = model(typed.substr(0, mark), place);
    SPRAWL_TRY(owner);
    wanted = (*owner)->name + typed.substr(mark);
    for (const PrefabNode& node : (*owner)->prefab.nodes) {
      known.push_back(node.mesh);
    }
    std::erase(known, "");
    known.push_back(collision = (*owner)->name + "#collision");
  } else {
    for (const auto& [name, mesh] : built_in_.meshes) {
      known.push_back(name);
    }
  }
  if (!std::ranges::contains(known, wanted)) {
    return fail("{}: there is no mesh '{}'{}", place, typed, nearest_name(wanted, known));
  }
  return wanted;
}

Result<Prefab> PrefabLibrary::with_parts(const LibraryModel& model) {
  if (std::error_code error; !exists(model.parts, error)) {
    return model.prefab;
  }
  if (const auto known = equipped_.find(model.name); known != equipped_.end()) {
    return known->second;
  }
  Result<SourceNode> parts = read_prefab_file(model.parts, schemas_);
  SPRAWL_TRY(parts);
  if (!parts->prefab.empty() || !parts->model.empty() || parts->position || parts->rotation ||
      parts->scale) {
    return fail(
        "{}: an asset's <prefab> is its model as asset.xml places it, so it takes no prefab, model "
        "or pose",
        parts->place);
  }
  if (std::ranges::contains(equipping_, model.name)) {
    return fail("{}: the asset holds itself", parts->place);
  }
  Prefab tree = model.prefab;
  drop_outdated(*parts, model);
  equipping_.push_back(model.name);
  const Result<> applied = apply(*parts, tree, 0, {});
  equipping_.pop_back();
  SPRAWL_TRY(applied);
  return equipped_[model.name] = std::move(tree);
}

Result<Prefab> PrefabLibrary::base_of(const SourceNode& node) {
  if (!node.prefab.empty()) {
    return nested(node.prefab, node.place);
  }
  if (!node.model.empty()) {
    return model(node.model, node.place).and_then([&](const auto* found) {
      return with_parts(*found);
    });
  }
  return Prefab{.nodes = {PrefabNode{}}};
}

Result<Prefab> PrefabLibrary::tree_of(const SourceNode& node, Tint inherited) {
  Result<Prefab> tree = base_of(node);
  SPRAWL_TRY(tree);
  PrefabNode& root = tree->nodes.front();
  root.name = node.name.empty() ? root.name : node.name;
  const Pose pose{node.position.value_or(DVec3()), node.rotation.value_or(no_rotation),
                  node.scale.value_or(1.0F)};
  if (pose != Pose()) {
    set_pose(root, pose_of(root) == Pose() ? pose : compose(pose, pose_of(root)));
  }
  SPRAWL_TRY(apply(node, *tree, 0, inherited));
  return tree;
}

Result<> PrefabLibrary::add_component(PrefabNode& node, PrefabComponent component,
                                      const std::string& place) {
  for (PrefabField& field : component.fields) {
    Result<std::string> name = field.text;
    if (field.name == "mesh" && (component.type == "render" || component.type == "collider")) {
      name = mesh_name(field.text, place);
    } else if (component.type == switch_mesh_component) {
      name = cooked_stand_ins(field.text, place,
                              [&](const std::string& mesh) { return mesh_name(mesh, place); });
    } else if (component.type == "animator" && field.text.contains('.') &&
               (field.name == "rig" || field.name == "clips_from")) {
      name = model(field.text, place).transform([](const auto* found) { return found->name; });
    }
    SPRAWL_TRY(name);
    field.text = *name;
  }
  merge(node, component);
  if (component.type == "render" && node.mesh.empty()) {
    return fail("{}: <render> is on a node with no mesh; the attribute 'tint' colours a whole tree",
                place);
  }
  return {};
}

Result<> PrefabLibrary::apply(const SourceNode& source, Prefab& tree, std::size_t node,
                              Tint inherited) {
  if (source.mesh) {
    const Result<std::string> mesh = mesh_name(*source.mesh, source.place);
    SPRAWL_TRY(mesh);
    tree.nodes[node].mesh = *mesh;
    std::erase_if(tree.nodes[node].components, [](const PrefabComponent& component) {
      return component.type == switch_mesh_component;  // It stood in for the old mesh.
    });
  }
  const Tint tint = source.tint ? source.tint : inherited;
  if (source.tint || (tint && source.role == SourceNode::Role::add)) {
    tint_subtree(tree, node, *tint);
  }
  for (const PrefabComponent& component : source.components) {
    SPRAWL_TRY(add_component(tree.nodes[node], component, source.place));
  }
  for (const SourceNode& child : source.children) {
    SPRAWL_TRY(apply_child(child, tree, node, tint));
  }
  return {};
}

Result<> PrefabLibrary::apply_child(const SourceNode& child, Prefab& tree, std::size_t parent,
                                    Tint inherited) {
  using enum SourceNode::Role;
  if (child.role == add) {
    Result<Prefab> branch = tree_of(child, inherited);
    SPRAWL_TRY(branch);
    if (tree.nodes.size() + branch->nodes.size() > most_prefab_nodes) {
      return fail("{}: this makes a tree of more than {} nodes", child.place, most_prefab_nodes);
    }
    graft(tree, parent, std::move(*branch));
    return {};
  }
  if (child.role == remove_component) {
    std::vector<PrefabComponent>& present = tree.nodes[parent].components;
    std::vector<std::string_view> known;
    std::ranges::transform(present, std::back_inserter(known),
                           [](const auto& one) -> std::string_view { return one.type; });
    const Schema* schema = find_schema(schemas_, child.name);
    if (schema == nullptr || !std::ranges::contains(known, schema->name)) {
      return fail("{}: the node has no component '{}'{}", child.place, child.name,
                  nearest_name(child.name, known));
    }
    std::erase_if(present, [&](const PrefabComponent& one) { return one.type == schema->name; });
    return {};
  }
  const Result<std::size_t> found = find_under(tree, parent, child.name);
  if (!found) {
    return fail("{}: {}", child.place, found.error().message);
  }
  if (child.role == remove_node) {
    prune(tree, *found);
    return {};
  }
  PrefabNode& node = tree.nodes[*found];
  set_pose(node, {child.position.value_or(node.position), child.rotation.value_or(node.rotation),
                  child.scale.value_or(node.scale)});
  return apply(child, tree, *found, inherited);
}

}  // namespace sprawl
