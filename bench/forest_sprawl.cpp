// The forest as entities in a scene. A frame is a whole tick, in which a system moves the roots.
#include "forest.hpp"
#include "scene/lod.hpp"
#include "scene/render_feed.hpp"
#include "scene/system.hpp"

namespace sprawl::bench {
namespace {

class SprawlForest final : public Forest {
 public:
  SprawlForest(std::span<const Pose> locals, int threads, Trees trees)
      : jobs_(threads), scene_(jobs_), drawn_(trees == Trees::drawn) {
    const auto is_early = [&](std::size_t node) {
      return trees != Trees::scattered || node % nodes_per_tree == 0;
    };
    for (const bool early : {true, false}) {
      for (std::size_t node = 0; node < locals.size(); ++node) {
        if (is_early(node) == early) {
          add_node(node, locals[node]);
        }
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
  void add_node(std::size_t node, const Pose& local) {
    const std::size_t member = node % nodes_per_tree;
    const Entity parent =
        member == 0 ? no_entity : scene_.find(node - member + parents_in_tree[member] + 1);
    const Entity entity = scene_.create({.pose = local, .parent = parent, .id = node + 1});
    if (member == 0) {
      roots_.push_back(entity);
    }
    if (member == 0 && drawn_) {
      scene_.add(entity, Render{.mesh = "tree"});
      scene_.add(entity, Lod{});
    }
  }

  Jobs jobs_;
  Scene scene_;
  bool drawn_;
  std::vector<Entity> roots_;
  std::span<const RootMove> moves_;
  RenderChanges changes_;
};

}  // namespace

std::unique_ptr<Forest> sprawl_forest(std::span<const Pose> locals, int threads, Trees trees) {
  return std::make_unique<SprawlForest>(locals, threads, trees);
}

}  // namespace sprawl::bench
