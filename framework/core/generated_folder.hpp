// A folder that torus fills, and that its user may add to and edit. A hidden list there holds the fingerprint
// of each file as torus wrote it, and no other file is ever replaced or removed.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace torus {

class GeneratedFolder {
 public:
  using Files = std::map<std::string, std::string>;  // contents, by path within the folder

  explicit GeneratedFolder(std::filesystem::path folder);

  // Writes the files, and removes the unedited ones that an earlier call wrote and this one does not. If any
  // would replace the user's own work, it rejects them all and changes nothing.
  void replace_with(const Files& files);
  void require_room_for(const Files& files) const;  // only rejects

  // Whether torus wrote that file as it is now.
  bool is_ours(const std::string& name) const;

  // For a folder from before there were lists: counts the file, as it is now, as written by torus.
  bool has_list() const { return !written_.empty(); }
  void adopt(const std::string& name);

 private:
  void write_list() const;

  std::filesystem::path folder_;
  std::multimap<std::string, std::string> written_;  // fingerprints, by path
};

}  // namespace torus
