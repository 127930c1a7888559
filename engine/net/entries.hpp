// A tree of entities is described by entries, each a key and some bytes, that say how it differs
// from its prefab. docs/protocol.md has the layouts.
#pragma once

#include "assets/mesh.hpp"
#include "assets/prefab.hpp"
#include "core/hash.hpp"
#include "core/schema.hpp"
#include "net/wire.hpp"
#include "scene/pose.hpp"

namespace sprawl::net {

/// Names a node within its tree. The root's is zero, and those of its prefab are odd.
using NodeKey = std::uint32_t;

struct EntryKey {
  NodeKey node = 0;
  std::uint16_t type = 0;   ///< From 1, in the `Catalogue`. Zero is for the node itself.
  std::uint16_t field = 0;  ///< Likewise. Zero says whether it has the component.

  auto operator<=>(const EntryKey&) const = default;
};

inline constexpr EntryKey header_key{0, 0, 0};
inline constexpr EntryKey structure_key{0, 0, 1};
[[nodiscard]] constexpr EntryKey pose_key(NodeKey node) {
  return {node, 0, 2};
}

struct EntryView {
  EntryKey key;
  ByteSpan value;
};

void write_entry(Bytes& entries, EntryKey key, ByteSpan value);
[[nodiscard]] Result<std::vector<EntryView>> read_entries(ByteSpan entries);

/// The sender's schemas and prefabs. A reader finds its own by name, so the two may differ.
struct Catalogue {
  struct Column {
    std::string name;
    FieldType type = FieldType::number;
    double step = 0.0;

    void members(this auto& self, auto& visit) { visit(self.name, self.type, self.step); }
  };
  struct Type {
    std::string name;
    std::vector<Column> fields;

    void members(this auto& self, auto& visit) { visit(self.name, self.fields); }
  };

  std::vector<Type> types;
  std::vector<std::string> prefabs;  ///< In ascending order.

  void members(this auto& self, auto& visit) { visit(self.types, self.prefabs); }
};

/// The value of `header_key`.
struct TreeHeader {
  enum class Source : std::uint8_t { nothing, prefab, sector };

  Source source = Source::nothing;
  std::string prefab;
  IVec2 sector{};  ///< Whose file has placed it.
  Colour tint;     ///< Of the meshes that the prefab does not tint.
  float scale = 1.0F;
  std::uint16_t gone_at = 0;  ///< Metres, if it is `Dwindling`.

  bool operator==(const TreeHeader&) const = default;
};

/// The value of `structure_key`.
struct TreeStructure {
  struct Link {
    NodeKey node = 0;
    NodeKey parent = 0;
    StableId id = 0;  ///< Zero for a node of the prefab.

    bool operator==(const Link&) const = default;
  };

  std::vector<Link> links;       ///< Nodes that are new or have another parent; parents first.
  std::vector<NodeKey> missing;  ///< Of the prefab's.

  bool operator==(const TreeStructure&) const = default;
};

void write_header(Bytes& bytes, const TreeHeader& header, const Catalogue& catalogue);
void write_structure(Bytes& bytes, const TreeStructure& structure);
/// To a millimetre.
void write_pose(Bytes& bytes, const Pose& pose);
[[nodiscard]] std::optional<TreeHeader> read_header(ByteSpan bytes, const Catalogue& catalogue);
[[nodiscard]] std::optional<TreeStructure> read_structure(ByteSpan bytes);
[[nodiscard]] std::optional<Pose> read_pose(ByteSpan bytes);

/// For an `entity` field, `target` is the stable id of what it refers to.
void write_value(Bytes& bytes, const Field& field, const void* component, StableId target = 0);
/// A choice comes as its number, and an entity as the text of its id.
[[nodiscard]] std::optional<FieldValue> read_value(ByteSpan bytes, const Catalogue::Column& column);

/// They follow from the nodes' names, so a replay outlasts a prefab that gains a node.
[[nodiscard]] std::vector<NodeKey> node_keys(const Prefab& prefab);

}  // namespace sprawl::net
