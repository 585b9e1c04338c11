include "backtrack_graphs.mzn";

predicate fzn_steiner_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, array[int] of int: w,
                           array[int] of var bool: ns, array[int] of var bool: es, var int: K, var bool: b) =
    b <-> backtrack_connected(from, to, ns, es) /\ sum(es) = sum(ns) - 1 /\ K = sum(e in 1..E)(w[e] * es[e]);
