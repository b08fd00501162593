#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace torus {

std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far = 0);  // CRC-32, against damage
std::string fingerprint(std::string_view bytes);                           // hex digits that name content

}  // namespace torus
