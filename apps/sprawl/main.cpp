// The runtime. Commands that run games are written in Python, and those that make or cook worlds
// are handed to `sprawl-tools`.
#include <CLI/CLI.hpp>

#include <array>

#include "commands.hpp"
#include "core/log.hpp"
#include "core/process.hpp"
#include "interpreter.hpp"

namespace sprawl {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_wrong_usage = 2;

struct NamedCommand {
  const char* name;
  const char* summary;
};
constexpr std::array python_commands{
    NamedCommand{"play", "Play a game, or drive through a world"},
    NamedCommand{"serve", "Run a game for players elsewhere"},
    NamedCommand{"cluster", "Run a game on several processes or machines"},
    NamedCommand{"join", "Play on a server"},
    NamedCommand{"bots", "Load a server with players that drive by themselves"},
    NamedCommand{"replay", "Watch a recorded game"},
    NamedCommand{"edit", "Edit a world, a game, a model or an effect"},
    NamedCommand{"benchmark", "Measure how this machine runs the engine"},
    NamedCommand{"package", "Make a folder that plays one game on any machine"},
};

constexpr std::array tool_commands{
    NamedCommand{"generate", "Make a city from a seed"},
    NamedCommand{"import", "Bring in a map, a heightmap or a model"},
    NamedCommand{"cook", "Bring a world's or an asset's cache up to date"},
    NamedCommand{"bake", "Work out what a world's buildings hide from its streets"},
    NamedCommand{"expand", "Print a prefab, a model or a sector as plain XML"},
};

int report(const Error& error) {
  log_line(LogLevel::error, error.message);
  return exit_failure;
}

int be_python(const std::vector<std::string>& arguments) {
  const Result<int> status = run_python(arguments);
  return status ? *status : report(status.error());
}

int run(int count, char** words) {
  const std::vector<std::string> arguments(words + 1, words + count);
  if (Path(words[0]).filename() == interpreter_name) {
    return be_python(arguments);
  }
  if (!arguments.empty() && arguments.front() == "python") {
    return be_python({arguments.begin() + 1, arguments.end()});
  }
  for (const NamedCommand& command : python_commands) {
    if (!arguments.empty() && arguments.front() == command.name) {
      // -P keeps the current folder's files from replacing modules.
      std::vector<std::string> line{"-P", "-m", "sprawl._commands"};
      line.append_range(arguments);
      return be_python(line);
    }
  }
  CLI::App program("Sprawl, an engine for large worlds full of vehicles", "sprawl");
  program.set_version_flag("--version", SPRAWL_VERSION);
  program.require_subcommand(1);
  for (const auto& [name, summary] : python_commands) {
    program.add_subcommand(name, summary);
  }
  const std::array commands{add_new(program), add_view(program), add_info(program),
                            add_probe(program)};
  program.add_subcommand("python", "Run the engine's own Python, as in: sprawl python -m pytest");
  for (const auto& [name, summary] : tool_commands) {
    if (!arguments.empty() && arguments.front() == name) {
      return report(become_tools(arguments));
    }
    program.add_subcommand(name, summary);
  }

  if (arguments.empty() ||
      !(arguments[0].starts_with('-') || program.get_subcommand_no_throw(arguments[0]))) {
    if (!arguments.empty()) {
      report({fmt::format("there is no command '{}'", arguments[0])});
    }
    fmt::print(stderr, "{}", program.help());
    return exit_wrong_usage;
  }
  try {
    program.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : exit_wrong_usage;
  }
  for (const Command& command : commands) {
    if (command.flags->parsed()) {
      const Result<> outcome = command.run();
      return outcome ? 0 : report(outcome.error());
    }
  }
  return exit_wrong_usage;
}

}  // namespace
}  // namespace sprawl

int main(int count, char** words) {
  return sprawl::run_program([&] { return sprawl::run(count, words); });
}
