#!/bin/sh
# GCC's driver runs each of its programs through this: gcc.sh FOLDER PROGRAM ARGUMENT...
# GCC writes its records beside its other side files. We move them from there into FOLDER/1,
# FOLDER/2 and so on, and those of an LTO link into FOLDER/link. Any that were there are put back.
captures=$1
shift
step=other folder='' base='' output=a.out asked='' previous=''
for word; do
    case $previous in
    -dumpdir) folder=$word ;;
    -dumpbase) base=$word ;;
    -auxbase-strip) folder=${word%"${word##*/}"} ;; # before GCC 11
    -o) output=$word ;;
    esac
    case $word in
    -fsave-optimization-record) asked=yes ;;
    -fno-save-optimization-record) asked='' ;;
    -E | -fcompare-debug-second) exec "$@" ;;
    -*) ;;
    */collect2) step='link' ;;
    */cc1 | */cc1plus | */cc1obj | */cc1objplus | */f951) [ "$step" != other ] || step=compile ;;
    esac
    previous=$word
done
ending=opt-record.json.gz

# Calls a function with each file of records that this step could write.
each_record() {
    if [ "$step" = compile ]; then
        [ ! -f "$prefix$ending" ] || "$1" "$prefix$ending"
        return
    fi
    for record in "$prefix"wpa."$ending" "$prefix"ltrans*."$ending" "$prefix"lto.o."$ending"; do
        [ ! -f "$record" ] || "$1" "$record"
    done
}

# shellcheck disable=SC2317 # each_record calls these
{
    set_aside() { mv -- "$1" "$1.$$"; }
    move_out() { mv -- "$1" "$ours/${1#"$prefix"}"; }
    copy_out() { [ -z "$(find "$1" -newer "$ours.started")" ] || cp -- "$1" "$ours/${1#"$prefix"}"; }
}

case $step in
compile)
    number=1
    while [ -e "$captures/$number" ]; do number=$((number + 1)); done
    ours=$captures/$number
    case $base in
    */*) prefix=$base. ;;
    *) prefix=$folder$base. ;;
    esac
    # Where it can write no records, as beside -o /dev/stdout, it can write no other side file.
    if [ -z "$asked" ] && [ ! -w "$(dirname -- "$prefix")" ]; then
        prefix=$captures/spare.
        set -- "$@" -dumpbase "$captures/spare"
    fi
    set -- "$@" -fsave-optimization-record
    ;;
link)
    ours=$captures/link prefix=$output.
    case $COLLECT_GCC_OPTIONS in
    *"'-dumpdir' '"*)
        prefix=$(printf '%s\n' "${COLLECT_GCC_OPTIONS##*"'-dumpdir' '"}" |
            sed "s/'\( '.*\)\{0,1\}\$//; s/'\\\\''/'/g")
        ;;
    esac
    case $COLLECT_GCC_OPTIONS in
    *"'-fsave-optimization-record'"*) asked=yes ;;
    esac
    [ -w "$(dirname -- "$prefix")" ] || exec "$@"
    export COLLECT_GCC_OPTIONS="'-fsave-optimization-record' $COLLECT_GCC_OPTIONS"
    ;;
*) exec "$@" ;;
esac
case $prefix in
/*) ;;
*) prefix=./$prefix ;;
esac

mkdir "$ours" && : >"$ours.started" || exit
trap : HUP INT TERM
[ -n "$asked" ] || each_record set_aside
"$@"
status=$?
if [ -n "$asked" ]; then
    each_record copy_out
else
    each_record move_out
    for record in "$prefix"*"$ending.$$"; do
        [ ! -f "$record" ] || mv -- "$record" "${record%.*}"
    done
fi
# After an error the records are half-made, and must not replace whole ones that were kept.
[ "$status" -eq 0 ] || rm -f "$ours"/*
# The driver tells a crash from an error by the signal.
if [ "$status" -gt 128 ]; then
    trap - HUP INT TERM
    kill -s "$(kill -l "$status")" $$
fi
exit "$status"
