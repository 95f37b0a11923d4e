# Linked with libcore, not liblavish, so that build/lavish is the program itself and not a libtool script.
bin_PROGRAMS += lavish
lavish_SOURCES = %D%/actions.c %D%/actions.h %D%/commands.c %D%/commands.h %D%/console.c %D%/console.h \
	%D%/excerpt.c %D%/excerpt.h %D%/help.c %D%/help.h %D%/main.c %D%/output.c %D%/output.h \
	%D%/request.c %D%/request.h %D%/session.c %D%/session.h %D%/signals.c %D%/signals.h \
	%D%/options.c %D%/options.h %D%/tables.c %D%/tables.h %D%/align.c %D%/links.c %D%/profile.c %D%/relate.c
lavish_SOURCES += %D%/check.c %D%/diff.c %D%/freeze.c %D%/release.c %D%/review.c %D%/review.h %D%/wrap.c
lavish_SOURCES += %D%/ask.c %D%/ask.h %D%/stamp.c %D%/stamp.h
lavish_LDADD = libcore.la
lavish_SOURCES += %D%/serve.c
lavish_SOURCES += %D%/find.c %D%/index.c %D%/repair.c
lavish_SOURCES += %D%/datasheet.c %D%/datasheet.h %D%/sample.c %D%/tailor.c %D%/wrangle.c
lavish_SOURCES += %D%/stream.c %D%/stream.h %D%/stream_join.c %D%/stream_profile.c
