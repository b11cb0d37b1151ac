# Turns the lines of remarks.tsv into C initializers.
BEGIN { FS = "\t" }
/^#/ || NF == 0 { next }
NF != 4 { print FILENAME ":" NR ": expected four fields" > "/dev/stderr"; exit 1 }
{
    gsub(/[\\"?]/, "\\\\&")
    printf "{\"%s\", \"%s\", \"%s\", \"%s\"},\n", $1, $2, $3, $4
}
