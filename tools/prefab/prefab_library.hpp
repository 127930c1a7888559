// A world's prefabs: works nesting, models and overrides into plain trees of nodes.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "art/built_in_art.hpp"
#include "prefab/name_checks.hpp"
#include "prefab/prefab_files.hpp"

namespace sprawl {

struct LibraryModel {
  std::string name;
  Prefab prefab;
  std::optional<std::vector<std::string>> clips;  ///< If they are known.
  Path parts;  ///< An asset's `asset_parts_file`, which need not exist.
};

/// In an asset's folder: the components and nodes that the model has wherever it is named.
inline constexpr std::string_view asset_parts_file = "prefab.xml";

/// Gives the model at a path from the world's folder, and cooks it if need be.
using ModelSource = std::function<Result<LibraryModel>(const std::string& path)>;

class PrefabLibrary {
 public:
  /// `schemas` and `built_in` must outlive it.
  PrefabLibrary(const Schemas& schemas, const Art& built_in, ModelSource models)
      : schemas_(schemas), built_in_(built_in), model_source_(std::move(models)) {}

  /// Reads every NAME.xml in the folder, which need not exist.
  [[nodiscard]] Result<> read_folder(const Path& folder);
  /// Takes the place of a built-in prefab of that name, which only `source` can then name.
  void add(const std::string& name, SourceNode source) { sources_[name] = std::move(source); }

  /// In alphabetical order, with the built-in ones.
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] bool is_built_in(const std::string& name) const {
    return built_in_.prefabs.contains(name) && !sources_.contains(name);
  }

  /// One of `names`, ready to be instantiated.
  [[nodiscard]] Result<Prefab> prefab(const std::string& name);
  [[nodiscard]] Result<Prefab> expand(const SourceNode& root);

 private:
  using Tint = std::optional<Colour>;
  struct Nested {
    Prefab tree;
    int depth = 0;  ///< Of prefabs in it, itself included.
  };

  [[nodiscard]] Result<Prefab> tree_of(const SourceNode& node, Tint inherited = {});
  [[nodiscard]] Result<Prefab> base_of(const SourceNode& node);
  [[nodiscard]] Result<Prefab> with_parts(const LibraryModel& model);
  [[nodiscard]] Result<Prefab> nested(const std::string& name, const std::string& place);
  [[nodiscard]] Result<const LibraryModel*> model(std::string path, const std::string& place);
  [[nodiscard]] Result<std::string> mesh_name(const std::string& typed, const std::string& place);
  [[nodiscard]] Result<> add_component(PrefabNode& node, PrefabComponent component,
                                       const std::string& place);
  [[nodiscard]] Result<> apply(const SourceNode& source, Prefab& tree, std::size_t node,
                               Tint inherited);
  [[nodiscard]] Result<> apply_child(const SourceNode& child, Prefab& tree, std::size_t parent,
                                     Tint inherited);

  const Schemas& schemas_;
  const Art& built_in_;
  ModelSource model_source_;
  std::map<std::string, SourceNode> sources_;
  std::map<std::string, Nested> expanded_;
  std::map<std::string, LibraryModel> models_;  ///< By path.
  std::map<std::string, Prefab> equipped_;      ///< Models with their parts, by name.
  std::vector<std::string> equipping_;          ///< Those whose parts are being added.
  ModelClips clips_;
  std::set<std::string> warnings_;
  std::vector<std::pair<std::string, int>> open_;  ///< Those being expanded, with their depths.
};

/// The XML files in a folder, in order of name, without the hidden ones that editors leave there.
[[nodiscard]] std::vector<Path> xml_files_in(const Path& folder);

}  // namespace sprawl
