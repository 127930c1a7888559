// The forest in plain EnTT and glm: a local pose, a world matrix and a relationship for each node.
#include <entt/entity/registry.hpp>
#include <glm/mat4x4.hpp>

#include "core/jobs.hpp"
#include "forest.hpp"

namespace sprawl::bench {
namespace {

struct World {
  Mat4 matrix{1.0F};
};

struct Relationship {
  entt::entity parent = entt::null;
  entt::entity first_child = entt::null;
  entt::entity next_sibling = entt::null;
};

struct Dirty {};

Mat4 matrix_of(const Pose& pose) {
  const Mat3 turned = glm::mat3_cast(pose.rotation) * pose.scale;
  return {Vec4(turned[0], 0), Vec4(turned[1], 0), Vec4(turned[2], 0), Vec4(pose.position, 1)};
}

class EnttForest final : public Forest {
 public:
  EnttForest(std::span<const Pose> locals, int threads, EnttMethod method)
      : jobs_(threads), method_(method), entities_(locals.size()) {
    registry_.create(entities_.begin(), entities_.end());
    for (std::size_t node = 0; node < locals.size(); ++node) {
      const entt::entity entity = entities_[node];
      Relationship links;
      if (const int parent = parents_in_tree[node % nodes_per_tree]; parent >= 0) {
        links.parent = entities_[node - node % nodes_per_tree + parent];
        links.next_sibling = std::exchange(links_.get(links.parent).first_child, entity);
      } else {
        roots_.push_back(entity);
      }
      registry_.emplace<Pose>(entity, locals[node]);
      registry_.emplace<World>(entity);
      registry_.emplace<Relationship>(entity, links);
    }
    sweep_all();
  }

  void frame(std::span<const RootMove> moves) override {
    for (const RootMove& move : moves) {
      locals_.get(roots_[move.tree]).position = move.position;
      if (method_ == EnttMethod::dirty_tags) {
        dirty_.emplace(roots_[move.tree]);
      }
    }
    if (method_ == EnttMethod::dirty_tags) {
      update_dirty();
    } else {
      sweep_all();
    }
  }

  [[nodiscard]] Vec3 to_world(std::size_t node, const Vec3& point) const override {
    return worlds_.get(entities_[node]).matrix * Vec4(point, 1.0F);
  }

 private:
  /// Calls `work` with an equal share of `count` for each thread.
  void share_out(std::size_t count, const auto& work) {
    const std::size_t shares = jobs_.threads();
    jobs_.for_each(shares, [&](std::size_t share) {
      work(count * share / shares, count * (share + 1) / shares);
    });
  }

  /// The storages are in one order, parents first, so they are walked side by side with no
  /// look-up, as an owning group would be.
  void sweep_all() {
    share_out(roots_.size(), [&](std::size_t first_tree, std::size_t end_tree) {
      const auto first = static_cast<std::ptrdiff_t>(first_tree * nodes_per_tree);
      auto local = locals_.rbegin() + first;
      auto links = links_.rbegin() + first;
      auto world = worlds_.rbegin() + first;
      for (std::size_t left = (end_tree - first_tree) * nodes_per_tree; left > 0;
           --left, ++local, ++links, ++world) {
        world->matrix = links->parent == entt::null
                            ? matrix_of(*local)
                            : worlds_.get(links->parent).matrix * matrix_of(*local);
      }
    });
  }

  void update_dirty() {
    share_out(dirty_.size(), [&](std::size_t first, std::size_t end) {
      for (const entt::entity root : std::span(dirty_.data() + first, end - first)) {
        update_subtree(root, matrix_of(locals_.get(root)));
      }
    });
    dirty_.clear();
  }

  void update_subtree(entt::entity entity, const Mat4& matrix) {
    worlds_.get(entity).matrix = matrix;
    for (entt::entity child = links_.get(entity).first_child; child != entt::null;
         child = links_.get(child).next_sibling) {
      update_subtree(child, matrix * matrix_of(locals_.get(child)));
    }
  }

  Jobs jobs_;
  EnttMethod method_;
  entt::registry registry_;
  entt::storage_for_t<Pose>& locals_ = registry_.storage<Pose>();
  entt::storage_for_t<World>& worlds_ = registry_.storage<World>();
  entt::storage_for_t<Relationship>& links_ = registry_.storage<Relationship>();
  entt::storage_for_t<Dirty>& dirty_ = registry_.storage<Dirty>();
  std::vector<entt::entity> entities_;
  std::vector<entt::entity> roots_;
};

}  // namespace

std::unique_ptr<Forest> entt_forest(std::span<const Pose> locals, int threads, EnttMethod method) {
  return std::make_unique<EnttForest>(locals, threads, method);
}

}  // namespace sprawl::bench
