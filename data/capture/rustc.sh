#!/bin/sh
# This runs in place of rustc, which is its first argument, and adds the flags for remarks.
rustc=$1 toolchain=''
shift
case $1 in
+*) toolchain=$1 && shift ;;
esac
crate='' suffix='' folder='' root='' previous='' debug=-Cdebuginfo=1 strip='' late=''
for word; do
    case $previous in
    --crate-name) crate=$word ;;
    --out-dir) folder=$word ;;
    esac
    case ${word#-C} in
    extra-filename=*) suffix=${word#*=} ;;
    -g | debuginfo=*) debug='' ;;
    strip=debuginfo) strip=-Cstrip=none ;; # Cargo adds this when there is no debuginfo
    lto=thin | linker-plugin-lto) late=yes ;;
    -*) ;;
    *.rs | @*) root=${root:-${word#@}} ;;
    esac
    previous=$word
done
[ -n "$debug" ] || strip=''

run_rustc() {
    ${OPTSCOPE_NEXT_WRAPPER:+"$OPTSCOPE_NEXT_WRAPPER"} "$rustc" ${toolchain:+"$toolchain"} "$@"
}

# Cargo also asks rustc questions, and builds scripts that only the build runs.
case $crate in
___ | build_script_*)
    run_rustc "$@"
    exit
    ;;
esac
case $RUSTC_WORKSPACE_WRAPPER,$folder in
optscope-rustc,)
    run_rustc "$@"
    exit
    ;;
esac

remarks=$OPTSCOPE_REMARKS/${crate:-crate}$suffix
rm -rf "$remarks" && mkdir -p "$remarks" || exit
printf %s "$PWD" >"$remarks/start"
case $root in
/*) printf %s "$root" ;;
*) printf %s "$PWD/$root" ;;
esac >"$remarks/root"
previous=''
for word; do
    case "$previous $word" in
    '-C '* | '--codegen '*) printf -- '-C%s\n' "$word" ;;
    *' -O') echo -Copt-level=3 ;;
    *' -C'?*) printf '%s\n' "$word" ;;
    esac
    previous=$word
done >"$remarks/flags"

# The folder of remarks is an unstable option, but the code is to get no unstable features by that.
features=''
case $RUSTC_BOOTSTRAP$(run_rustc -V) in
rustc*nightly* | rustc*-dev*) ;;
rustc*) features=-Zallow-features= ;;
esac

# Code that is reused from an incremental build gives no remarks, and with several codegen units
# rustc vectorizes in a step that writes none.
run_with_remarks() (
    skip=''
    for word; do
        shift
        [ -z "$skip" ] || { skip='' && continue; }
        case $word,$1 in
        -Cincremental=*) continue ;;
        -C,incremental=*) skip=yes && continue ;;
        esac
        case $late,$word in
        yes,--emit=* | yes,--out-dir=* | yes,-o?*) continue ;;
        yes,--emit | yes,--out-dir | yes,-o) skip=yes && continue ;;
        esac
        set -- "$@" "$word"
    done
    [ -z "$late" ] ||
        set -- "$@" -Clto=off -Clinker-plugin-lto=no --emit=obj --out-dir "$remarks/object"
    export RUSTC_BOOTSTRAP="${RUSTC_BOOTSTRAP:-1}"
    run_rustc ${debug:+"$debug"} ${features:+"$features"} "$@" ${strip:+"$strip"} \
        -Ccodegen-units=1 -Cremark=all "-Zremark-dir=$remarks"
)

# LTO leaves the vectorizer to that silent step too, except for the last crate of a fat LTO build.
# So such a crate is built as asked, and compiled once more without LTO for its remarks.
if [ -n "$late" ]; then
    run_rustc ${debug:+"$debug"} "$@" ${strip:+"$strip"} || exit
    run_with_remarks "$@" 2>"$remarks/errors" || { cat "$remarks/errors" >&2 && exit 1; }
    rm -rf "$remarks/object"
else
    run_with_remarks "$@" || exit
fi
# This makes Cargo build the crate again when the records are wanted in another folder.
[ "$RUSTC_WORKSPACE_WRAPPER" != optscope-rustc ] ||
    printf '\n# env-dep:OPTSCOPE_REMARKS=%s\n' "$OPTSCOPE_REMARKS" >>"$folder/$crate$suffix.d"
