orrery_test(chart_text SOURCES text.c LIBRARIES orrery::draw)
orrery_gpu_test(chart_bars SOURCES bars.c LIBRARIES orrery::draw orrery::compute)
orrery_test(graph SOURCES graph.c LIBRARIES orrery::graph)
