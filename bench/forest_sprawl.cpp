// The forest as entities in a scene. A frame is a whole tick, in which a system moves the roots.
#include "forest.hpp"
#include "scene/lod.hpp"
#include "scene/render_feed.hpp"
#include "scene/system.hpp"

namespace sprawl::bench {
namespace {

class SprawlForest final : public Forest {
 public:
  SprawlForest(std::span<const Pose> locals, int threads, Roots roots)
      : jobs_(threads), scene_(jobs_), drawn_(roots == Roots::drawn) {
    std::array<Entity, nodes_per_tree> tree{};
    for (std::size_t node = 0; node < locals.size(); ++node) {
      const int parent = parents_in_tree[node % nodes_per_tree];
      tree[node % nodes_per_tree] = scene_.create(
          {.pose = locals[node], .parent = parent < 0 ? no_entity : tree[parent], .id = node + 1});
      if (parent < 0) {
        roots_.push_back(tree[0]);
      }
      if (parent < 0 && drawn_) {
        scene_.add(tree[0], Render{.mesh = "tree"});
        scene_.add(tree[0], Lod{});
      }
    }
    add_system(scene_, {.name = "move roots"}, [this](Transforms& transforms) {
      for (const RootMove& move : moves_) {
        transforms.set_position(roots_[move.tree], move.position);
      }
    });
  }

  void frame(std::span<const RootMove> moves) override {
    moves_ = moves;
    if (drawn_) {
      scene_.resource<LodLevels>().set_viewer({});
    }
    scene_.tick();
    if (drawn_) {
      changes_ = take_render_changes(scene_);
    }
  }

  [[nodiscard]] Vec3 to_world(std::size_t node, const Vec3& point) const override {
    return scene_.transforms().world(scene_.find(node + 1)).apply(point);
  }

 private:
  Jobs jobs_;
  Scene scene_;
  bool drawn_;
  std::vector<Entity> roots_;
  std::span<const RootMove> moves_;
  RenderChanges changes_;
};

}  // namespace

std::unique_ptr<Forest> sprawl_forest(std::span<const Pose> locals, int threads, Roots roots) {
  return std::make_unique<SprawlForest>(locals, threads, roots);
}

}  // namespace sprawl::bench
