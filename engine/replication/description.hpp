// How one tree of entities differs from its pattern, and in which round each difference last
// changed.
#pragma once

#include <unordered_map>

#include "replication/pattern.hpp"

namespace sprawl {

inline constexpr std::uint32_t no_player = ~0U;

/// What all descriptions share. It does not change while they are brought up to date.
struct Stocktake {
  struct Kind {
    const ComponentType* type = nullptr;
    PackedFields defaults;
  };

  const Scene* scene = nullptr;
  std::vector<Kind> kinds;  ///< As in `Scene::component_types`.
  net::Catalogue catalogue;
  std::unordered_map<StableId, std::uint32_t> owners;  ///< Of players' bodies and records.
  std::uint32_t round = 0;
  // Places in `kinds`.
  std::size_t render = 0;
  std::size_t animator = 0;
  std::size_t upper_body = 0;
};

class Description {
 public:
  /// `header` gives the source. `pattern` is null if there is none.
  Description(Entity root, net::TreeHeader header, std::shared_ptr<const Pattern> pattern);

  /// Compares it with the scene, and returns whether anything has changed. Different descriptions
  /// may do this side by side.
  bool update(const Stocktake& stock);

  /// Appends the entries that have changed after that round, and that the player may see.
  void write(Bytes& out, std::uint32_t after_round, std::uint32_t player) const;

  /// Whether some entries are for one player alone.
  [[nodiscard]] bool has_owners() const {
    return std::ranges::any_of(entries_, [](const Entry& one) { return one.only_for.has_value(); });
  }

  void for_each_entity(const auto& visit) const {
    for (const Node& node : nodes_) {
      visit(node.entity);
    }
  }
  [[nodiscard]] const net::TreeHeader& header() const { return header_; }
  /// Whether all that it has is the server's alone.
  [[nodiscard]] bool is_secret() const { return secret_; }

 private:
  struct Node {
    Entity entity = no_entity;
    net::NodeKey key = 0;
    const Pattern::Node* original = nullptr;
    std::uint32_t owner = no_player;
    bool is_new = true;
    std::uint64_t own_rig = 0;  ///< A hash of its rig, while it plays a person's own clips.
  };
  struct Entry {
    net::EntryKey key;
    std::uint32_t round = 0;
    std::optional<std::uint32_t> only_for;  ///< A player.
    Bytes value;
  };
  class Update;

  Entity root_;
  net::TreeHeader header_;
  std::shared_ptr<const Pattern> pattern_;
  std::vector<StableId> pattern_ids_;
  std::vector<Node> nodes_;  ///< Parents first.
  net::NodeKey last_key_ = 0;
  /// By key. One that has once differed stays, so a client never needs to go back to the prefab.
  std::vector<Entry> entries_;
  bool secret_ = false;
};

}  // namespace sprawl
