orrery_page(paint)
