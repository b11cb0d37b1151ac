#!/bin/sh
# Cargo runs this in place of rustc for the crates of the workspace. It adds the flags for remarks.
crate='' suffix='' folder='' previous='' debug=-Cdebuginfo=1
for word; do
    case $previous in
    --crate-name) crate=$word ;;
    --out-dir) folder=$word ;;
    esac
    case $word in
    extra-filename=*) suffix=${word#*=} ;;
    *debuginfo=[1-9fl]*) debug='' ;;
    esac
    previous=$word
done
[ -z "$OPTSCOPE_NEXT_WRAPPER" ] || set -- "$OPTSCOPE_NEXT_WRAPPER" "$@"
case ${folder:+$crate} in
'' | build_script_*) exec "$@" ;;
esac

remarks=$OPTSCOPE_REMARKS/$crate$suffix
rm -rf "$remarks" && mkdir -p "$remarks" || exit
RUSTC_BOOTSTRAP=1 "$@" ${debug:+"$debug"} -Cstrip=none -Ccodegen-units=1 -Cremark=all \
    "-Zremark-dir=$remarks" || exit
# This makes Cargo build the crate again when the records are wanted in another folder.
printf '\n# env-dep:OPTSCOPE_REMARKS=%s\n' "$OPTSCOPE_REMARKS" >>"$folder/$crate$suffix.d"
