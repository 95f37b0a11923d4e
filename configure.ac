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

AC_SUBST([LAVISH_MODULES], ["sqlite3 >= 3.36 libxxhash libutf8proc libpcre2-8 libmd zlib"])
PKG_CHECK_MODULES([DEPS], [$LAVISH_MODULES])
AC_SEARCH_LIBS([pow], [m])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])

dnl Redland is opened on first use, not linked: see src/catalog/rdf/redland.h.
PKG_CHECK_MODULES([REDLAND], [redland rasqal raptor2])
PKG_CHECK_VAR([REDLAND_LIBDIR], [redland], [libdir])
AS_CASE([$host_os], [darwin*], [redland_file=librdf.0.dylib], [redland_file=librdf.so.0])
AC_DEFINE_UNQUOTED([REDLAND_LIBRARY], ["$REDLAND_LIBDIR/$redland_file"], [The shared library of Redland.])

dnl So is libxml2: see src/source/xml/library.h.
PKG_CHECK_MODULES([XML], [libxml-2.0])
PKG_CHECK_VAR([XML_LIBDIR], [libxml-2.0], [libdir])
DEPS_CFLAGS="$DEPS_CFLAGS $XML_CFLAGS"
xml_file=`$OBJDUMP -p "$XML_LIBDIR/libxml2.so" 2>/dev/null | sed -n 's/^ *SONAME *//p'`
AS_IF([test -z "$xml_file"], [AS_CASE([$host_os], [darwin*], [xml_file=libxml2.dylib], [xml_file=libxml2.so])])
AC_DEFINE_UNQUOTED([XML_LIBRARY], ["$XML_LIBDIR/$xml_file"], [The shared library libxml2.])

dnl LAV_OPTIONAL_LIBRARY(NAME, MODULE, ABI, FEATURE) defines NAME_LIBRARY, which is opened on first use too.
AC_DEFUN([LAV_OPTIONAL_LIBRARY], [
    AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [build without $4])])
    AS_IF([test "$with_$2" != no], [PKG_CHECK_MODULES([$1], [$2], [with_$2=yes], [with_$2=no])])
    AS_IF([test "$with_$2" = no], [AC_MSG_WARN([building without $2, so without $4])], [
        PKG_CHECK_VAR([$1_LIBDIR], [$2], [libdir])
        dnl The name can't be guessed everywhere: Debian has libcurl-gnutls.so.4.
        library_file=`$OBJDUMP -p "$$1_LIBDIR/$2.so" 2>/dev/null | sed -n 's/^ *SONAME *//p'`
        AS_IF([test -z "$library_file"],
              [AS_CASE([$host_os], [darwin*], [library_file=$2.$3.dylib], [library_file=$2.so.$3])])
        AC_DEFINE_UNQUOTED([$1_LIBRARY], ["$$1_LIBDIR/$library_file"], [The shared library $2.])
        OPTIONAL_CFLAGS="$OPTIONAL_CFLAGS $$1_CFLAGS"])
    AM_CONDITIONAL([HAVE_$1], [test "$with_$2" = yes])])
LAV_OPTIONAL_LIBRARY([CURL], [libcurl], [4], [HTTP sources])
LAV_OPTIONAL_LIBRARY([PQ], [libpq], [5], [PostgreSQL sources])
LAV_OPTIONAL_LIBRARY([ARCHIVE], [libarchive], [13], [zip and XLSX files])
LAV_OPTIONAL_LIBRARY([ZSTD], [libzstd], [1], [zstd files])
LAV_OPTIONAL_LIBRARY([MHD], [libmicrohttpd], [12], [the command serve])
LAV_OPTIONAL_LIBRARY([NATS], [libnats], [3], [NATS streams])
AC_SUBST([OPTIONAL_CFLAGS])

dnl A tarball ships the page built, and then Node.js is not even looked for.
AC_ARG_VAR([NODE], [Node.js 18 or later, which builds the page in a clone])
AS_IF([test -f "$srcdir/src/server/web/shipped_assets.c"], [PAGE_FILE=shipped_assets.c], [
    AC_CHECK_PROGS([NODE], [node nodejs], [false])
    AS_IF([$NODE -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' && command -v npm >/dev/null],
          [PAGE_FILE=],
          [PAGE_FILE=no_assets.c
           AC_MSG_WARN([building without Node.js 18 and npm, so "lavish serve" will have no page])])])
AC_SUBST([PAGE_FILE])
AM_CONDITIONAL([BUILD_PAGE], [test -z "$PAGE_FILE"])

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
