include "backtrack_graphs.mzn";

predicate fzn_tree_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: r,
                        array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
    b <-> backtrack_tree(from, to, r, ns, es);
