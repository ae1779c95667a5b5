orrery_page(simulate)
