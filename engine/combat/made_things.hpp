// What becomes of the prefabs that combat makes.
#pragma once

#include <string>

#include "scene/entity.hpp"

namespace sprawl {

class Scene;

/// Has a `Transient` root saved. One that is `brief` never sleeps, and leaves no record behind.
void adopt(Scene& scene, Entity root, bool brief);

/// For a fault in data that play meets again and again.
void warn_once(Scene& scene, const std::string& message);

}  // namespace sprawl
