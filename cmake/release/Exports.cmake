# Writes the functions that HEADERS declare to OUTPUT, as the linker's list of what to export.
# The format of the headers puts a declaration, and nothing else with a bracket, in column 0.
list(FILTER HEADERS EXCLUDE REGEX "/page\\.h$")
foreach(header IN LISTS HEADERS)
  file(READ ${header} text)
  string(REGEX REPLACE "\n(static|typedef) " "\n " text "${text}")
  string(REGEX MATCHALL "\n([a-z][^\n(;]*[ *])?orr_[a-z0-9_]+\\(" found "${text}")
  list(APPEND functions ${found})
endforeach()
list(TRANSFORM functions REPLACE ".*[\n *](orr_[a-z0-9_]+)\\($" "\\1")
list(FILTER functions EXCLUDE REGEX "^orr_web_")

if(MACH_O)
  list(JOIN functions "\n_" lines)
  file(WRITE ${OUTPUT} "_${lines}\n")
else()
  list(JOIN functions ";\n" lines)
  file(WRITE ${OUTPUT} "{ global:\n${lines};\nlocal: *; };\n")
endif()
