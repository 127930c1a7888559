// The processor's share of frustum culling and of choosing levels of detail, beside OGRE-Next.
#include <deque>

#include "cube_field.hpp"
#include "measure.hpp"
#include "ogre_headers.hpp"
#include "ogre_peer.hpp"

namespace sprawl::bench {
namespace {

constexpr IVec2 picture_size{320, 180};  ///< Only its shape matters.
/// The two sides round differently, so a cube that just touches the frustum may fall either way.
constexpr std::int64_t borderline_cubes = 2;

class OgreCube final : public Ogre::MovableObject {
 public:
  OgreCube(Ogre::SceneManager& scene, const Ogre::FastArray<Ogre::Real>& level_distances)
      : MovableObject(Ogre::Id::generateNewId<MovableObject>(),
                      &scene._getEntityMemoryManager(Ogre::SCENE_STATIC), &scene, 0) {
    setLocalAabb({Ogre::Vector3::ZERO, Ogre::Vector3(cube_half_side)});
    mLodMesh = &level_distances;
  }

  [[nodiscard]] const Ogre::String& getMovableType() const override { return Ogre::BLANKSTRING; }
};

/// The cubes are static, so their transforms and bounds are worked out once, before any timing.
class OgreField final : public Ogre::DefaultSceneManager {
 public:
  OgreField(std::span<const Vec3> centres, int threads, OgrePeer& ogre)
      : DefaultSceneManager("cubes", OgrePeer::workers_for(threads)) {
    _setDestinationRenderSystem(ogre.root().getRenderSystem());
    level_distances_.push_back(0.0F);
    for (const float distance : cube_level_distances) {
      level_distances_.push_back(distance);
    }
    for (const Vec3& centre : centres) {
      getRootSceneNode(Ogre::SCENE_STATIC)
          ->createChildSceneNode(Ogre::SCENE_STATIC, {centre.x, centre.y, centre.z})
          ->attachObject(&cubes_.emplace_back(*this, level_distances_));
    }
    const Camera lens = cube_camera(0);
    camera_ = createCamera("camera");
    camera_->setPosition(Vec3(lens.position).x, Vec3(lens.position).y, Vec3(lens.position).z);
    camera_->setFOVy(Ogre::Radian(lens.field_of_view));
    camera_->setAspectRatio(Vec2(picture_size).x / Vec2(picture_size).y);
    camera_->setNearClipDistance(lens.nearest);
    camera_->setFarClipDistance(lens.farthest);
    viewport_._setVisibilityMask(Ogre::VisibilityFlags::RESERVED_VISIBILITY_FLAGS, 0);
    camera_->_notifyViewport(&viewport_);
    updateSceneGraph();
  }

  /// From the last to the first, or OGRE keeps compacting its arrays.
  ~OgreField() override {
    while (!cubes_.empty()) {
      Ogre::SceneNode* node = cubes_.back().getParentSceneNode();
      cubes_.pop_back();
      destroySceneNode(node);
    }
  }

  /// Returns how many cubes are in view.
  std::int64_t cull(const Quat& turn) {
    camera_->setOrientation({turn.w, turn.x, turn.y, turn.z});
    updateAllLods(camera_, 1.0F, 0, 1);
    fireCullFrustumThreads({0, 1, /*_casterPass=*/false, /*_addToRenderQueue=*/false,
                            /*_cullingLights=*/false, &mEntitiesMemoryManagerCulledList, camera_,
                            camera_});
    std::int64_t count = 0;
    for (const auto& of_thread : mVisibleObjects) {
      count += std::ssize(of_thread[0]);
    }
    return count;
  }

 private:
  Ogre::FastArray<Ogre::Real> level_distances_;
  std::deque<OgreCube> cubes_;
  Ogre::Viewport viewport_;
  Ogre::Camera* camera_ = nullptr;  ///< The scene manager owns it.
};

}  // namespace

Result<Costs> cull(const Trial& trial) {
  const std::vector<Vec3> centres = seeded_cube_centres(trial.size(full_cube_count));
  CubeField ours(trial.threads);
  SPRAWL_TRY(ours.fill(
      centres, {.size = picture_size, .settings = QualitySettings{.shadows = {.cascades = 0}}}));
  OgrePeer ogre;
  OgreField peer(centres, trial.threads, ogre);

  Result<> picked;
  Costs costs = race(
      {.frames = 9},
      [&](int frame) { picked = picked.and_then([&] { return ours.pick(cube_camera(frame)); }); },
      [&](int frame) { peer.cull(cube_camera(frame).rotation); });
  SPRAWL_TRY(picked);
  for (const int frame : {0, 17, 40}) {
    const Result<RenderStatistics> drawn = ours.draw(cube_camera(frame));
    SPRAWL_TRY(drawn);
    const std::int64_t visible = peer.cull(cube_camera(frame).rotation);
    if (std::abs(visible - drawn->instances) > borderline_cubes) {
      return fail("the GPU drew {} cubes, and the peer found {}", drawn->instances, visible);
    }
    costs.note = fmt::format("{} drawn, {} by the peer", drawn->instances, visible);
  }
  return costs;
}

}  // namespace sprawl::bench
