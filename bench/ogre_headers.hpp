// The headers of OGRE-Next that the peers use, in a form that clang-tidy can parse.
#pragma once

#ifdef __clang_analyzer__
#include <OgrePrerequisites.h>
#include <ogrestd/vector.h>

#include <deque>

namespace Ogre {                               // NOLINT(readability-identifier-naming)
class GpuProgramParameters_AutoConstantEntry;  // NOLINT(readability-identifier-naming)

// OGRE uses a vector of this type before it defines the type, which Clang refuses from C++20 on,
// and accepts of a deque. This changes a layout, so only the linter sees it.
template <>
struct vector<GpuProgramParameters_AutoConstantEntry> {
  using type = std::deque<GpuProgramParameters_AutoConstantEntry>;  // NOLINT(*-identifier-naming)
};
}  // namespace Ogre
#endif

#include <OgreCamera.h>
#include <OgreLogManager.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSceneManagerEnumerator.h>
#include <OgreSceneNode.h>
#include <OgreViewport.h>
