#include "ogre_peer.hpp"

#include "ogre_headers.hpp"

namespace sprawl::bench {

OgrePeer::OgrePeer() : log_(std::make_unique<Ogre::LogManager>()) {
  log_->createLog("", /*defaultLog=*/true, /*debuggerOutput=*/false, /*suppressFileOutput=*/true);
  root_ = std::make_unique<Ogre::Root>("", "", "");
  root_->loadPlugin(OGRE_NULL_PLUGIN, /*bOptional=*/false, nullptr);
  root_->setRenderSystem(root_->getAvailableRenderers().front());
  window_ = root_->initialise(/*autoCreateWindow=*/true);
}

OgrePeer::~OgrePeer() = default;

}  // namespace sprawl::bench
