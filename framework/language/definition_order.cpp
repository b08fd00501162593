#include "language/definition_order.hpp"

#include <fmt/format.h>

#include <map>
#include <string_view>

namespace torus::language {
namespace {

// A depth-first search with a stack of its own, since params can form a chain of thousands.
class Sorter {
 public:
  explicit Sorter(const std::vector<Definition>& definitions)
      : all_(definitions), marks_(definitions.size()) {
    for (std::size_t k = 0; k < all_.size(); ++k) index_[all_[k].name] = k;
  }

  std::vector<Definition> sorted() {
    std::vector<Definition> result;
    for (std::size_t first = 0; first < all_.size(); ++first) {
      open(first);
      while (!stack_.empty()) {
        const std::size_t current = stack_.back().definition, next = stack_.back().next_node++;
        const Formula* formula = all_[current].value;
        if (formula && next < formula->nodes.size()) {
          follow(current, formula->nodes[next]);
        } else {
          marks_[current] = Mark::placed;
          result.push_back(all_[current]);
          stack_.pop_back();
        }
      }
    }
    return result;
  }

 private:
  enum class Mark { unseen, open, placed };
  struct Visit {
    std::size_t definition, next_node;
  };

  void open(std::size_t definition) {
    if (marks_[definition] != Mark::unseen) return;
    marks_[definition] = Mark::open;
    stack_.push_back({definition, 0});
  }

  void follow(std::size_t reader, const Node& node) {
    const auto found = index_.find(node.text);
    if (node.kind != Node::Kind::name || found == index_.end()) return;
    const std::size_t needed = found->second;
    if (marks_[needed] == Mark::open)
      reject_at(node.place, fmt::format("`{}` is defined in terms of itself", node.text),
                "It has no value yet at this point; write the value out.");
    if (needed > reader && all_[reader].line > 0 && all_[needed].line > 0)
      reject_at(node.place, fmt::format("`{}` has no value until line {}", node.text, all_[needed].line),
                "Move that statement above this one.");
    open(needed);
  }

  const std::vector<Definition>& all_;
  std::map<std::string_view, std::size_t> index_;
  std::vector<Mark> marks_;
  std::vector<Visit> stack_;
};

}  // namespace

std::vector<Definition> in_order_of_need(const std::vector<Definition>& definitions) {
  return Sorter(definitions).sorted();
}

}  // namespace torus::language
