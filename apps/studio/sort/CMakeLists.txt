orrery_page(sort)
