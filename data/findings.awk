# Turns the entries of findings.txt into C initializers.
function flush() {
    if (id != "")
        printf "{\"%s\", \"%s\", \"%s\", %s},\n", id, words, advice, kind
    words = advice = ""
    in_advice = 0
}

/^#/ || NF == 0 { next }

/^[^ ]/ {
    flush()
    if ((NF != 1 && NF != 4) || $1 in seen) {
        print FILENAME ":" NR ": expected a new id, alone or with three more fields" > "/dev/stderr"
        exit 1
    }
    id = $1
    seen[id] = 1
    severity = $3 == "varies" ? "note" : $3
    kind = NF == 1 ? "NULL" : "\"" $2 "\", GRADE_" toupper(severity) ", WEIGHT_" toupper($4)
    next
}

{
    gsub(/[\\"?]/, "\\\\&")
    sub(/^ +/, "")
    in_advice += sub(/^try: /, "")
    if (in_advice)
        advice = advice (advice == "" ? "" : " ") $0
    else
        words = words (words == "" ? "" : " ") $0
}

END { flush() }
