// A field drawn with characters.
#pragma once

#include <cstdio>
#include <string>

#include "core/field.hpp"
#include "formats/heat_map.hpp"

namespace torus {

struct Terminal {
  int columns = 80, rows = 24;
  bool colour = false;  // it takes escape sequences, so a picture can also be redrawn in place
};

// Without colour where the stream is no terminal, TERM is "dumb" or NO_COLOR is set.
Terminal terminal_of(std::FILE* stream);

// The escape sequences that colour the characters after them.
std::string foreground_code(Colour colour);
std::string background_code(Colour colour);

// Whole lines, the last a legend. It is scaled to leave two rows free for a caption and the cursor.
std::string terminal_picture(const Field& field, const Terminal& terminal);

}  // namespace torus
