AC_PREREQ([2.69])
AC_INIT([optscope], [0.3.0])
AC_CONFIG_SRCDIR([src/core/run.h])
AC_CONFIG_AUX_DIR([.autotools])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
: ${ARFLAGS=cr}
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_PROG_LN_S

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is needed to generate configure])])
PKG_PROG_PKG_CONFIG

AC_ARG_ENABLE([static],
  [AS_HELP_STRING([--enable-static], [link optscope as one file that needs no libraries])])
AS_IF([test "x$enable_static" = xyes],
  [PKG_CONFIG="$PKG_CONFIG --static"; STATIC_LDFLAGS=-static])
AC_SUBST([STATIC_LDFLAGS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
-Wmissing-prototypes -Wold-style-definition -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla \
-Wno-missing-field-initializers"
AS_IF([test "x$enable_werror" = xyes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

PKG_CHECK_MODULES([CURSES], [ncursesw])
PKG_CHECK_MODULES([REQUIRED],
  [libpcre2-8 yaml-0.1 zlib libzstd liblzma libarchive yajl >= 2 libdw >= 0.171 libelf capstone >= 4])
dnl xxHash is inlined, so only its header is needed.
PKG_CHECK_MODULES([XXHASH], [libxxhash], [REQUIRED_CFLAGS="$REQUIRED_CFLAGS $XXHASH_CFLAGS"])
AC_CHECK_HEADERS([libiberty/demangle.h demangle.h], [break])
AC_CHECK_LIB([iberty], [rust_demangle_callback], [REQUIRED_LIBS="$REQUIRED_LIBS -liberty"],
  [AC_MSG_ERROR([libiberty is missing; it is in libiberty-dev or binutils-devel])])

AS_IF([test "x$enable_static" = xyes], [
  dnl Debian calls yajl's archive libyajl_s.a.
  AC_CHECK_LIB([yajl_s], [yajl_alloc], [REQUIRED_LIBS=`echo "$REQUIRED_LIBS" | sed 's/-lyajl/-lyajl_s/'`])
  dnl libarchive names libraries for parts of it that we do not link, and its packages do not bring them.
  REQUIRED_LIBS=`echo "$REQUIRED_LIBS" | sed 's/ -lacl//; s/ -llz4//; s/ -lxml2//'`
  saved_libs=$LIBS
  LIBS="$STATIC_LDFLAGS $CURSES_LIBS $REQUIRED_LIBS $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([], [])], [],
    [AC_MSG_ERROR([a static library is missing, which config.log names; on Debian, install libbz2-dev and nettle-dev])])
  LIBS=$saved_libs])

PKG_CHECK_MODULES([CHECK], [cmocka vterm], [can_check=yes], [can_check=no])
AM_CONDITIONAL([CAN_CHECK], [test "$can_check" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
