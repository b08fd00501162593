#include "core/checksum.hpp"

#include <fmt/ranges.h>
#include <zlib.h>

#include <boost/uuid/name_generator_sha1.hpp>

namespace torus {

std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;  // zlib would start afresh on a null pointer
  return static_cast<std::uint32_t>(
      ::crc32_z(so_far, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
}

std::string fingerprint(std::string_view bytes) {
  const auto name = boost::uuids::name_generator_sha1(boost::uuids::uuid{})(bytes.data(), bytes.size());
  return fmt::format("{:02x}", fmt::join(name.begin(), name.end(), ""));
}

}  // namespace torus
