include "backtrack_graphs.mzn";

predicate fzn_dtree_reif(array[int] of $$N: from, array[int] of $$N: to, var $$N: r, array[$$N] of var bool: ns,
                         array[int] of var bool: es, var bool: b) =
    b <-> backtrack_dtree(from, to, r, ns, es);
