target_sources(orrery_io PRIVATE
  characters.c colors.c css.c date.c header.c keys.c names.c number.c split.c survey.c table.c
  value.c window.c write.c)
