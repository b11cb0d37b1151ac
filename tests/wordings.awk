# Fails on an entry of data/findings.txt that no code names. Give it that file, and then the code.
FILENAME ~ /findings\.txt$/ {
    if (/^[a-z]/)
        unused[$1] = FNR
    next
}

{
    for (count = split($0, parts, "\""); count > 1; count--)
        delete unused[parts[count - 1]]
}

END {
    for (id in unused) {
        printf "data/findings.txt:%d: no code uses %s\n", unused[id], id
        failed = 1
    }
    exit failed
}
