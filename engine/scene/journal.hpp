// A record of declared components that have come and gone, for code that runs outside the schedule.
#pragma once

#include <string_view>
#include <vector>

#include "core/hash.hpp"

namespace sprawl {

class Scene;

/// A resource. Whoever reads it clears it.
struct Journal {
  struct Entry {
    std::size_t type = 0;  ///< An index into `Scene::component_types`.
    StableId entity = 0;
    StableId root = 0;  ///< Of the tree that the entity was in.
    bool added = false;
  };
  std::vector<Entry> entries;
};

/// Has the scene's `Journal` follow a component that `declare_component` has made.
void keep_journal_of(Scene& scene, std::string_view component);

}  // namespace sprawl
