# Turns the lines of remarks.tsv and advice.tsv into C initializers.
BEGIN { FS = "\t" }
/^#/ || NF == 0 { next }
{ gsub(/[\\"?]/, "\\\\&") }
NF == 3 { printf "{\"%s\", \"%s\", \"%s\"},\n", $1, $2, $3; next }
NF != 4 { print FILENAME ":" NR ": expected three or four fields" > "/dev/stderr"; exit 1 }
{
    wanted = unwanted = "0"
    for (count = split(toupper($3), words, " "); count; count--) {
        if (sub(/^-/, "", words[count]))
            unwanted = unwanted " | EVIDENCE_" words[count]
        else
            wanted = wanted " | EVIDENCE_" words[count]
    }
    printf "{\"%s\", \"%s\", %s, %s, \"%s\"},\n", $1, $2, wanted, unwanted, $4
}
