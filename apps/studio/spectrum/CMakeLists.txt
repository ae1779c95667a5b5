orrery_page(spectrum)
