// Does to a cell's entities what another cell has done to their mirrors.
#pragma once

#include "scene/foreign.hpp"

namespace sprawl {

/// Between ticks. The entity must be in the scene; if it is `Foreign`, the errand is sent on.
void run_errand(Scene& scene, const Errand& errand);

/// Makes a tree `Foreign`, and takes from it what would act by itself.
void make_foreign(Scene& scene, Entity root);

}  // namespace sprawl
