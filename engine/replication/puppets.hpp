// Makes known trees in a `Mirrored` scene, and keeps their nodes and fields as they were told.
#pragma once

#include <set>

#include "replication/field_setter.hpp"

namespace sprawl {

class Puppets {
 public:
  /// Both must outlive it.
  Puppets(Scene& scene, const KnownTrees& known) : scene_(scene), known_(known), fields_(scene) {}

  void use(const net::Catalogue& catalogue);
  /// Brings a known tree up to date. If it has to be made, it is put at `pose`. Gives its root,
  /// or `no_entity` if it cannot be made yet.
  Entity show(StableId id, const Pose& pose);
  void remove(StableId id);
  void remove_unless(const std::function<bool(StableId)>& stays);
  /// `no_entity` if it is not shown.
  [[nodiscard]] Entity root(StableId id) const;

  /// Once a tick: moves parts and continuous fields towards their latest values.
  void glide();
  [[nodiscard]] FieldSetter& fields() { return fields_; }

  /// It is given each root that has been made or changed.
  std::function<void(Entity)> on_shown;

 private:
  struct Puppet {
    std::map<net::NodeKey, Entity> nodes;
    std::map<net::NodeKey, net::NodeKey> usual_parents;  ///< Of the prefab's nodes.
    std::uint64_t added = 0;
    std::uint64_t revision = 0;
  };
  struct PoseGlide {
    Pose goal;
    int ticks_left = 0;
  };

  [[nodiscard]] bool make(StableId id, const net::TreeHeader& header, const Pose& pose);
  [[nodiscard]] bool claim(StableId node, StableId for_tree);
  std::set<net::NodeKey> restructure(StableId id, Puppet& puppet, net::ByteSpan value);
  void follow_header(Entity root, const net::TreeHeader& header);
  void pose_part(Entity entity, net::ByteSpan value, bool is_new);

  Scene& scene_;
  const KnownTrees& known_;
  net::Catalogue catalogue_;
  FieldSetter fields_;
  std::unordered_map<StableId, Puppet> puppets_;
  std::unordered_map<Entity, PoseGlide> glides_;
  std::set<std::string> warnings_;
};

}  // namespace sprawl
