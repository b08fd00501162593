#include "core/checksum.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <boost/uuid/name_generator_sha1.hpp>

namespace torus {

std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;  // zlib would start afresh on a null pointer
  return static_cast<std::uint32_t>(
      ::crc32_z(so_far, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
}

std::string fingerprint(std::string_view bytes) {
  const boost::uuids::name_generator_sha1 name_of(boost::uuids::uuid{});
  std::string digits;
  for (const unsigned byte : name_of(bytes.data(), bytes.size())) digits += fmt::format("{:02x}", byte);
  return digits;
}

}  // namespace torus
