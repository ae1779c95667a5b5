orrery_library(base clock.c error.c grid.c size.c suggest.c text.c)
