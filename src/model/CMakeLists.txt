add_subdirectory(read)
set(shaders
  births books_read books_write chance claim colours contest deaths deposit_extreme deposit_sum exact
  exact_functions field fill_field fixed frame index_agents measure neighbours pass_agents pass_cells prefix
  publish regroup replicate scene space space_2d space_3d spawn species store turnover verdict viewer walk)
list(TRANSFORM shaders REPLACE ".+" "wgsl/\\0.wgsl")
orrery_library(model
  access.c bins.c blanks.c common.c form.c glue_passes.c glue_reports.c kernels.c lasting.c leg.c memory.c
  picture.c record.c report.c room.c schedule.c settings.c traits.c transfer.c world.c ${shaders})
target_link_libraries(orrery_model PUBLIC orrery::blueprint orrery::compute PRIVATE orrery::draw)
