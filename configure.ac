AC_PREREQ([2.69])
AC_INIT([lavish], [0.1.0])
AC_CONFIG_SRCDIR([src/lavish.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([build-aux/m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([disable-static])

AC_SUBST([LAVISH_MODULES], ["sqlite3 >= 3.35 libxxhash yajl libxml-2.0 libutf8proc libpcre2-8 libmd"])
PKG_CHECK_MODULES([DEPS], [$LAVISH_MODULES])
AC_SEARCH_LIBS([pow], [m])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])

dnl Redland is opened on first use, not linked: see src/catalog/rdf/redland.h.
PKG_CHECK_MODULES([REDLAND], [redland rasqal raptor2])
PKG_CHECK_VAR([REDLAND_LIBDIR], [redland], [libdir])
AS_CASE([$host_os], [darwin*], [redland_file=librdf.0.dylib], [redland_file=librdf.so.0])
AC_DEFINE_UNQUOTED([REDLAND_LIBRARY], ["$REDLAND_LIBDIR/$redland_file"], [The shared library of Redland.])

PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])
AS_IF([test "$have_check" = no], [AC_MSG_WARN([Check is not installed, so "make check" will skip the unit tests])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNINGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wwrite-strings -Wundef"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile lavish.pc:src/lavish.pc.in])
AC_OUTPUT
