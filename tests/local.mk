# Each folder of unit/ is one Check program: its files, unit/main.c and a unit_suite() that lists its cases.
UNIT_SOURCES = tests/unit/main.c tests/unit/unit.h
UNIT_LIBS = libcore.la $(CHECK_LIBS)
AM_CPPFLAGS += -I$(srcdir)/tests $(CHECK_CFLAGS)
AM_TESTS_ENVIRONMENT = export LAVISH_ROOT='$(abs_srcdir)';

if HAVE_CHECK
include %D%/unit/base/local.mk
include %D%/unit/term/local.mk
include %D%/unit/sparql/local.mk
include %D%/unit/source/local.mk
include %D%/unit/jsonpath/local.mk
include %D%/unit/catalog/local.mk
include %D%/unit/edit/local.mk
include %D%/unit/import/local.mk
include %D%/unit/walk/local.mk
include %D%/unit/ucq/local.mk
include %D%/unit/plan/local.mk
include %D%/unit/dialect/local.mk
include %D%/unit/inplace/local.mk
include %D%/unit/load/local.mk
include %D%/unit/trino/local.mk
include %D%/unit/duckdb/local.mk
include %D%/unit/format/local.mk
include %D%/unit/table/local.mk
include %D%/unit/api/local.mk
include %D%/unit/serving/local.mk
include %D%/unit/sketch/local.mk
include %D%/unit/profile/local.mk
include %D%/unit/align/local.mk
include %D%/unit/draw/local.mk
include %D%/unit/relate/local.mk
include %D%/unit/lake/local.mk
include %D%/unit/sample/local.mk
include %D%/unit/wrangle/local.mk
include %D%/unit/repair/local.mk
include %D%/unit/stream/local.mk
include %D%/unit/stream_profile/local.mk
include %D%/unit/links/local.mk
include %D%/unit/datalog/local.mk
include %D%/unit/history/local.mk
include %D%/unit/check/local.mk
include %D%/unit/release/local.mk
include %D%/unit/wrap/local.mk
include %D%/unit/bootstrap/local.mk
endif
