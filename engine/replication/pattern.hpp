// What a client has of a tree before it is told anything but the prefab.
#pragma once

#include "net/entries.hpp"
#include "scene/scene.hpp"

namespace sprawl {

/// A component's fields as the wire has them. Those that are not replicated are empty.
struct PackedFields {
  Bytes bytes;
  std::vector<std::uint32_t> ends;

  void pack(const Scene& scene, const Schema& schema, const void* component);
  [[nodiscard]] net::ByteSpan operator[](std::size_t field) const {
    const std::uint32_t start = field == 0 ? 0 : ends[field - 1];
    return std::span(bytes).subspan(start, ends[field] - start);
  }
  bool operator==(const PackedFields&) const = default;
};

struct Pattern {
  struct Node {
    net::NodeKey key = 0;
    net::NodeKey parent = 0;
    Pose pose;
    bool takes_tint = false;  ///< From the `TreeHeader`.
    /// By their places in `Scene::component_types`, in ascending order.
    std::vector<std::pair<std::size_t, PackedFields>> components;
  };

  Prefab skeleton;  ///< Enough for `node_ids`.
  std::vector<Node> nodes;

  /// The prefab must pass `check_nodes`. The scene is left as it was.
  [[nodiscard]] static Pattern of(Scene& scene, const Prefab& prefab);
};

/// Of a component that has been given only `fields`. The scene must have an entity.
[[nodiscard]] PackedFields pack_new(Scene& scene, const ComponentType& type,
                                    std::span<const PrefabField> fields = {});

[[nodiscard]] net::Catalogue catalogue_of(const Scene& scene, std::vector<std::string> prefabs);

}  // namespace sprawl
