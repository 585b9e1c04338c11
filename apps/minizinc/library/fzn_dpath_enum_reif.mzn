include "backtrack_graphs.mzn";

predicate fzn_dpath_reif(array[int] of $$N: from, array[int] of $$N: to, var $$N: s, var $$N: t,
                         array[$$N] of var bool: ns, array[int] of var bool: es, var bool: b) =
    b <-> backtrack_dtree(from, to, s, ns, es) /\ backtrack_dtree(to, from, t, ns, es);
