# Fails on an include that goes against the order of the folders, or that brings curses into src.
# A folder may include itself and those on earlier levels; folders on one level stand apart.
BEGIN {
    levels = split("base input table core machine profile remarks,regexps,pypy,rpython hotspots " \
                   "catalog load capture report app tui tests", names, " ")
    for (i = 1; i <= levels; i++)
        for (j = split(names[i], folders, ","); j > 0; j--)
            level[folders[j]] = i
}

function refuse(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why
    failed = 1
}

FNR == 1 {
    split(FILENAME, parts, "/")
    own = parts[1] == "src" ? parts[2] : parts[1]
    if (parts[1] == "data")
        own = parts[2]
    if (!(own in level))
        refuse("the folder " own " has no place in tests/includes.awk")
}

/^#include <.*(curses|term)\.h>/ && parts[1] == "src" {
    refuse("only tui may use curses")
}

/^#include "[a-z]+\// && own != "tests" {
    split($2, path, "[\"/]")
    other = path[2]
    if (other == "data")
        next
    is_descriptor = path[3] == "domain.h" && other != "core"
    is_subject = level[other] > level["core"] && level[other] < level["catalog"]
    if (other == own) {
        if (is_descriptor && FILENAME !~ /\/domain\.c$/)
            refuse("only the catalog may include a domain's descriptor")
    } else if (!(other in level) || level[other] >= level[own]) {
        refuse(own " may not include " other)
    } else if (is_subject && is_descriptor != (level[own] >= level["catalog"])) {
        refuse("the catalog, and only it, reaches " other " through its descriptor")
    }
}

END {
    exit failed
}
