#include "language/parser.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "language/formula_parser.hpp"
#include "language/vocabulary.hpp"

namespace torus::language {
namespace {

void skip_statement_ends(TokenStream& tokens) {
  while (tokens.at(Token::Kind::end_of_statement)) tokens.take();
}

// Turns the formula of `name += formula` into `name + (formula)`.
void spell_out_update(Statement& step, const Token& symbol, Op op) {
  std::vector<Node>& nodes = step.value.nodes;
  const int right = static_cast<int>(nodes.size()) - 1;
  nodes.push_back({Node::Kind::name, step.name, step.place});
  nodes.push_back({Node::Kind::operation, symbol.text, symbol.place, {right + 1, right}, op});
}

class StatementParser {
 public:
  explicit StatementParser(const ModelSource& source) : tokens_(source) {}

  Syntax parse() && {
    syntax_.statements = block(0);
    if (tokens_.peek().is("}")) reject_at(tokens_.peek().place, "this `}` closes no repeat", "Remove it.");
    return std::move(syntax_);
  }

 private:
  bool at_end_of_block() const { return tokens_.at(Token::Kind::end_of_text) || tokens_.peek().is("}"); }

  std::vector<Statement> block(int depth) {
    std::vector<Statement> statements;
    for (skip_statement_ends(tokens_); !at_end_of_block(); skip_statement_ends(tokens_)) {
      require_statement_start(depth);
      if (read_setting()) continue;
      statements.push_back(statement(depth));
      const bool ended = statements.back().kind == Statement::Kind::repeat || at_end_of_block() ||
                         tokens_.at(Token::Kind::end_of_statement);
      if (!ended) tokens_.reject_after_expression("the end of the statement");
    }
    return statements;
  }

  void require_statement_start(int depth) const {
    const Token& token = tokens_.peek();
    if (token.kind != Token::Kind::name)
      tokens_.reject_expecting("a statement",
                               find_operator(token.text)
                                   ? "To go on with the line above, end that line with the operator."
                                   : "A step has the form `A = ...`.");
    if (depth > 0 && is_keyword(token.text) && token.text != "repeat")
      reject_at(token.place, fmt::format("`{}` cannot be inside a repeat", token.text),
                "Only steps are repeated; move it outside the braces.");
  }

  bool read_setting() {
    const std::string& word = tokens_.peek().text;
    if (word == "size") {
      read_value(syntax_.size, "100x100", [](const std::string& text) { return parse_size(text, "size"); });
    } else if (word == "precision") {
      read_value(syntax_.precision, "f64",
                 [](const std::string& text) { return parse_precision(text, "precision"); });
    } else if (word == "rounds") {
      read_value(syntax_.rounds, "1000",
                 [](const std::string& text) { return parse_count(text, "rounds", 0, limits::rounds); });
    } else {
      return false;
    }
    return true;
  }

  template <class Value, class Parse>
  void read_value(std::optional<Value>& setting, std::string_view example, Parse parse_text) {
    const Token keyword = tokens_.peek(), value = tokens_.take_with_rest();
    const std::string fix = fmt::format("Write it like `{} {}`.", keyword.text, example);
    if (value.text.starts_with('='))
      reject_at(value.place, fmt::format("`{}` takes no `=`", keyword.text), fix);
    if (setting)
      reject_at(keyword.place, fmt::format("`{}` is given twice", keyword.text), "Keep one of them.");
    require_within(value.place, value.text.size(), limits::name_length, "characters in this value");
    try {
      setting = parse_text(value.text);
    } catch (const Error& error) {
      reject_at(value.place, error.what(), fix);
    }
  }

  Statement statement(int depth) {
    tokens_.restart_transcript();
    const Token first = tokens_.take();
    tokens_.count_operation(first.place);
    if (!is_keyword(first.text)) return step(first);
    if (tokens_.peek().is("="))
      reject_at(first.place, fmt::format("`{}` is a keyword, and cannot be assigned", first.text),
                "Choose another name.");
    if (first.text == "repeat") return repeat(first, depth + 1);
    if (first.text == "until") return {Statement::Kind::until, "", first.place, read_formula(tokens_)};
    return definition(first);
  }

  Statement definition(const Token& keyword) {
    const std::string fix = fmt::format("The form is `{} NAME = ...`.", keyword.text);
    if (!tokens_.at(Token::Kind::name)) tokens_.reject_expecting("a name", fix);
    const Token name = tokens_.take();
    if (!tokens_.take_if("=")) tokens_.reject_expecting("`=`", fix);
    const auto kind = keyword.text == "param"   ? Statement::Kind::param
                      : keyword.text == "start" ? Statement::Kind::start
                                                : Statement::Kind::record;
    return {kind, name.text, name.place, read_formula(tokens_)};
  }

  Statement step(const Token& name) {
    const Token symbol = tokens_.peek();
    const bool updates = symbol.is("+=") || symbol.is("-=") || symbol.is("*=") || symbol.is("/=");
    if (!updates && !symbol.is("=")) reject_step(name);
    tokens_.take();
    Statement result{Statement::Kind::step, name.text, name.place, read_formula(tokens_)};
    if (updates) spell_out_update(result, symbol, find_operator(symbol.text.substr(0, 1))->op);
    return result;
  }

  [[noreturn]] void reject_step(const Token& name) const {
    const std::string problem = fmt::format("`{}` does not start a statement", name.text);
    if (name.text == "if" || name.text == "else")
      reject_at(name.place, problem, "Choose between values with `A = condition ? a : b`.");
    if (name.text == "for" || name.text == "while")
      reject_at(name.place, problem, "Every step runs on all nodes; for a loop, write `repeat N { ... }`.");
    if (name.text == "double" || name.text == "float" || name.text == "int")
      reject_at(name.place, problem, "Fields need no declaration: write `A = ...` or `start A = ...`.");
    if (tokens_.peek().is("["))
      tokens_.reject_expecting("`=`", "A node assigns only its own value: `A = ...`.");
    if (tokens_.at(Token::Kind::name) || tokens_.at(Token::Kind::number))
      reject_at(name.place, problem, suggestion(name.text, keywords()) + "A step has the form `A = ...`.");
    tokens_.reject_expecting("`=`", "A step names its result, as in `A = B^2 + 1/C`.");
  }

  Statement repeat(const Token& keyword, int depth) {
    require_within(keyword.place, depth, limits::repeat_depth, "repeats inside each other");
    Statement result{Statement::Kind::repeat, "", keyword.place, read_formula(tokens_)};
    skip_statement_ends(tokens_);
    if (!tokens_.peek().is("{")) tokens_.reject_expecting("`{`", "The form is `repeat N { steps }`.");
    const Token opening = tokens_.take();
    result.body = block(depth);
    tokens_.close(opening, "}");
    return result;
  }

  TokenStream tokens_;
  Syntax syntax_;
};

}  // namespace

Syntax parse_model(const ModelSource& source) { return StatementParser(source).parse(); }

Formula parse_formula(const ModelSource& source) {
  TokenStream tokens(source);
  Formula formula = read_formula(tokens);
  skip_statement_ends(tokens);
  if (!tokens.at(Token::Kind::end_of_text)) tokens.reject_after_expression("the end of the expression");
  return formula;
}

}  // namespace torus::language
