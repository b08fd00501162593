// NumPy's .npz: a zip archive of .npy files.
#include <fmt/ranges.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/fail.hpp"
#include "core/interrupt.hpp"
#include "core/limits.hpp"
#include "core/memory.hpp"
#include "core/text.hpp"
#include "formats/field_formats.hpp"

namespace torus {
namespace {

// Bytes in memory, as the file that minizip reads.
struct ZipBytes {
  std::string_view bytes;
  std::uint64_t position = 0;

  static ZipBytes& of(void* stream) { return *static_cast<ZipBytes*>(stream); }

  zlib_filefunc64_def functions() {
    zlib_filefunc64_def file{};
    file.opaque = this;
    file.zopen64_file = [](void* self, const void*, int) { return self; };
    file.zclose_file = file.zerror_file = [](void*, void*) { return 0; };
    file.ztell64_file = [](void*, void* stream) -> ZPOS64_T { return of(stream).position; };
    file.zread_file = [](void*, void* stream, void* into, unsigned long length) -> unsigned long {
      const std::size_t count = of(stream).bytes.copy(static_cast<char*>(into), length, of(stream).position);
      of(stream).position += count;
      return count;
    };
    file.zseek64_file = [](void*, void* stream, ZPOS64_T offset, int origin) -> long {
      if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += of(stream).position;
      if (origin == ZLIB_FILEFUNC_SEEK_END) offset += of(stream).bytes.size();
      if (offset > of(stream).bytes.size()) return -1;
      of(stream).position = offset;
      return 0;
    };
    return file;
  }
};

class NpzArchive {
 public:
  NpzArchive(std::string_view bytes, std::string_view name) : bytes_{bytes}, name_(name) {
    zlib_filefunc64_def file = bytes_.functions();
    zip_.reset(unzOpen2_64("", &file));
    if (!zip_) reject("{} is cut short, or no .npz archive; save it with numpy.savez", name);
  }

  std::vector<std::string> array_names() {
    std::vector<std::string> names;
    for (int status = unzGoToFirstFile(zip_.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(zip_.get())) {
      std::array<char, 1024> entry{};
      require(status == UNZ_OK && unzGetCurrentFileInfo64(zip_.get(), nullptr, entry.data(), entry.size() - 1,
                                                          nullptr, 0, nullptr, 0) == UNZ_OK);
      const std::string file = entry.data();
      names.push_back(file.ends_with(".npy") ? file.substr(0, file.rfind('.')) : file);
    }
    return names;
  }

  // The length that the archive claims is not trusted: memory is taken as the bytes come.
  std::string unpack(const std::string& array) {
    require(unzLocateFile(zip_.get(), (array + ".npy").c_str(), {}) == UNZ_OK &&
            unzOpenCurrentFile(zip_.get()) == UNZ_OK);
    std::string bytes;
    std::array<char, 1 << 16> chunk{};
    while (const int count = unzReadCurrentFile(zip_.get(), chunk.data(), chunk.size())) {
      throw_if_interrupted();
      require(count > 0);
      if (std::ssize(bytes) + count > limits::input_bytes)
        reject("{} unpacks to more than the limit of {}", name_, format_bytes(limits::input_bytes));
      make_room(bytes, bytes.size() + count, fmt::format("unpacking {}", name_));
      bytes.append(chunk.data(), count);
    }
    require(unzCloseCurrentFile(zip_.get()) == UNZ_OK);  // which compares the checksum
    return bytes;
  }

 private:
  void require(bool sound) const {
    if (!sound) reject("{} is damaged; save it again with numpy.savez or numpy.savez_compressed", name_);
  }

  ZipBytes bytes_;
  std::string_view name_;
  std::unique_ptr<void, int (*)(unzFile)> zip_{nullptr, unzClose};
};

}  // namespace

Array parse_npz(std::string_view bytes, std::string_view name, const Reading& reading) {
  NpzArchive archive(bytes, name);
  std::vector<std::string> names = archive.array_names();
  if (names.empty()) reject("{} holds no array; save it with numpy.savez", name);
  const auto listed = [&] { return excerpt(fmt::to_string(fmt::join(names, "', '"))); };
  if (!reading.part.empty()) require_one_of(reading.part, names, fmt::format("the array of {}", name));
  const std::string wanted = !reading.part.empty() ? reading.part
                             : names.size() == 1   ? names[0]
                                                   : reading.field;
  if (std::erase(names, wanted) == 0)
    reject("{} holds the arrays '{}'; pick one, as in --load {}", name, listed(),
           shell_quoted(fmt::format("{}={}:{}", reading.field, name, excerpt(names[0]))));

  Array array = parse_npy(archive.unpack(wanted), fmt::format("{}:{}", name, excerpt(wanted)));
  array.remarks.push_back(fmt::format("array '{}'", excerpt(wanted)));
  if (!names.empty()) array.remarks.push_back(fmt::format("left out '{}'", listed()));
  return array;
}

}  // namespace torus
