#include "scene/transforms.hpp"

namespace sprawl {

Pose Transforms::between_ticks(Entity entity, float fraction) const {
  return blended_world(node_of(entity), fraction);
}

void Transforms::teleport(Entity entity, const Pose& pose) {
  const std::uint32_t node = node_of(entity);
  begin_move(node) = pose;
  moves_[marks_[node].move].before = pose;
}

Entity Transforms::parent(Entity entity) const {
  const std::uint32_t parent = nodes_[node_of(entity)].parent;
  return parent == no_node ? no_entity : entity_at(parent);
}

std::vector<Entity> Transforms::subtree(Entity entity) const {
  constexpr std::size_t usual_size = 16;
  std::vector<Entity> found;
  found.reserve(has_children(entity) ? usual_size : 1);
  found.push_back(entity);
  for (std::size_t visited = 0; visited < found.size(); ++visited) {
    for (std::uint32_t child = nodes_[node_of(found[visited])].first_child; child != no_node;
         child = nodes_[child].next_sibling) {
      found.push_back(entity_at(child));
    }
  }
  return found;
}

Result<> Transforms::set_parent(Entity entity, Entity parent) {
  const std::uint32_t node = node_of(entity);
  const std::uint32_t new_parent = parent == no_entity ? no_node : node_of(parent);
  for (std::uint32_t above = new_parent; above != no_node; above = nodes_[above].parent) {
    if (above == node) {
      return fail("an entity cannot become a child of itself or of its own descendant");
    }
  }
  const auto relative = [&](float fraction) {
    Pose pose = blended_world(node, fraction);
    if (new_parent != no_node) {
      pose = compose(inverse(blended_world(new_parent, fraction)), pose);
    }
    pose.rotation = glm::normalize(pose.rotation);
    return pose;
  };
  const Pose before = relative(0.0F);
  const Pose now = relative(1.0F);
  begin_move(node) = now;
  moves_[marks_[node].move].before = before;
  detach(node);
  attach(node, new_parent);
  packed_.unpack(node);
  if (new_parent != no_node) {
    packed_.unpack(new_parent);
  }
  return {};
}

void Transforms::watch(Entity entity) {
  const std::uint32_t node = node_of(entity);
  watched_[node / 64] |= std::uint64_t{1} << (node % 64);
}

void Transforms::add(Entity entity, Entity parent, const Pose& local) {
  const std::uint32_t node = index_of(entity);
  require(node < most_entities, "a scene holds at most 16,777,215 entities");
  const std::uint32_t parent_node = parent == no_entity ? no_node : node_of(parent);
  // Either argument may lie in the arrays, which are about to grow.
  const Pose own = local;
  const Pose world = parent_node == no_node ? own : compose(worlds_[parent_node], own);
  if (node >= nodes_.size()) {
    nodes_.resize(node + 1);
    cold_nodes_.resize(node + 1);
    marks_.resize(node + 1);
    watched_.resize(node / 64 + 2);
    locals_.resize(node + 1);
    worlds_.resize(node + 1);
  }
  marks_[node] = {.tag = tag_of(entity)};
  cold_nodes_[node] = {.version = version_of(entity)};
  locals_[node] = own;
  worlds_[node] = world;
  attach(node, parent_node);
  if (parent_node == no_node) {
    packed_.add_root(node);
  } else {
    packed_.add_child(node, parent_node);
  }
}

void Transforms::remove(Entity entity) {
  const std::uint32_t node = node_of(entity);
  require(nodes_[node].first_child == no_node, "children are removed before their parent");
  if (is_due(node)) {
    due_[move_of(node)->place_in_due] = no_node;
  }
  detach(node);
  packed_.unpack(node);
  marks_[node] = {};
  watched_[node / 64] &= ~(std::uint64_t{1} << (node % 64));
}

void Transforms::begin_tick() {
  moves_.clear();
  // What was set after the last update is still due, but no longer on its way.
  for (std::uint32_t place = 0; place < due_.size(); ++place) {
    if (const std::uint32_t node = due_[place]; node != no_node) {
      marks_[node].move = moves_.size();
      moves_.push_back({locals_[node], node, place});
    }
  }
}

void Transforms::shift_origin(const Vec3& offset) {
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    worlds_[node].position -= offset;
    if (nodes_[node].parent == no_node) {
      locals_[node].position -= offset;
    }
  }
  for (Move& move : moves_) {
    if (nodes_[move.node].parent == no_node) {
      move.before.position -= offset;
    }
  }
}

Pose Transforms::blended_world(std::uint32_t node, float fraction) const {
  if (fraction == 0.0F && nodes_[node].parent == no_node) {
    const Move* move = move_of(node);
    return move != nullptr ? move->before : locals_[node];
  }
  // Blending each local pose, not the world pose, keeps a wheel on its axle while the car turns.
  Pose pose;
  for (; node != no_node; node = nodes_[node].parent) {
    const Move* move = fraction < 1.0F ? move_of(node) : nullptr;
    pose = compose(move ? blend(move->before, locals_[node], fraction) : locals_[node], pose);
  }
  return pose;
}

Pose& Transforms::begin_move(std::uint32_t node) {
  const auto place = static_cast<std::uint32_t>(due_.size());
  if (move_of(node) == nullptr) {
    require(moves_.size() < no_node, "at most 16,777,215 entities move in a tick");
    marks_[node].move = moves_.size();
    moves_.emplace_back(locals_[node], node, place);
    due_.push_back(node);
  } else if (!is_due(node)) {
    moves_[marks_[node].move].place_in_due = place;
    due_.push_back(node);
  }
  return locals_[node];
}

void Transforms::attach(std::uint32_t node, std::uint32_t parent) {
  nodes_[node].parent = parent;
  if (parent == no_node) {
    return;
  }
  const std::uint32_t sibling = std::exchange(nodes_[parent].first_child, node);
  nodes_[node].next_sibling = sibling;
  if (sibling != no_node) {
    cold_nodes_[sibling].previous_sibling = node;
  }
}

void Transforms::detach(std::uint32_t node) {
  const std::uint32_t parent = std::exchange(nodes_[node].parent, no_node);
  const std::uint32_t next = std::exchange(nodes_[node].next_sibling, no_node);
  const std::uint32_t previous = std::exchange(cold_nodes_[node].previous_sibling, no_node);
  if (previous != no_node) {
    nodes_[previous].next_sibling = next;
  } else if (parent != no_node) {
    nodes_[parent].first_child = next;
  }
  if (next != no_node) {
    cold_nodes_[next].previous_sibling = previous;
  }
}

}  // namespace sprawl
