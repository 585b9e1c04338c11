include "backtrack_graphs.mzn";

predicate fzn_dwst_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, array[int] of int: w,
                        var int: r, array[int] of var bool: es, var int: K, var bool: b) =
    b <-> backtrack_dtree(from, to, r, [true | n in 1..N], es) /\ K = sum(e in 1..E)(w[e] * es[e]);
