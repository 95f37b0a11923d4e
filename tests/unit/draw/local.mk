check_PROGRAMS += tests/unit-draw
tests_unit_draw_SOURCES = $(UNIT_SOURCES) %D%/draw.c
tests_unit_draw_LDADD = $(UNIT_LIBS)
