ACLOCAL_AMFLAGS = -I build-aux/m4
AM_CPPFLAGS = -include config.h -I$(srcdir)/src $(DEPS_CFLAGS) $(REDLAND_CFLAGS) $(OPTIONAL_CFLAGS)
AM_CFLAGS = -std=c11 -fvisibility=hidden $(WARNINGS)
# A model in the cache is used only by the build that made it.
AM_LDFLAGS = -Wl,--build-id

# Everything but the command is in libcore, which the unit tests link to reach hidden functions.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(DEPS_LIBS)

lib_LTLIBRARIES = liblavish.la
liblavish_la_SOURCES =
liblavish_la_LIBADD = libcore.la
liblavish_la_LDFLAGS = $(AM_LDFLAGS) -version-info 0:0:0
include_HEADERS = src/lavish.h
pkginclude_HEADERS = src/lavish/align.h src/lavish/links.h src/lavish/profile.h src/lavish/relate.h
pkginclude_HEADERS += src/lavish/check.h src/lavish/history.h src/lavish/release.h src/lavish/wrap.h
pkginclude_HEADERS += src/lavish/confine.h src/lavish/draw.h src/lavish/edit.h src/lavish/lake.h src/lavish/outline.h
pkginclude_HEADERS += src/lavish/repair.h src/lavish/sample.h src/lavish/tailor.h
pkginclude_HEADERS += src/lavish/stream.h src/lavish/wrangle.h
pkginclude_HEADERS += src/lavish/stream_profile.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = lavish.pc

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
TESTS = $(check_PROGRAMS)
EXTRA_DIST = README.md docs examples ontologies queries scripts wrappers

include src/base/local.mk
include src/term/local.mk
include src/sparql/local.mk
include src/sketch/local.mk
include src/source/local.mk
include src/catalog/local.mk
include src/import/local.mk
include src/rewrite/local.mk
include src/engine/local.mk
include src/table/local.mk
include src/profile/local.mk
include src/align/local.mk
include src/lake/local.mk
include src/sample/local.mk
include src/draw/local.mk
include src/relate/local.mk
include src/links/local.mk
include src/evolve/local.mk
include src/datalog/local.mk
include src/repair/local.mk
include src/wrangle/local.mk
include src/stream/local.mk
include src/api/local.mk
include src/cli/local.mk
include src/server/local.mk
include src/server/web/local.mk
include tests/local.mk
include bench/local.mk
