// The parts of the module `_sprawl`, each of which has a file of its own.
#pragma once

#include "script/binding.hpp"

namespace sprawl {

void bind_kerbside(nb::module_& module);
void bind_cluster(nb::module_& module);
void bind_client(nb::module_& module);
void bind_effects(nb::module_& module);
void bind_game(nb::module_& module);
void bind_traffic(nb::module_& module);
void bind_remote(nb::module_& module);
void bind_server(nb::module_& module);
void bind_store(nb::module_& module);
void bind_ui(nb::module_& module);
void bind_shipping(nb::module_& module);
void bind_sound(nb::module_& module);

}  // namespace sprawl
