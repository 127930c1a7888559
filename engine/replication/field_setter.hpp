// Gives an entity the components and fields that a server has told of.
#pragma once

#include <ranges>

#include "replication/known_tree.hpp"
#include "scene/scene.hpp"

namespace sprawl {

/// It passes over what this scene has no schema for, and values that a schema refuses.
class FieldSetter {
 public:
  using Entries = std::ranges::subrange<decltype(KnownTree::entries)::const_iterator>;

  explicit FieldSetter(Scene& scene) : scene_(scene) {}

  void use(const net::Catalogue& catalogue);
  /// From all the entries of one component, of which those up to revision `since` are set already.
  void set(Entity entity, Entries entries, std::uint64_t since);
  /// Once a tick.
  void glide();

  /// Its aim is its player's, so what the server says of that is passed over.
  Entity predicted = no_entity;

 private:
  struct Column {
    net::Catalogue::Column sent;
    const Field* field = nullptr;
  };
  struct Kind {
    const ComponentType* type = nullptr;
    std::vector<Column> columns;
  };
  struct Glide {
    const ComponentType* type = nullptr;
    FieldValue goal;
    int ticks_left = 0;  ///< One that refers to an entity waits until that is there.
  };
  using Values = std::vector<std::pair<const Field*, FieldValue>>;

  [[nodiscard]] static Values decode(const Kind& kind, Entries entries, std::uint64_t since);
  void replace(Entity entity, const ComponentType& type, const Values& values, bool keeps);
  /// Whether it has arrived.
  bool advance(Entity entity, const Field& field, Glide& glide);

  Scene& scene_;
  std::vector<Kind> kinds_;
  std::map<std::pair<Entity, const Field*>, Glide> glides_;
};

}  // namespace sprawl
