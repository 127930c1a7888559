// The commands of `sprawl-tools`. Each prints its report on standard output.
#pragma once

#include "generate/generate_map.hpp"
#include "import/import_map.hpp"
#include "import/import_terrain.hpp"
#include "model/import_model.hpp"

namespace sprawl {

struct ToolSettings {
  Path world;          ///< Or an asset.
  Path cache;          ///< The folder whose cache takes a cooked model, if not the model's own.
  Path request;        ///< Asks for a game's content to be cooked, in place of a world.
  bool quiet = false;  ///< The caller shows the error.
  bool force = false;  ///< Replace a world that is already there.
  bool json = false;
  int threads = 0;  ///< Zero for one per core.
};

[[nodiscard]] Result<> run_generate(const GenerateSettings& generate, const ToolSettings& settings);
[[nodiscard]] Result<> run_import_map(const ImportSettings& import, const ToolSettings& settings);
[[nodiscard]] Result<> run_import_terrain(const HeightmapSettings& terrain,
                                          const ToolSettings& settings);
[[nodiscard]] Result<> run_import_model(const ModelImport& import, const ToolSettings& settings);
[[nodiscard]] Result<> run_cook(const ToolSettings& settings);
[[nodiscard]] Result<> run_bake(const ToolSettings& settings);
[[nodiscard]] Result<> run_expand(const std::string& name, const ToolSettings& settings);

/// For `--json`, whose output is one object after a failure too.
void print_json_error(const Error& error);

}  // namespace sprawl
