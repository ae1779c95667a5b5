set(formats
  base64.c common.c ledger.c
  script_read.c script_values.c script_write.c vocabulary.c
  open.c save.c outline.c outline_read.c outline_write.c
  flat.c gif.c sheet_png.c)

if(EMSCRIPTEN)
  orrery_library(drawing_files ${formats}
    web/gif_writer.c web/host.c web/json.c web/png_rows.c web/xml.c web/zip_archive.c)
  target_include_directories(orrery_drawing_files PRIVATE web)
else()
  find_package(EXPAT 2.4 REQUIRED)
  find_package(GIF 5.1 REQUIRED)
  find_package(PNG 1.6 REQUIRED)
  find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
  find_library(JANSSON_LIBRARY jansson REQUIRED)
  orrery_library(drawing_files ${formats}
    native/gif_writer.c native/host.c native/png_rows.c native/xml.c)
  target_include_directories(orrery_drawing_files SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
  target_link_libraries(orrery_drawing_files PRIVATE
    EXPAT::EXPAT GIF::GIF PNG::PNG ${JANSSON_LIBRARY})
endif()
target_link_libraries(orrery_drawing_files PUBLIC orrery::paint orrery::files PRIVATE orrery::io)
