// `sprawl new`: a working game, copied from one of those that come with the engine.
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "game/new_game.hpp"

namespace sprawl {
namespace {

struct NewOptions {
  Path folder;
  std::string from = "race";
  Path world;
  bool json = false;
};

Result<> make(const NewOptions& options) {
  const Result<> made =
      make_game(options.folder, options.from == "race" ? "template" : options.from, options.world);
  if (options.json) {
    const nlohmann::json report = made ? nlohmann::json{{"game", options.folder.string()}}
                                       : nlohmann::json{{"error", made.error().message}};
    fmt::print("{}\n", report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  } else if (made) {
    const std::string folder = options.folder.string();
    fmt::print("Made {0}. Play it, and edit {1} while it runs:\n  sprawl play {2}{0}{2}\n", folder,
               (options.folder / "main.py").string(), folder.contains(' ') ? "\"" : "");
  }
  return made;
}

}  // namespace

Command add_new(CLI::App& program) {
  const auto options = std::make_shared<NewOptions>();
  CLI::App& command = *program.add_subcommand("new", "Start a game of your own");
  command.add_option("folder", options->folder, "A folder that is empty or does not exist")
      ->required();
  command.add_option("--from", options->from, "The game to start from; race by default")
      ->check(CLI::IsMember({"race", "city", "sniper"}));
  command.add_option("--world", options->world,
                     "The world to play in; the generated city by default");
  command.add_flag("--json", options->json, "Print the result as JSON");
  return {&command, [options] { return make(*options); }};
}

}  // namespace sprawl
