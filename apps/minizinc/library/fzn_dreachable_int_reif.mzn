include "backtrack_graphs.mzn";

predicate fzn_dreachable_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: r,
                              array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
    b <-> backtrack_dreachable(from, to, r, ns, es);
