// Owns an interface's widgets, keeps them in step with their files, and lays them out when asked.
// A widget never changes its parent but by an edit of its layout, so there can be no cycle.
#pragma once

#include <set>

#include "ui/widgets/layout_files.hpp"
#include "ui/widgets/widget.hpp"

namespace sprawl::ui {

/// Without a value, it takes back what a script has set.
struct Setting {
  Property property;
  std::optional<Value> value;
};

class Tree {
 public:
  explicit Tree(Kit kit) : kit_(std::move(kit)) {}
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;

  [[nodiscard]] Kit& kit() { return kit_; }
  /// Pixels.
  [[nodiscard]] IVec2 size() const { return size_; }
  void resize(IVec2 window);
  /// Pixels to a unit.
  [[nodiscard]] float scale() const;
  /// Seconds.
  [[nodiscard]] double clock() const { return clock_; }
  void advance(float seconds) { clock_ += seconds; }

  /// Null if it has been removed.
  [[nodiscard]] Widget* find(WidgetId id);
  /// The first of that name in `root`, or `root` itself.
  [[nodiscard]] static Result<Widget*> find_named(Widget& root, std::string_view name);
  /// In order of making.
  [[nodiscard]] const std::vector<Widget*>& screens() const { return screens_; }
  /// The visible screens from the lowest up, laid out.
  [[nodiscard]] std::vector<Widget*> shown();

  /// A last child, or a screen if there is no `parent`.
  [[nodiscard]] Result<Widget*> add(Widget* parent, Kind kind);
  [[nodiscard]] Result<Widget*> load(std::string_view file);
  void remove(Widget& widget);
  /// Since the last call.
  [[nodiscard]] std::vector<WidgetId> take_removed() { return std::exchange(removed_, {}); }

  /// Makes all of the changes, or none.
  [[nodiscard]] Result<> set(Widget& widget, std::vector<Setting> settings);
  /// For a value that needs no checking.
  void assign(Widget& widget, Property property, Value value);
  /// Adds to its placeholders, or replaces those of the same names.
  void fill(Widget& widget, std::vector<Placeholder> placeholders);
  /// As it is shown: translated, and kept within its limits.
  [[nodiscard]] Value get(Widget& widget, Property property);

  /// Reads again what has changed. What is broken stays as it was, and is reported once.
  [[nodiscard]] Edits take_edits();

  /// Catches up with the kit, and lays out the visible screens that have changed.
  void refresh();

 private:
  struct Source {
    std::string name;
    Path path;
    std::string stamp;
    bool is_broken = false;
    std::set<std::string> keys;
  };
  struct Rebuild;

  void restyle();
  void touch(Widget& widget, bool with_texts);
  Widget& make(Widget* parent, Kind kind);
  void forget(Widget& widget);
  [[nodiscard]] Result<> build(Widget& screen, Source& source);
  void rebuild(Widget& widget, const Blueprint& blueprint, Rebuild& state);

  Kit kit_;
  std::uint64_t kit_version_ = 0;
  IVec2 size_{1280, 720};
  double clock_ = 0.0;
  WidgetId last_id_ = 0;
  std::map<WidgetId, Widget> widgets_;
  std::vector<Widget*> screens_;
  std::set<WidgetId> laid_out_;  ///< Screens.
  std::map<WidgetId, Source> sources_;
  std::vector<WidgetId> removed_;
};

}  // namespace sprawl::ui
