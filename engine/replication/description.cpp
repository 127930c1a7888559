#include "replication/description.hpp"

#include "animation/animator.hpp"
#include "animation/attachments.hpp"
#include "animation/overrides.hpp"
#include "characters/character.hpp"
#include "characters/seats.hpp"
#include "scene/dwindling.hpp"
#include "scene/prefabs.hpp"
#include "scene/render_feed.hpp"
#include "vehicles/cars.hpp"
#include "vehicles/vehicle_parts.hpp"

namespace sprawl {

/// One comparison with the scene.
class Description::Update {
 public:
  Update(Description& self, const Stocktake& stock)
      : self_(self), stock_(stock), scene_(*stock.scene), is_first_(self.nodes_.empty()) {}

  bool run() {
    match_nodes();
    compare_header();
    bool has_secrets = false;
    for (Node& node : self_.nodes_) {
      note_parts_posed_by_clients(node.entity);
      compare_pose(node);
      has_secrets |= compare_components(node);
      node.is_new = false;
    }
    self_.secret_ = has_secrets && !self_.pattern_ && self_.entries_.size() == 1;
    return changed_;
  }

 private:
  using Key = net::EntryKey;

  [[nodiscard]] auto first_from(Key key) const {
    return std::ranges::lower_bound(self_.entries_, key, {}, &Entry::key);
  }

  /// A value that is `usual` needs no entry, unless it has one already.
  void put(Key key, net::ByteSpan value, bool usual, std::optional<std::uint32_t> only_for = {}) {
    auto entry = first_from(key);
    if (entry == self_.entries_.end() || entry->key != key) {
      if (usual) {
        return;
      }
      entry = self_.entries_.insert(entry, {key});
    } else if (!forces_ && entry->only_for == only_for && std::ranges::equal(entry->value, value)) {
      return;
    }
    entry->round = stock_.round;
    entry->only_for = only_for;
    entry->value.assign_range(value);
    changed_ = true;
  }

  Node recognise(Entity entity, std::size_t place) {
    const std::vector<Node>& old = self_.nodes_;
    const auto known = place < old.size() && old[place].entity == entity
                           ? old.begin() + static_cast<std::ptrdiff_t>(place)
                           : std::ranges::find(old, entity, &Node::entity);
    if (known != old.end()) {
      return *known;
    }
    const std::vector<StableId>& ids = self_.pattern_ids_;
    if (const auto id = std::ranges::find(ids, scene_.id_of(entity)); id != ids.end()) {
      const Pattern::Node& original = self_.pattern_->nodes[id - ids.begin()];
      return {entity, original.key, &original};
    }
    return {entity, place == 0 ? 0 : self_.last_key_ += 2};
  }

  /// A vehicle is its driver's, but a passenger in it is not.
  [[nodiscard]] std::uint32_t owner_of(Entity entity, std::uint32_t of_parent) const {
    if (const auto own = stock_.owners.find(scene_.id_of(entity)); own != stock_.owners.end()) {
      return own->second;
    }
    const Entity seat = of_parent != no_player ? seat_of(scene_, entity) : no_entity;
    return seat != no_entity && !scene_.get<Seat>(seat).driver ? no_player : of_parent;
  }

