// The forest as dynamic scene nodes in OGRE-Next.
#include <ranges>

#include "forest.hpp"
#include "ogre_headers.hpp"
#include "ogre_peer.hpp"

namespace sprawl::bench {
namespace {

Ogre::Vector3 to_ogre(const Vec3& vector) {
  return {vector.x, vector.y, vector.z};
}

class OgreForest final : public Forest {
 public:
  OgreForest(std::span<const Pose> locals, int threads, OgrePeer& ogre)
      : scene_(ogre.root().createSceneManager(Ogre::ST_GENERIC, OgrePeer::workers_for(threads))),
        nodes_(locals.size()) {
    // Level by level, since OGRE keeps each depth in an array of its own.
    for (const auto& [first, end] : {std::pair(0U, 1U), std::pair(1U, 4U), std::pair(4U, 10U)}) {
      for (std::size_t tree = 0; tree < locals.size(); tree += nodes_per_tree) {
        for (std::size_t member = first; member < end; ++member) {
          const int parent = parents_in_tree[member];
          nodes_[tree + member] =
              add_child(parent < 0 ? scene_->getRootSceneNode() : nodes_[tree + parent],
                        locals[tree + member]);
        }
      }
    }
  }

  /// From the last slot of each level to the first. In any other order OGRE keeps compacting its
  /// arrays, which takes minutes.
  ~OgreForest() override {
    for (Ogre::SceneNode* node : nodes_ | std::views::reverse) {
      scene_->destroySceneNode(node);
    }
  }

  void frame(std::span<const RootMove> moves) override {
    for (const RootMove& move : moves) {
      nodes_[move.tree * nodes_per_tree]->setPosition(to_ogre(move.position));
    }
    scene_->updateSceneGraph();
    scene_->clearFrameData();
  }

  [[nodiscard]] Vec3 to_world(std::size_t node, const Vec3& point) const override {
    const Ogre::Vector3 world = nodes_[node]->_getFullTransform() * to_ogre(point);
    return {world.x, world.y, world.z};
  }

 private:
  static Ogre::SceneNode* add_child(Ogre::SceneNode* parent, const Pose& pose) {
    const Quat& turn = pose.rotation;
    Ogre::SceneNode* child = parent->createChildSceneNode(
        Ogre::SCENE_DYNAMIC, to_ogre(pose.position), {turn.w, turn.x, turn.y, turn.z});
    child->setScale(Ogre::Vector3(pose.scale));
    return child;
  }

  Ogre::SceneManager* scene_;  ///< The root owns it.
  std::vector<Ogre::SceneNode*> nodes_;
};

}  // namespace

std::unique_ptr<Forest> ogre_forest(std::span<const Pose> locals, int threads, OgrePeer& ogre) {
  return std::make_unique<OgreForest>(locals, threads, ogre);
}

}  // namespace sprawl::bench
