#include "effects/trees.hpp"

#include "scene/scene.hpp"

namespace sprawl {
namespace {

/// A resource.
class TreeChanges {
 public:
  explicit TreeChanges(Scene& scene) {
    auto& registry = scene.registry();
    connections_.emplace_back(registry.on_construct<Tree>().connect<&TreeChanges::count>(*this));
    connections_.emplace_back(registry.on_update<Tree>().connect<&TreeChanges::count>(*this));
    connections_.emplace_back(registry.on_destroy<Tree>().connect<&TreeChanges::count>(*this));
  }

  [[nodiscard]] std::uint64_t version() const { return version_; }

 private:
  void count() { ++version_; }

  std::uint64_t version_ = 0;
  std::vector<entt::scoped_connection> connections_;
};

}  // namespace

void add_trees(Scene& scene) {
  scene.register_component(SchemaOf<Tree>("sprawl.tree")
                               .field("sway", &Tree::sway, {.min = 0, .max = 4})
                               .field("period", &Tree::period, {.unit = "s", .min = 0.2, .max = 20})
                               .field("damping", &Tree::damping, {.min = 0.05, .max = 0.95})
                               .field("flutter", &Tree::flutter, {.min = 0, .max = 4}));
  scene.add_resource<TreeChanges>(scene);
}

std::uint64_t tree_version(const Scene& scene) {
  return scene.has_resource<TreeChanges>() ? scene.resource<TreeChanges>().version() : 0;
}

}  // namespace sprawl
