# Writes OUTPUT, a C++ file that holds the text of FILES (relative to ROOT).
set(rows "")
foreach(path IN LISTS FILES)
  file(READ ${ROOT}/${path} text)
  string(REGEX REPLACE "^framework/" "" name ${path})
  string(APPEND rows "    {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/resources.hpp\"

const std::map<std::string_view, std::string_view>& torus::resources() {
  static const std::map<std::string_view, std::string_view> all{
${rows}  };
  return all;
}
")
