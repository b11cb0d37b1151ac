# Fails on an include that goes against the order of the folders, or that brings curses into src.
# A folder may include itself and those on earlier levels; folders on one level stand apart.
BEGIN {
    levels = split("base input table core profile,remarks,regexps,pypy,rpython " \
                   "catalog load capture report app tui tests", names, " ")
    for (i = 1; i <= levels; i++)
        for (j = split(names[i], folders, ","); j > 0; j--)
            level[folders[j]] = i
    is_subject["profile"] = is_subject["remarks"] = 1
    is_subject["regexps"] = is_subject["pypy"] = is_subject["rpython"] = 1
}

function refuse(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why
    failed = 1
}

FNR == 1 {
    split(FILENAME, parts, "/")
    own = parts[1] == "src" ? parts[2] : parts[1]
    if (!(own in level))
        refuse("the folder " own " has no place in tests/includes.awk")
}

/^#include <.*(curses|term)\.h>/ && parts[1] == "src" {
    refuse("only tui may use curses")
}

/^#include "[a-z]+\// && own != "tests" {
    split($2, path, "[\"/]")
    other = path[2]
    if (other == own || other == "data")
        next
    if (!(other in level) || level[other] >= level[own])
        refuse(own " may not include " other)
    else if (other in is_subject)
        refuse(own " may reach " other " only through its descriptor")
}

END {
    exit failed
}
