// The module `_sprawl_editor`. It is private, and python/_sprawl_editor describes it.
#include "editor_module.hpp"

NB_MODULE(_sprawl_editor, module) {  // NOLINT
  using namespace sprawl;
  nb::module_::import_("_sprawl");  // For its `Game` and its `Error`.
  const nb::class_<GuiImage> image(module, "Image");
  nb::module_ gui = module.def_submodule("gui");
  bind_gui_widgets(gui);
  bind_gui_canvas(gui);
  bind_views(module);
  bind_facts(module);
}
