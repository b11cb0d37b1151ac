# Counts cmocka's results in the logs of `make check`, and prints "N passed, N failed, N skipped".
# The log of a program that failed is shown first. Exits 1 on any failure, or if nothing passed.

# A program that died, or failed with every test passed as after a leak, counts as one failure.
function finish_log() {
    if (running || (!ended_well && !failed_here))
        failed_here++
    if (failed_here)
        printf "==== %s\n%s", name, text
    failed += failed_here
}

function read_log(    line, last) {
    running = failed_here = 0
    text = ""
    while ((getline line < name) > 0) {
        text = text line "\n"
        last = line
        # cmocka names failed and skipped tests again at the end, with no RUN before them.
        if (index(line, "[ RUN      ]")) {
            failed_here += running # the one before ended in an error
            running = 1
        } else if (running && match(line, /\[ +(OK|FAILED|SKIPPED) +\]/)) {
            outcome = substr(line, RSTART, RLENGTH)
            passed += outcome ~ /OK/
            skipped += outcome ~ /SKIPPED/
            failed_here += outcome ~ /FAILED/
            running = 0
        }
    }
    close(name)
    ended_well = last ~ /\(exit status: 0\)$/
}

BEGIN {
    for (i = 1; i < ARGC; i++) {
        name = ARGV[i]
        read_log()
        finish_log()
    }
    printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
    exit failed || !passed
}