  void match_nodes() {
    if (is_first_ && self_.pattern_) {
      self_.pattern_ids_ = node_ids(self_.pattern_->skeleton, scene_.id_of(self_.root_));
    }
    std::vector<Node> nodes;
    nodes.reserve(self_.nodes_.size());
    net::TreeStructure structure;
    for (const Entity entity : scene_.transforms().subtree(self_.root_)) {
      Node node = recognise(entity, nodes.size());
      const auto parent =
          std::ranges::find(nodes, scene_.transforms().parent(entity), &Node::entity);
      node.owner = owner_of(entity, parent != nodes.end() ? parent->owner : no_player);
      if (parent != nodes.end() &&
          (node.original == nullptr || node.original->parent != parent->key)) {
        structure.links.push_back(
            {node.key, parent->key, node.original == nullptr ? scene_.id_of(entity) : 0});
      }
      nodes.push_back(node);
    }
    self_.nodes_ = std::move(nodes);
    const auto has = [&](net::NodeKey key) {
      return std::ranges::contains(self_.nodes_, key, &Node::key);
    };
    for (const Pattern::Node& original :
         self_.pattern_ ? std::span(self_.pattern_->nodes) : std::span<const Pattern::Node>()) {
      if (!has(original.key)) {
        structure.missing.push_back(original.key);
      }
    }
    bytes_.clear();
    net::write_structure(bytes_, structure);
    put(net::structure_key, bytes_, structure == net::TreeStructure{});
    if (changed_) {
      std::erase_if(self_.entries_, [&](const Entry& entry) { return !has(entry.key.node); });
    }
  }

  void compare_header() {
    constexpr float dwindling_step = 10.0F;  // Metres.
    net::TreeHeader& header = self_.header_;
    const auto tinted = std::ranges::find_if(self_.nodes_, [&](const Node& node) {
      return is_first_ && node.original != nullptr && node.original->takes_tint &&
             scene_.has<Render>(node.entity);
    });
    header.tint =
        tinted != self_.nodes_.end() ? scene_.get<Render>(tinted->entity).tint : header.tint;
    header.scale = scene_.transforms().local(self_.root_).scale;
    const auto* dwindling = scene_.registry().try_get<Dwindling>(self_.root_);
    header.gone_at = static_cast<std::uint16_t>(
        dwindling != nullptr ? std::ceil(dwindling->gone_at / dwindling_step) * dwindling_step
                             : 0.0F);
    bytes_.clear();
    net::write_header(bytes_, header, stock_.catalogue);
    put(net::header_key, bytes_, false);
  }

  void note_parts_posed_by_clients(Entity entity) {
    if (const VehiclePlan* plan = scene_.has<Vehicle>(entity)
                                      ? scene_.resource<Cars>().plan_of(scene_, entity)
                                      : nullptr) {
      for (const auto& wheels : {std::span<const VehiclePlan::Wheel>(plan->wheels),
                                 std::span<const VehiclePlan::Wheel>(plan->rollers)}) {
        std::ranges::transform(wheels, std::back_inserter(posed_), &VehiclePlan::Wheel::node);
      }
    }
    if (const auto* turret = scene_.registry().try_get<Turret>(entity)) {
      posed_.push_back(find_node(scene_, entity, turret->node));
      posed_.push_back(find_node(scene_, entity, turret->barrel));
    }
  }

  void compare_pose(const Node& node) {
    const bool by_clients =
        std::ranges::contains(posed_, node.entity) || scene_.has<Attachment>(node.entity);
    if (node.entity == self_.root_ || (by_clients && (node.original != nullptr || !node.is_new))) {
      return;
    }
    Pose pose = scene_.transforms().local(node.entity);
    pose = seat_of(scene_, node.entity) != no_entity ? Pose{.scale = pose.scale} : pose;
    const bool usual = pose == (node.original != nullptr ? node.original->pose : Pose{});
    const auto entry = first_from(net::pose_key(node.key));
    if (!usual || (entry != self_.entries_.end() && entry->key == net::pose_key(node.key))) {
      bytes_.clear();
      net::write_pose(bytes_, pose);
      put(net::pose_key(node.key), bytes_, false);
    }
  }

  /// A client picks a person's gait itself, so an animator is sent only while a game plays a clip.
  [[nodiscard]] bool is_left_to_clients(Node& node) {
    const auto& animator = scene_.get<Animator>(node.entity);
    Entity person = node.entity;
    while (person != no_entity && !scene_.has<Character>(person)) {
      person = scene_.transforms().parent(person);
    }
    const bool own =
        person != no_entity && is_own_clip(scene_.get<Character>(person), animator.clip);
    const std::uint64_t before = std::exchange(node.own_rig, own ? hash_text(animator.rig) : 0);
    forces_ = person != no_entity && !own && (before != 0 || node.is_new);
    return own && (before == node.own_rig || (node.is_new && node.original != nullptr));
  }

