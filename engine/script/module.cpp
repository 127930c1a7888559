// The module `_sprawl`. It is private: games use the package in python/sprawl, and the stubs in
// python/_sprawl describe this module to it.
#include "script/module.hpp"

NB_MODULE(_sprawl, module) {  // NOLINT
  using namespace sprawl;
  nb::set_leak_warnings(false);  // A game may keep its objects until the interpreter ends.
  const nb::exception<ScriptFailure> error(module, "Error");
  bind_game(module);
  bind_traffic(module);
  bind_ui(module);
  bind_sound(module);
  bind_shipping(module);
  bind_client(module);
  bind_effects(module);
  bind_kerbside(module);
  bind_server(module);
  bind_remote(module);
  bind_store(module);
  bind_cluster(module);
}
