#include "replication/puppets.hpp"

#include <ranges>

#include "characters/character.hpp"
#include "core/log.hpp"
#include "net/snapshot.hpp"
#include "scene/dwindling.hpp"
#include "scene/foreign.hpp"
#include "scene/hierarchy.hpp"
#include "scene/prefabs.hpp"
#include "scene/spawner.hpp"
#include "simulation/world_memory.hpp"
#include "vehicles/handling.hpp"

namespace sprawl {
namespace {

net::ByteSpan value_at(const KnownTree& tree, net::EntryKey key) {
  const auto found = tree.entries.find(key);
  return found != tree.entries.end() ? found->second.bytes : net::ByteSpan();
}

}  // namespace

void Puppets::use(const net::Catalogue& catalogue) {
  catalogue_ = catalogue;
  fields_.use(catalogue);
}

Entity Puppets::root(StableId id) const {
  const auto found = puppets_.find(id);
  const Entity entity = found != puppets_.end() ? found->second.nodes.at(0) : no_entity;
  return scene_.alive(entity) ? entity : no_entity;
}

void Puppets::remove(StableId id) {
  scene_.destroy(root(id));
  puppets_.erase(id);
}

void Puppets::remove_unless(const std::function<bool(StableId)>& stays) {
  for (const StableId id : std::vector(std::from_range, std::views::keys(puppets_))) {
    if (!stays(id)) {
      remove(id);
    }
  }
}

/// Someone who gets in or out changes trees, and the news of the two may come in either order.
bool Puppets::claim(StableId node, StableId for_tree) {
  const Entity other = scene_.find(node);
  if (other != no_entity) {
    if (scene_.has_resource<Territory>() && !scene_.has<Foreign>(other)) {
      return false;
    }
    const auto holder = known_.find(scene_.id_of(root_of(scene_, other)));
    if (holder != known_.end() && (root(holder->first) != no_entity || !on_shown) &&
        (holder->first == for_tree ? node == for_tree
                                   : holder->second.heard > known_.at(for_tree).heard)) {
      return false;
    }
    scene_.destroy(other);
  }
  return true;
}

bool Puppets::make(StableId id, const net::TreeHeader& header, const Pose& pose) {
  using Source = net::TreeHeader::Source;
  Blueprint blueprint{.home = {header.sector.x, header.sector.y}, .prefab = header.prefab};
  blueprint.kind = header.source == Source::sector   ? Blueprint::Kind::placed
                   : header.source == Source::prefab ? Blueprint::Kind::prefab
                                                     : Blueprint::Kind::none;
  const Prefab bare{.nodes = {{}}};
  Result<const Prefab*> found = &bare;
  if (blueprint.kind != Blueprint::Kind::none && scene_.has_resource<WorldMemory>()) {
    found = scene_.resource<WorldMemory>().prefab_for(blueprint, id);
  }
  if (!found && warnings_.insert(found.error().message).second) {
    log_warning("{}; what is made from it is not shown", found.error().message);
  }
  const Prefab& prefab = found && *found != nullptr && check_nodes(**found) ? **found : bare;
  const std::vector<StableId> ids = node_ids(prefab, id);
  if (!std::ranges::all_of(ids, [&](StableId node) { return claim(node, id); })) {
    return false;
  }
  const PrefabNode& top = prefab.nodes.front();
  const Pose place = compose({pose.position, pose.rotation, header.scale},
                             inverse({top.position, glm::normalize(top.rotation), top.scale}));
  const Result<Entity> made = instantiate(scene_, prefab, {place, header.tint, id});
  if (!made) {
    return false;
  }
  scene_.add(*made, blueprint);
  Puppet& puppet = puppets_[id] = {.added = known_.at(id).added};
  const std::vector<net::NodeKey> keys = net::node_keys(prefab);
  for (std::size_t index = 0; index < keys.size(); ++index) {
    puppet.nodes[keys[index]] = scene_.find(ids[index]);
    if (index > 0) {
      puppet.usual_parents[keys[index]] = keys[prefab.nodes[index].parent];
    }
  }
  return true;
}

/// Returns the nodes that it has made.
std::set<net::NodeKey> Puppets::restructure(StableId id, Puppet& puppet, net::ByteSpan value) {
  const net::TreeStructure structure = net::read_structure(value).value_or(net::TreeStructure{});
  const auto node_at = [&](net::NodeKey key) {
    const auto found = puppet.nodes.find(key);
    return found != puppet.nodes.end() && scene_.alive(found->second) ? found->second : no_entity;
  };
  const auto hang = [&](Entity entity, Entity parent) {
    if (entity != no_entity && parent != no_entity &&
        scene_.transforms().parent(entity) != parent) {
      std::ignore = reparent(scene_, entity, parent);
    }
  };
  std::set<net::NodeKey> made;
  std::set<net::NodeKey> linked;
  for (const net::TreeStructure::Link& link : structure.links) {
    linked.insert(link.node);
    if (link.id != 0 && node_at(link.node) == no_entity && claim(link.id, id) &&
        node_at(link.parent) != no_entity) {
      puppet.nodes[link.node] = scene_.create({.parent = node_at(link.parent), .id = link.id});
      made.insert(link.node);
    }
    hang(node_at(link.node), node_at(link.parent));
  }
  for (const auto& [key, parent] : puppet.usual_parents) {
    hang(linked.contains(key) ? no_entity : node_at(key), node_at(parent));
  }
  std::erase_if(puppet.nodes, [&](const auto& node) {
    const auto& [key, entity] = node;
    const bool gone = key % 2 == 0 ? key != 0 && !linked.contains(key)
                                   : std::ranges::contains(structure.missing, key);
    scene_.destroy(gone ? entity : no_entity);
    return gone;
  });
  return made;
}

void Puppets::follow_header(Entity root, const net::TreeHeader& header) {
  Pose pose = scene_.transforms().local(root);
  if (std::abs(std::exchange(pose.scale, header.scale) - header.scale) > 1e-4F * header.scale) {
    scene_.transforms().set_local(root, pose);
  }
  if (header.gone_at > 0) {
    scene_.registry().emplace_or_replace<Dwindling>(root, static_cast<float>(header.gone_at));
    std::ignore = scene_.registry().get_or_emplace<Transient>(root);
  } else {
    scene_.remove<Transient>(root);
  }
}

void Puppets::pose_part(Entity entity, net::ByteSpan value, bool is_new) {
  if (const std::optional<Pose> pose = net::read_pose(value); pose && is_new) {
    scene_.transforms().teleport(entity, *pose);
  } else if (pose) {
    glides_[entity] = {*pose, net::ticks_a_snapshot};
  }
}

Entity Puppets::show(StableId id, const Pose& pose) {
  const KnownTree& tree = known_.at(id);
  if (root(id) != no_entity && puppets_.at(id).revision == tree.revision) {
    return root(id);
  }
  const auto header = net::read_header(value_at(tree, net::header_key), catalogue_);
  if (root(id) == no_entity || puppets_.at(id).added != tree.added) {
    remove(id);
    if (!header || !make(id, *header, pose)) {
      return no_entity;
    }
  }
  Puppet& puppet = puppets_.at(id);
  const std::uint64_t before = std::exchange(puppet.revision, tree.revision);
  if (header) {
    follow_header(root(id), *header);
  }
  const auto structure = tree.entries.find(net::structure_key);
  const std::set<net::NodeKey> made =
      structure != tree.entries.end() && structure->second.revision > before
          ? restructure(id, puppet, structure->second.bytes)
          : std::set<net::NodeKey>();
  const auto is_same_component = [](const auto& first, const auto& second) {
    return first.first.node == second.first.node && first.first.type == second.first.type;
  };
  for (const auto& entries : tree.entries | std::views::chunk_by(is_same_component)) {
    const net::EntryKey key = entries.front().first;
    const auto node = puppet.nodes.find(key.node);
    if (node == puppet.nodes.end() || !scene_.alive(node->second)) {
      continue;
    }
    const std::uint64_t since = made.contains(key.node) ? 0 : before;
    if (key.type != 0) {
      fields_.set(node->second, {entries.begin(), entries.end()}, since);
    } else if (key.node != 0 && entries.front().second.revision > since) {
      pose_part(node->second, entries.front().second.bytes, since == 0);
    }
  }
  for (const auto& [key, entity] : puppet.nodes) {
    if (scene_.alive(entity) && scene_.registry().any_of<Vehicle, Character>(entity) &&
        !scene_.has<Guided>(entity) && entity != fields_.predicted) {
      scene_.add<Guided>(entity);
    }
  }
  if (on_shown) {
    on_shown(root(id));
  }
  return root(id);
}

void Puppets::glide() {
  std::erase_if(glides_, [&](auto& entry) {
    auto& [entity, glide] = entry;
    if (!scene_.alive(entity)) {
      return true;
    }
    const float share = 1.0F / static_cast<float>(glide.ticks_left--);
    scene_.transforms().set_local(entity,
                                  blend(scene_.transforms().local(entity), glide.goal, share));
    return glide.ticks_left == 0;
  });
  fields_.glide();
}

}  // namespace sprawl
