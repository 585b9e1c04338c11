#!/usr/bin/env bash
# manual.sh PROGRAM: writes the manual page, from the program's own help.
set -euo pipefail

program=$1
help=$("$program" --help | sed 's/\\/\\e/g; s/--/\\-\\-/g')

# The lines under a heading of the help.
part() { sed -n "/^$1:\$/,/^\$/{/^  /p}"; }

# A row is a term, of a name and perhaps a value, and a text. A row with no term goes on with the one before.
rows() {
    sed -E 's/^   +/.br\n\\\&/; t
            s/^  ([^ ]+( [A-Z][^ ]*| \[[^ ]+)*) +/.TP\n.B \1\n\\\&/'
}

cat <<END
.TH BACKTRACK 1 "" "$("$program" --version | sed -n 1p)"
.ad l
.SH NAME
backtrack \\- exhaustive search
.SH SYNOPSIS
.B $(sed -n 's/^Usage: //p' <<<"$help")
.SH DESCRIPTION
$(sed -n 3p <<<"$help")
.SH VERBS
$(part Verbs <<<"$help" | rows)
.SH OPTIONS
$(part Options <<<"$help" | rows)
.SH PROBLEMS
END

for problem in $(part Problems <<<"$help" | awk '{ print $1 }'); do
    own=$("$program" solve "$problem" --help | sed 's/\\/\\e/g; s/--/\\-\\-/g')
    cat <<END
.SS $(sed -n 's/^Usage: .* VERB \(.*\) \[OPTIONS\]$/\1/p' <<<"$own")
$(sed -n 3p <<<"$own")
$(part Arguments <<<"$own" | rows)
.PP
Strategies:
$(part Strategies <<<"$own" | rows)
END
done

cat <<END
.SH "EXIT STATUS"
$(sed -n '/^Exit status: /,$ { s/^Exit status: //; p }' <<<"$help")
.SH EXAMPLES
.nf
$(part Examples <<<"$help" | sed 's/^  //')
.fi
.SH "SEE ALSO"
.BR mpirun (1),
and the manual in share/doc/backtrack under the installation's prefix.
END
