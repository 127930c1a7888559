// OGRE-Next with no display, as a peer.
#pragma once

#include <cstddef>
#include <memory>

namespace Ogre {  // NOLINT(readability-identifier-naming)
class LogManager;
class Root;
class Window;
}  // namespace Ogre

namespace sprawl::bench {

/// A silent root with the NULL render system. OGRE allows only one at a time.
class OgrePeer {
 public:
  OgrePeer();
  OgrePeer(const OgrePeer&) = delete;
  OgrePeer& operator=(const OgrePeer&) = delete;
  ~OgrePeer();

  [[nodiscard]] Ogre::Root& root() { return *root_; }
  [[nodiscard]] Ogre::Window& window() { return *window_; }

  /// What to ask of a scene manager. Its caller only waits for the workers, and with none it does
  /// the work itself.
  [[nodiscard]] static std::size_t workers_for(int threads) { return threads > 1 ? threads : 0; }

 private:
  std::unique_ptr<Ogre::LogManager> log_;
  std::unique_ptr<Ogre::Root> root_;
  Ogre::Window* window_;
};

}  // namespace sprawl::bench