  void compare_fields(const Node& node, std::size_t place, const PackedFields& usual,
                      bool has_entries) {
    const ComponentType& type = *stock_.kinds[place].type;
    packed_.pack(scene_, type.schema, type.storage->value(node.entity));
    const bool tinted = place == stock_.render && node.original != nullptr &&
                        node.original->takes_tint && &usual != &stock_.kinds[place].defaults;
    if (!has_entries && !forces_ && !tinted && packed_ == usual) {
      return;
    }
    for (std::size_t index = 0; index < type.schema.fields.size(); ++index) {
      if (const Field& field = type.schema.fields[index]; field.rules.replicated) {
        const net::ByteSpan before = tinted && field.type == FieldType::colour
                                         ? std::as_bytes(std::span(&self_.header_.tint, 1))
                                         : usual[index];
        put({node.key, static_cast<std::uint16_t>(place + 1),
             static_cast<std::uint16_t>(index + 1)},
            packed_[index], !forces_ && std::ranges::equal(packed_[index], before),
            field.rules.owner_only ? std::optional(node.owner) : std::nullopt);
      }
    }
  }

  /// Returns whether it has any that is the server's alone.
  bool compare_components(Node& node) {
    std::span<const std::pair<std::size_t, PackedFields>> originals;
    originals = node.original != nullptr ? node.original->components : originals;
    bool has_secrets = false;
    auto next = first_from({node.key, 1});
    for (std::size_t place = 0; place < stock_.kinds.size(); ++place) {
      const Stocktake::Kind& kind = stock_.kinds[place];
      const Key key{node.key, static_cast<std::uint16_t>(place + 1)};
      bool has = kind.type->storage->contains(node.entity);
      const bool had = !originals.empty() && originals.front().first == place;
      const bool has_entries =
          next != self_.entries_.end() && next->key.node == key.node && next->key.type == key.type;
      has_secrets |= has && !kind.type->schema.replicated;
      if (!(has || had || has_entries) || !kind.type->schema.replicated) {
        continue;
      }
      has = has && (place != stock_.upper_body || !scene_.get<UpperBody>(node.entity).loop);
      // One that has been removed and added again starts from the defaults on a client.
      const bool is_original = had && !(has_entries && next->key == key);
      put(key, std::array{static_cast<std::byte>(has)}, has == had);
      if (has && (place != stock_.animator || !is_left_to_clients(node))) {
        compare_fields(node, place, is_original ? originals.front().second : kind.defaults,
                       has_entries);
      }
      forces_ = false;
      originals = originals.subspan(had ? 1 : 0);
      next = first_from({node.key, static_cast<std::uint16_t>(place + 2)});
    }
    return has_secrets;
  }

  Description& self_;
  const Stocktake& stock_;
  const Scene& scene_;
  bool is_first_;
  bool changed_ = false;
  bool forces_ = false;  ///< Every field is sent, since the client has changed them itself.
  std::vector<Entity> posed_;
  Bytes bytes_;
  PackedFields packed_;
};

Description::Description(Entity root, net::TreeHeader header,
                         std::shared_ptr<const Pattern> pattern)
    : root_(root), header_(std::move(header)), pattern_(std::move(pattern)) {}

bool Description::update(const Stocktake& stock) {
  return Update(*this, stock).run();
}

void Description::write(Bytes& out, std::uint32_t after_round, std::uint32_t player) const {
  for (const Entry& entry : entries_) {
    if (entry.round > after_round &&
        (!entry.only_for || (entry.only_for == player && player != no_player))) {
      net::write_entry(out, entry.key, entry.value);
    }
  }
}

}  // namespace sprawl
